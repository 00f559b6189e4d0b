import math

import pytest

from algos.words import listing
from ui.text import number, percent, point


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (4.0, "4"),
        (-0.0, "0"),
        (3.77976, "3.7798"),
        (-134000.126, "−134,000.13"),
        (1.23456e-7, "1.235e−07"),
        (math.inf, "∞"),
        (100, "100"),
    ],
)
def test_number(value, text):
    assert number(value) == text


def test_a_near_miss_is_not_rounded_to_all_or_nothing():
    assert [percent(share) for share in (0, 1e-5, 0.5, 0.99999, 1)] == [
        "0.0%",
        "under 0.1%",
        "50.0%",
        "over 99.9%",
        "100.0%",
    ]


def test_lists_and_points():
    assert [listing("a"), listing("abc"), listing("abcde", 3)] == ["a", "a, b and c", "a, b and 3 more"]
    assert point([40000, -0.5]) == "(40000, −0.5)"
