import numpy as np
import pandas as pd

from ui.results.cache import cached, digest


def test_one_cell_of_a_large_input_changes_its_key():
    table = np.zeros((60_000, 10))
    other = table.copy()
    other[31_234, 4] = 1
    for form in (np.asarray, pd.DataFrame, lambda values: ("model", [values])):
        assert digest(form(table)) == digest(form(table.copy())) != digest(form(other))
    assert len({digest(each) for each in (table, table.T, table.view(np.int64))}) == 3


def test_each_function_has_its_own_results_and_computes_them_once():
    calls = []

    @cached()
    def double(values, *, plus=0):
        calls.append(plus)
        return 2 * values + plus

    @cached()
    def halve(values):
        return values / 2

    assert [double(np.ones(1), plus=plus)[0] for plus in (0, 1, 0)] == [2, 3, 2]
    assert calls == [0, 1]
    assert (double(4), halve(4)) == (8, 2)
