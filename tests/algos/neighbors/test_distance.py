import math

import numpy as np
import pytest
from scipy.spatial import distance

from algos.checks import InputError
from algos.neighbors.distance import Metric, crossover, distance_shares, minkowski
from algos.neighbors.knn import nearest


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


FIVE = [(3, 0, 1, 2), (1, 2, 0, 0), (6, 1, 2, 4), (0, 3, 1, 0), (2, 2, 2, 2)]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("minkowski", [1, 3.1623, 3.7417, 4.1231, 1.7321]),
        ("cosine", [0.0339, 0.4226, 0.0082, 0.6734, 0.0963]),
        ("hamming", [1, 4, 3, 3, 3]),
    ],
)
def test_an_exercise_under_each_metric(name, expected):
    query = np.array([3.0, 1, 1, 2])
    found = nearest(FIVE, [query], 5, metric=name)
    assert found.indices[0].tolist() == np.argsort(expected, kind="stable").tolist()
    assert found.distances[0] == pytest.approx(sorted(expected), abs=5e-5)


@pytest.mark.parametrize(("n", "d"), [(40, 2), (3000, 3), (3000, 30)])
def test_cosine_and_hamming_agree_with_scipy(n, d):
    points, queries = np.split(np.random.default_rng(d).integers(1, 5, size=(n + 70, d)) * 1.7, [n])
    for name, scale in (("cosine", 1), ("hamming", d)):
        table = distance.cdist(queries, points, name) * scale
        found = nearest(points, queries, 9, metric=Metric(name))
        np.testing.assert_allclose(found.distances, np.sort(table)[:, :9], atol=1e-12)
        np.testing.assert_array_equal(found.indices, table.round(11).argsort(kind="stable")[:, :9])


def test_cosine_on_one_ray_and_at_the_origin():
    points = [(0.7, 2.1), (0, 0), (0.1, 0.3), (-1, -3), (1, 3)]
    found = nearest(points, [(2, 6), (0, 0)], 5, metric="cosine")
    assert found.indices.tolist() == [[0, 2, 4, 1, 3], [1, 0, 2, 3, 4]]
    np.testing.assert_allclose(found.distances, [[0, 0, 0, 1, 2], [0, 1, 1, 1, 1]])


def test_an_unknown_metric():
    with pytest.raises(InputError, match="'cosine'"):
        nearest(FIVE, FIVE, 1, metric="taxi")
