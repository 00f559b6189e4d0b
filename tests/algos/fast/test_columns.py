import numpy as np
import pytest

from algos.fast.columns import each_column, side_by_side


@pytest.mark.parametrize("shape", [(1, 1), (5, 17), (9000, 20)])
def test_columns_are_taken_apart_and_put_together(shape):
    values = np.random.default_rng(0).random(shape)
    numbers, columns = zip(*each_column(lambda number, column: (number, column), values), strict=True)
    assert numbers == tuple(range(shape[1])) and not np.shares_memory(columns[0], values)
    np.testing.assert_array_equal(side_by_side(list(columns)), values)
