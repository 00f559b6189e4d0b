import json

import pytest
from jsonschema import ValidationError

from tests.pages.conftest import check_spec
from ui.charts.curves import MAIN, curves, series

LINE = series([1, 2], ([0.993, 1.0], MAIN))


def sent(spec):
    return {key: value for key, value in spec.items() if key != "datasets"}


def test_the_check_that_pages_pass_refuses_an_expression_as_an_axis_title():
    spec = json.loads(json.dumps(sent(curves(("x", "y"), lines=LINE))))
    check_spec(json.dumps(spec))
    spec["layer"][0]["encoding"]["x"]["axis"]["title"] = {"expr": "frame.xTitle"}
    with pytest.raises(ValidationError):
        check_spec(json.dumps(spec))


def test_new_titles_and_rows_leave_the_spec_as_it_is():
    other = series([5, 6, 7], ([1, 2, 3], MAIN))
    assert sent(curves(("x", "y"), lines=LINE)) == sent(curves(("constructor", "a\n\\"), lines=other))


def test_a_curve_can_fix_its_range():
    spec = curves(("x", "y"), y_range=(0, 1), lines=LINE)
    assert list(spec["layer"][0]["encoding"]["y"]["scale"]["domain"]) == [0, 1]
