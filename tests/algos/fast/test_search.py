"""Every way of searching gives the same exact answer, ties included."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_iris
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_info

from algos.checks import InputError
from algos.fast import grid, wide
from algos.fast import pool as runtime
from algos.fast.copies import count_copies
from algos.fast.index import build_index
from algos.fast.lanes import SHORTS
from algos.fast.ordering import sort
from algos.fast.routes import through_leaves
from algos.fast.shortlist import new_shortlists
from algos.fast.sift import UNANSWERED
from algos.fast.wide import search_wide
from algos.neighbors.knn import Neighbors, nearest
from algos.neighbors.trees import build_kdtree

POWERS = [1, 1.2, 1.5, 2, 3, 4.5, math.inf]


def in_tree(leaf_size):
    return lambda points, queries, k, p=2: build_kdtree(points, leaf_size=leaf_size).query(queries, k, p=p)


def scan(points, queries, k, p=2):
    return in_tree(10**9)(points, queries, k, p)


def traced(points, queries, k, p=2):
    tree = build_kdtree(points, leaf_size=1)
    traces = [tree.trace(query, k, p=p) for query in queries]
    return Neighbors(np.array([t.indices for t in traces]), np.array([t.distances for t in traces]))


WAYS = {"nearest": nearest, "scan": scan, "small leaves": in_tree(1), "large leaves": in_tree(100)}
each_way = pytest.mark.parametrize("search", WAYS.values(), ids=WAYS)
each_way_and_trace = pytest.mark.parametrize("search", [*WAYS.values(), traced], ids=[*WAYS, "trace"])


@pytest.fixture(params=["past all points", "through leaves"])
def each_route(request, monkeypatch):
    if request.param == "through leaves":
        monkeypatch.setattr(wide, "QUERIES_FOR_LEAVES", 1)
        monkeypatch.setattr(wide, "LEAF_SIZE", 40)


def by_whole_numbers(points, queries, k, p):
    """The right rows for integer coordinates, with no rounding anywhere."""
    gaps = np.abs(queries[:, np.newaxis] - points)
    return np.argsort(gaps.max(axis=2) if p == math.inf else (gaps**p).sum(axis=2), kind="stable")[:, :k]


@each_way
@pytest.mark.parametrize("p", POWERS)
@pytest.mark.parametrize(("n", "d", "k"), [(1, 1, 1), (33, 1, 33), (500, 2, 7), (700, 5, 70), (300, 200, 3)])
def test_agrees_with_scipy(search, n, d, k, p):
    random = np.random.default_rng(n)
    points, queries = random.normal(size=(n, d)), random.normal(size=(70, d))
    table = cdist(queries, points, "minkowski", p=p)
    found = search(points, queries, k, p=p)
    np.testing.assert_array_equal(found.indices, table.argsort()[:, :k])
    np.testing.assert_allclose(found.distances, np.sort(table)[:, :k], rtol=1e-12)


@pytest.mark.parametrize("p", POWERS)
@pytest.mark.parametrize("k", [1, 5, 40])
def test_a_wrong_guess_at_the_reach_costs_no_neighbour(k, p):
    """Queries beside a point and far from any take turns, so the last ones are a poor guide to the next."""
    random = np.random.default_rng(k)
    points = random.normal(size=(2000, 3)) ** 3
    queries = points[:600] + random.normal(size=(600, 3)) * 10 ** random.uniform(-6, 2, (600, 1))
    expected = cdist(queries, points, "minkowski", p=p).argsort()[:, :k]
    np.testing.assert_array_equal(build_kdtree(points).query(queries, k, p=p).indices, expected)


@pytest.mark.parametrize("leaf_size", [1, 2, 32])
def test_a_tree_keeps_its_own_points(leaf_size):
    points = np.array([[0.0, 0], [1, 1], [5, 5]])
    tree = build_kdtree(points, leaf_size=leaf_size)
    points[:] = points[::-1].copy()
    assert tree.query([[4, 4]], 1, p=3).distances.tolist() == [[pytest.approx(2 ** (1 / 3))]]


def test_agrees_with_scikit_learn_on_a_large_job():
    random = np.random.default_rng(0)
    for d in (3, 20):
        points, queries = random.random((20_000, d)), random.random((5000, d))
        expected = NearestNeighbors(n_neighbors=5).fit(points).kneighbors(queries)[1]
        np.testing.assert_array_equal(nearest(points, queries, 5).indices, expected)


@each_way
@pytest.mark.parametrize("p", [1, 2, 3, 6, math.inf])
@pytest.mark.parametrize(("d", "values"), [(1, 40), (2, 3), (2, 25), (3, 6), (130, 3)])
@pytest.mark.parametrize(("unit", "offset"), [(0.1, 5), (0.01, 123.45), (1 / 7, -0.3)])
def test_ties_go_to_the_lower_row_despite_rounding(search, d, values, unit, offset, p):
    random = np.random.default_rng(values)
    points, queries = random.integers(values, size=(400, d)), random.integers(values, size=(70, d))
    expected = by_whole_numbers(points, queries, 45, p)
    for k in (1, 9, 45):
        found = search(points * unit + offset, queries * unit + offset, k, p=p)
        np.testing.assert_array_equal(found.indices, expected[:, :k])


@each_way_and_trace
def test_ties_solved_by_hand(search):
    assert search([[-1], [1]], [[0]], 1).indices.tolist() == [[0]]
    assert search([[1], [-1]], [[0]], 1).indices.tolist() == [[0]]
    found = search(load_iris().data[:, :2], [[5.4, 2.8]], 2)
    assert found.indices.tolist() == [[84, 121]]
    assert found.distances[0, 0] == found.distances[0, 1] == pytest.approx(0.2)


@each_way_and_trace
def test_a_tie_is_about_ten_digits_at_any_size(search):
    for size in 10 ** np.random.default_rng(0).uniform(-30, 30, 50):
        assert search([[size * (1 + 3e-11)], [-size]], [[0]], 1).indices[0, 0] == 0
        assert search([[size * (1 + 1e-9)], [-size]], [[0]], 1).indices[0, 0] == 1


@each_way_and_trace
def test_a_chain_of_near_ties_is_cut_from_the_nearest_outwards(search):
    random = np.random.default_rng(0)
    steps = random.permutation(200)
    points = (1 + steps * 3e-11) * random.choice([-1, 1], 200)
    for k in (1, 6, 50, 200):
        found = search(points[:, np.newaxis], [[0]] * 3, k)
        assert (found.indices == np.argsort(steps // 4, kind="stable")[:k]).all()


def test_first_equals_a_fresh_search():
    points = load_iris().data[:, :2]
    found = nearest(points, points + 0.1, 60)
    for k in range(1, 61):
        fresh = nearest(points, points + 0.1, k)
        np.testing.assert_array_equal(found.first(k).indices, fresh.indices)
        np.testing.assert_array_equal(found.first(k).distances, fresh.distances)
    with pytest.raises(InputError, match="at most 60"):
        found.first(61)


@each_way_and_trace
@pytest.mark.parametrize("p", [1, 2, 3, 100, 1e6, math.inf])
def test_huge_and_tiny_gaps_together(search, p):
    gaps = np.array([134_000, 3e-200, 1e149, 1e-9, 2e-200, 0, 133_999, 1e-160, 1e-320])
    found = search(np.column_stack([gaps, gaps]), [[0, 0]], len(gaps), p=p)
    np.testing.assert_array_equal(found.indices[0], gaps.argsort())
    np.testing.assert_allclose(found.distances[0], np.sort(gaps) * 2 ** (1 / p), rtol=1e-12, atol=1e-322)


@each_way
@pytest.mark.parametrize("unit", [1e-200, 1e-22, 1e-14, 1e14, 1e25, 1e140])
@pytest.mark.parametrize("d", [2, 300])
def test_units_do_not_matter(search, unit, d):
    points, queries = np.random.default_rng(0).normal(size=(2, 200, d))
    np.testing.assert_array_equal(
        search(points * unit, queries * unit, 4).indices, scan(points, queries, 4).indices
    )


@each_way
@pytest.mark.parametrize("n_queries", [2, 2000])
def test_thousands_of_copies(search, n_queries):
    points = np.tile([[0.0, 1], [1, 0]], (5000, 1))
    found = search(points, np.tile([[0.9, 0.1], [0.5, 0.5]], (n_queries // 2, 1)), 3)
    assert (found.indices.reshape(-1, 6) == [1, 3, 5, 0, 1, 2]).all()


@pytest.mark.parametrize("p", [1, 2, math.inf])
@pytest.mark.parametrize("d", [12, 16, 40, 64, 130])
def test_nearly_every_row_ties_among_zeros_and_ones(d, p, each_route):
    points, queries = np.split(np.random.default_rng(d).integers(2, size=(5080, d)), [5000])
    expected = by_whole_numbers(points, queries, 7, p)
    np.testing.assert_array_equal(nearest(points * 0.3 + 1, queries * 0.3 + 1, 7, p=p).indices, expected)


@pytest.mark.parametrize("stray", [1001, 1510])
def test_a_third_value_anywhere_is_not_taken_for_a_bit(stray):
    table = np.random.default_rng(0).integers(2, size=(1520, 70))
    table[1001] = table[1510]
    table[stray, :30] *= 9
    expected = by_whole_numbers(table[:1500], table[1500:], 3, 2)
    np.testing.assert_array_equal(nearest(table[:1500], table[1500:], 3).indices, expected)


def test_copies_are_counted_in_order_of_row():
    assert count_copies(np.array([[1.0, 2], [2, 1], [1, 2], [1, 2], [2, 1]])).tolist() == [0, 0, 1, 2, 1]
    # These two differ by less than their fingerprints can show.
    assert count_copies(np.array([[1e20, 1], [1e20, 2]])).tolist() == [0, 0]


@each_way
def test_every_point_as_a_neighbour(search):
    points = np.random.default_rng(0).integers(300, size=(5000, 2))
    found = search(points / 10, points[:3] / 10, 5000)
    np.testing.assert_array_equal(found.indices, by_whole_numbers(points, points[:3], 5000, 2))


@pytest.mark.parametrize("count", [0, 1, 31, 32, 33, 64, 65, 1000])
def test_sort_orders_by_key_then_row(count):
    random = np.random.default_rng(count)
    (keys,), (rows,) = new_shortlists(1, count)
    keys[:count], rows[:count] = random.integers(9, size=count), random.permutation(count)
    expected = sorted(zip(keys[:count], rows[:count], strict=True))
    sort(keys, rows, count)
    assert list(zip(keys[:count], rows[:count], strict=True)) == expected


def awkward_wide_tables(d):
    random = np.random.default_rng(0)
    noise = random.normal(size=(3000, d))
    outlier = noise.copy()
    outlier[0] = 1e9
    yield pytest.param(noise + 1e9, True, id="a large offset")
    yield pytest.param(outlier, True, id="an outlier")
    for size in (-3e38, 1e100):
        beyond = np.vstack([noise[:500], np.full(d, size), noise[500:]])
        yield pytest.param(beyond, False, id=f"a row of {size:g}")
    yield pytest.param(noise * np.logspace(-6, 6, d), True, id="mixed units")
    yield pytest.param(random.integers(2, size=(3000, 300)) * 0.1, True, id="many ties")
    yield pytest.param(noise + 100 * random.integers(30, size=(3000, 1)), True, id="distant clusters")
    yield pytest.param(
        noise + 1e6 * random.integers(2, size=(3000, 1)), False, id="two very distant clusters"
    )
    yield pytest.param(noise[random.integers(3, size=3000)], False, id="three distinct points")


@pytest.mark.parametrize(("table", "all_answered"), [*awkward_wide_tables(20), *awkward_wide_tables(70)])
def test_estimates_never_cost_exactness(table, all_answered, each_route):
    points, queries = table[:2800], table[2700:]
    for p in (1, 2, math.inf):
        found, expected = nearest(points, queries, 6, p=p), scan(points, queries, 6, p)
        np.testing.assert_array_equal(found.indices, expected.indices)
        np.testing.assert_allclose(found.distances, expected.distances, rtol=1e-13)
    assert (search_wide(points, queries, 6, 2.0)[0][:, 0] != UNANSWERED).all() == all_answered


@pytest.mark.parametrize(
    ("n_queries", "p"), [(1, 2), (5, 2), (70, 2), (5, 1), (70, 1), (5, math.inf), (70, math.inf)]
)
@pytest.mark.parametrize("unit", [0.1, 1e-200, 1e-41, 1e18, 3e36, 1e140])
@pytest.mark.parametrize("d", [60, 70])
def test_measured_estimates_keep_ties_in_units_that_32_bits_cannot_hold(n_queries, p, unit, d, each_route):
    table = np.random.default_rng(n_queries).integers(3 if p < 3 else 40, size=(1500, d))
    points, queries = table[:-1], table[-n_queries:]
    found = nearest(points * unit, queries * unit, 6, p=p)
    np.testing.assert_array_equal(found.indices, by_whole_numbers(points, queries, 6, p))
    exact = np.sort(cdist(queries, points, "minkowski", p=p))[:, :6]
    np.testing.assert_allclose(found.distances, exact * unit, rtol=1e-13)
    if unit == 0.1:
        np.testing.assert_array_equal(
            search_wide(points * unit, queries * unit, 6, p * 1.0)[0], found.indices
        )


@pytest.mark.parametrize("p", [1, 2, math.inf])
@pytest.mark.parametrize("k", [1, 9, 60])
def test_a_skipped_leaf_holds_no_neighbour_and_no_tie(k, p, each_route):
    """Two features rule the distance, so most leaves are skipped, and many points lie on their edges."""
    table = np.random.default_rng(k).integers([40, 20, *[2] * 10], size=(5300, 12))
    points, queries = table[:5000], table[5000:]
    found = nearest(points * 0.1 + 7, queries * 0.1 + 7, k, p=p)
    np.testing.assert_array_equal(found.indices, by_whole_numbers(points, queries, k, p))


@pytest.mark.parametrize("seed", range(12))
def test_the_grid_loses_no_neighbour_to_its_rounding_or_its_edges(seed, monkeypatch):
    """Tight groups in a wide range are a few steps across. Heavy tails leave points outside the grid."""
    monkeypatch.setattr(wide, "QUERIES_FOR_LEAVES", 1)
    monkeypatch.setattr(grid, "FINE", 0)
    random = np.random.default_rng(seed)
    d, k = random.integers(8, 64), random.integers(1, 40)
    centers = random.normal(size=(40, d)) * 10.0 ** random.uniform(0, 3)
    table = centers[random.integers(40, size=3100)] + random.standard_t(seed % 3 + 1, size=(3100, d))
    points, queries = table[:3001], table[3001:]
    rows, distances = search_wide(points, queries, k, 1.0)
    exact = cdist(queries, points, "cityblock")
    np.testing.assert_array_equal(rows, exact.argsort(axis=1)[:, :k])
    np.testing.assert_allclose(distances, np.sort(exact)[:, :k], rtol=1e-13)


@pytest.mark.parametrize(("apart", "is_used"), [(1, True), (1e4, False)])
def test_a_grid_too_coarse_for_tight_groups_is_not_used(apart, is_used):
    random = np.random.default_rng(0)
    points = random.normal(size=(3000, 12)) + apart * random.integers(2, size=(3000, 1))
    index = build_index(points, np.arange(3000), 512, SHORTS)
    assert (grid.by_grid(index, points, 5) is not None) == is_used


@pytest.mark.parametrize("p", [1.0, 2.0, math.inf])
def test_a_route_passes_every_point_once_and_its_floors_hold(p):
    points, queries = np.split(np.random.default_rng(0).normal(size=(1050, 3)), [1000])
    index = build_index(points, np.arange(1000), 64)
    route = through_leaves(index, queries, p)
    leaves = [index.rows[start:stop] for start, stop in route.spans]
    assert sorted(np.concatenate(leaves)) == list(range(1000))
    least = np.array([cdist(points[rows], queries, "minkowski", p=p).min(axis=0) for rows in leaves])
    floors = np.sqrt(route.floors) if p == 2 else route.floors
    assert (floors <= least * (1 + 1e-12)).all()
    assert floors.sum() > 0.6 * least.sum()


@pytest.mark.parametrize("d", [3, 20])
def test_threads_change_nothing(d, monkeypatch):
    points = np.random.default_rng(0).integers(9, size=(3000, d)) / 10
    before = [library["num_threads"] for library in threadpool_info()]
    with ThreadPoolExecutor(4) as visitors:
        results = list(visitors.map(lambda _: nearest(points, points, 5).indices, range(8)))
    assert [library["num_threads"] for library in threadpool_info()] == before
    monkeypatch.setattr(runtime, "THREADS", 1)
    assert (np.array(results) == nearest(points, points, 5).indices).all()


@each_way
def test_inputs_stay_and_results_are_frozen(search):
    points = np.random.default_rng(0).random((100, 8))
    given = points.copy()
    found = search(given, given, 3)
    np.testing.assert_array_equal(given, points)
    assert given.flags.writeable and not found.indices.flags.writeable and not found.distances.flags.writeable
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(found)).indices, found.indices)


@each_way_and_trace
@pytest.mark.parametrize(
    ("points", "queries", "k", "p", "message"),
    [
        ([[0], [1], [2]], [[0]], 5, 2, "at most 3.*is 5"),
        ([[0]], [[0]], 0, 2, "at least 1"),
        ([[0]], [[0]], 1.5, 2, "whole number"),
        ([[0]], [[0]], 1, 0.5, "at least 1"),
        ([[0]], [[0]], 1, math.nan, "at least 1"),
        ([[math.nan]], [[0]], 1, 2, "finite"),
        ([[0]], [[math.inf]], 1, 2, "finite"),
        (np.empty((0, 2)), [[0, 0]], 1, 2, "shape"),
        ([[0, 0]], [[0]], 1, 2, "2 features"),
        ([["a"]], [[0]], 1, 2, "real numbers"),
    ],
)
def test_bad_arguments(search, points, queries, k, p, message):
    with pytest.raises(InputError, match=message):
        search(points, queries, k, p=p)
