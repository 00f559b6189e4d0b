import math

import numpy as np
import pytest
from scipy.spatial import distance

from algos.checks import InputError
from algos.neighbors.distance import crossover, distance_shares, minkowski


@pytest.mark.parametrize(("p", "expected"), [(1, 6), (2, 4.2426), (3, 3.7798), (4, 3.5676), (math.inf, 3)])
def test_textbook_distances(p, expected):
    assert minkowski((1, 1), (5, 1), p) == 4
    assert minkowski((1, 1), (4, 4), p) == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize("p", [1, 1.01, 2, 2.5, 3, 17, math.inf])
def test_agrees_with_scipy(p):
    for a, b in np.random.default_rng(0).normal(size=(20, 2, 6)):
        assert minkowski(a, b, p) == pytest.approx(distance.minkowski(a, b, p), rel=1e-13)


def test_large_powers_neither_overflow_nor_vanish():
    assert minkowski([0, 0], [134_000, 1e-9], 100) == 134_000
    assert minkowski([0, 0], [134_000, 134_000], 100) == pytest.approx(134_000 * 2**0.01)
    assert minkowski([0, 0], [3e-200, 4e-200]) == pytest.approx(5e-200, abs=0)


def test_the_nearer_point_changes():
    assert crossover((1, 1), (5, 1), (4, 4)) == pytest.approx(math.log(2) / math.log(4 / 3))
    assert crossover((1, 1), (4, 4), (5, 1)) == pytest.approx(2.409, abs=5e-4)
    assert crossover((0, 0), (5, 0), (3, 4)) == pytest.approx(2)


@pytest.mark.parametrize(
    ("a", "b"), [((1, 1), (2, 2)), ((1, 2), (2, 1)), ((2, 0), (1, 1)), ((2, 0), (2, 1)), ((0, 0), (0, 0))]
)
def test_no_change_without_a_swap(a, b):
    assert crossover((0, 0), a, b) is None


def test_shares_are_those_over_all_pairs():
    points = np.random.default_rng(0).normal(size=(30, 3)) * [1, 10, 0] + 0.1
    squares = ((points[:, np.newaxis] - points) ** 2).sum(axis=(0, 1))
    np.testing.assert_allclose(distance_shares(points), squares / squares.sum())
    assert distance_shares([[0.1, 7]] * 3).tolist() == [0, 0]


@pytest.mark.parametrize(("a", "b", "p"), [([0], [0, 1], 2), ([], [], 2), ([[0]], [[1]], 2), ([0], [1], 0)])
def test_bad_arguments(a, b, p):
    with pytest.raises(InputError):
        minkowski(a, b, p)
