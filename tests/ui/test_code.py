import html
import inspect
import re

import pytest

from algos.neighbors import knn
from ui.widgets import code

STEPS = '''def run(cloud):
    """Steps are "assign" and "update"."""
    kind = "assign"
    yield Step("assign", cloud.nearest())
    yield Step(
        "update",
    )
'''


@pytest.mark.parametrize(
    ("mark", "lines"),
    [("assign", {4}), ("update", {5, 6, 7}), ("nearest", {4}), ("other", set()), ("", set())],
)
def test_a_step_is_found_by_what_it_says_wherever_it_stands(mark, lines):
    assert code.marked_lines(STEPS, mark) == lines
    assert code.marked_lines(f"# edited\n\n{STEPS}", mark) == {line + 2 for line in lines}


@pytest.mark.parametrize("part", [knn, knn.classify])
def test_the_listing_is_the_source_with_its_own_line_numbers(part):
    file = inspect.getsource(knn).splitlines()
    shown = re.findall(r'<div data-line="(\d+)"[^>]*>(.*?)</div>', code._listing(part, ""))
    assert len(shown) == len(inspect.getsourcelines(part)[0])
    for number, markup in shown:
        assert html.unescape(re.sub("<[^>]*>", "", markup)) == file[int(number) - 1]
