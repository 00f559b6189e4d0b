from itertools import pairwise

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs

from algos import InputError, kmeans, kmeans_steps
from algos.clusters.by_hand import center_distances
from algos.clusters.starts import distinct_rows, inertia_by_seed

BLOBS = make_blobs(500, centers=4, random_state=1)[0]


def column(*values):
    return np.array(values, float)[:, None]


@pytest.mark.parametrize("seed", range(10))
def test_textbook_inertias_at_any_seed(seed):
    inertias = [kmeans(BLOBS, k, seed=seed).inertia for k in (1, 2, 3, 4)]
    assert inertias == pytest.approx([15767.55, 3735.41, 1903.45, 908.39], abs=0.006)


def test_a_run_solved_by_hand():
    steps = list(kmeans_steps(column(1, 2, 6, 7), 2, init=column(1, 2)))
    assert [
        (s.kind, s.iteration, s.labels.tolist(), s.centers.ravel().tolist(), s.changed) for s in steps
    ] == [
        ("assign", 1, [0, 1, 1, 1], [1, 2], 4),
        ("update", 1, [0, 1, 1, 1], [1, 5], 0),
        ("assign", 2, [0, 0, 1, 1], [1, 5], 1),
        ("update", 2, [0, 0, 1, 1], [1.5, 6.5], 0),
        ("assign", 3, [0, 0, 1, 1], [1.5, 6.5], 0),
    ]
    assert [step.inertia for step in steps] == [41, 14, 6, 1, 1]


@pytest.mark.parametrize(
    ("n", "d", "k"), [(50, 1, 3), (161, 2, 7), (3000, 2, 12), (2000, 9, 5), (400, 70, 6), (330, 401, 4)]
)
@pytest.mark.parametrize("max_iter", [2, 300])
def test_agrees_with_scikit_learn_from_the_same_start(n, d, k, max_iter):
    points = np.random.default_rng(n).random((n, d))
    ours = kmeans(points, k, init=points[:k], max_iter=max_iter)
    theirs = KMeans(k, init=points[:k], n_init=1, tol=0, max_iter=max_iter).fit(points)
    np.testing.assert_array_equal(ours.labels, theirs.labels_)
    np.testing.assert_allclose(ours.centers, theirs.cluster_centers_)
    np.testing.assert_array_equal(ours.sizes, np.bincount(theirs.labels_))
    assert ours.inertia == pytest.approx(theirs.inertia_)
    assert ours.iterations == theirs.n_iter_
    assert ours.converged or max_iter == 2


def test_a_run_that_is_cut_short_says_so():
    assert not kmeans(BLOBS, 4, init=BLOBS[:4], max_iter=1).converged


@pytest.mark.parametrize("seed", range(40))
def test_every_step_follows_the_definition(seed):
    """On a coarse grid from wild starts, so that ties, copies and empty clusters are common."""
    rng = np.random.default_rng(seed)
    points = rng.integers(0, 8, (rng.integers(30, 400), rng.integers(1, 4))) / 10
    k = rng.integers(2, 7)
    steps = list(kmeans_steps(points, k, init=rng.integers(-8, 16, (k, points.shape[1])) / 10))
    for step in steps:
        squares = cdist(points, step.centers, "sqeuclidean")
        assert step.inertia == pytest.approx(squares[np.arange(len(points)), step.labels].sum())
        if step.kind == "assign":
            np.testing.assert_array_equal(step.labels, squares.round(13).argmin(axis=1))
            continue
        assert set(step.relocated) == set(range(k)) - set(step.labels)
        for cluster in set(step.labels):
            np.testing.assert_allclose(step.centers[cluster], points[step.labels == cluster].mean(axis=0))
    for before, after in pairwise(steps):
        assert after.kind != before.kind
        assert after.inertia <= before.inertia * (1 + 1e-9)
        assert after.changed == np.count_nonzero(after.labels != before.labels)
    assert (steps[-1].kind, steps[-1].changed, len(set(steps[-1].labels))) == ("assign", 0, k)


@pytest.mark.parametrize("init", ["k-means++", "random"])
def test_the_steps_replay_the_fit_exactly(init):
    fit = kmeans(BLOBS, 7, init=init, seed=3)
    *_, end = kmeans_steps(BLOBS, 7, init=fit.start)
    np.testing.assert_array_equal(end.centers, fit.centers)
    np.testing.assert_array_equal(end.labels, fit.labels)
    assert (end.inertia, end.iteration) == (fit.inertia, fit.iterations)


@pytest.mark.parametrize("init", ["k-means++", "random"])
def test_a_seed_means_the_same_single_run_everywhere(init):
    inertias = inertia_by_seed(BLOBS, 6, init, range(8)).tolist()
    assert inertias == [kmeans(BLOBS, 6, init=init, restarts=1, seed=seed).inertia for seed in range(8)]
    assert inertias == [list(kmeans_steps(BLOBS, 6, init=init, seed=seed))[-1].inertia for seed in range(8)]
    assert len(set(inertias)) > 1


def test_k_means_plus_plus_is_as_good_as_scikit_learns_and_beats_random():
    points = make_blobs(600, centers=15, cluster_std=0.3, random_state=0)[0]
    theirs = np.mean([KMeans(15, n_init=1, random_state=seed).fit(points).inertia_ for seed in range(60)])
    ours = inertia_by_seed(points, 15, "k-means++", range(200)).mean()
    assert ours < 1.05 * theirs
    assert ours < 0.5 * inertia_by_seed(points, 15, "random", range(200)).mean()


@pytest.mark.parametrize("init", ["k-means++", "random"])
def test_starts_are_distinct_points_and_any_may_come_first(init):
    points = column(*[0.1] * 400, 0.2, 0.7)
    fit = kmeans(points, 3, init=init, restarts=1)
    assert sorted(fit.start.ravel()) == [0.1, 0.2, 0.7]
    assert fit.inertia == pytest.approx(0, abs=1e-30)
    firsts = [kmeans(column(*range(400)), 1, init=init, restarts=1, seed=s).start.item() for s in range(400)]
    assert np.histogram(firsts, 4, (0, 400))[0].min() > 70


@pytest.mark.parametrize("d", [1, 400])
def test_a_tie_goes_to_the_lower_centre_though_rounding_favours_the_other(d):
    assert abs(0.2 - 0.3) < abs(0.2 - 0.1)
    points, centers = column(0.2, 0, 1).repeat(d, axis=1), column(0.1, 0.3).repeat(d, axis=1)
    assert next(kmeans_steps(points, 2, init=centers)).labels[0] == 0


def test_an_empty_cluster_moves_to_the_farthest_point():
    _, moved, *_, end = kmeans_steps(column(0, 1, 2), 2, init=column(1, 100))
    assert (moved.relocated, moved.centers.ravel().tolist()) == ((1,), [1, 0])
    assert (end.labels.tolist(), end.inertia) == ([1, 0, 0], 0.5)


def test_two_empty_clusters_go_to_different_points():
    moved = list(kmeans_steps(column(0, 0, 0, 1, 9, 9), 3, init=column(1, 100, 200)))[1]
    assert (moved.relocated, moved.centers[1:].ravel().tolist()) == ((1, 2), [9, 0])


def test_a_large_offset_changes_nothing():
    points = np.round(BLOBS * 1024) / 1024
    near, far = kmeans(points, 4), kmeans(points + 1e9, 4)
    np.testing.assert_array_equal(far.labels, near.labels)
    np.testing.assert_allclose(far.centers - 1e9, near.centers, rtol=0, atol=2e-7)
    assert far.inertia == pytest.approx(near.inertia, rel=1e-10)


def test_a_huge_value_passing_through_a_cluster_leaves_no_trace():
    fit = kmeans(column(0.25, 0.5, 0.75, 1e18), 2, init=column(0, -5))
    assert fit.centers.ravel().tolist() == [0.5, 1e18]


def test_inputs_and_steps_never_change():
    points, start = BLOBS.copy(), BLOBS[:4].copy()
    steps = kmeans_steps(points, 4, init=start)
    first = next(steps)
    labels = first.labels.copy()
    *_, end = steps
    assert not np.array_equal(end.labels, labels)
    for now, then in [(points, BLOBS), (start, BLOBS[:4]), (first.centers, start), (first.labels, labels)]:
        np.testing.assert_array_equal(now, then)
    assert points.flags.writeable
    assert not first.labels.flags.writeable


def test_center_distances():
    np.testing.assert_allclose(center_distances(BLOBS, BLOBS[:3] + 1), cdist(BLOBS, BLOBS[:3] + 1))


def test_count_distinct():
    points = np.zeros((5000, 2))
    points[1], points[2500, 0], points[-1, 1] = -0.0, 1, 1
    assert [len(distinct_rows(points, most)) for most in (1, 2, 3, 10, 10**6)] == [1, 2, 3, 3, 3]


@pytest.mark.parametrize("call", [kmeans, kmeans_steps])
@pytest.mark.parametrize(
    ("points", "k", "options", "message"),
    [
        (column(0, 0, 1, 1), 3, {}, "only 2 distinct points"),
        (column(0, 0, 1, 1), 3, {"init": column(0, 1, 2)}, "only 2 distinct points"),
        (column(0, np.nan), 1, {}, "row 1"),
        (np.empty((0, 2)), 1, {}, "shape"),
        (BLOBS, 0, {}, "k must"),
        (BLOBS, 2.5, {}, "k must"),
        (BLOBS, 2, {"init": "best"}, "'best'"),
        (BLOBS, 2, {"init": None}, "init"),
        (BLOBS, 2, {"init": BLOBS[:3]}, "holds 3"),
        (BLOBS, 2, {"init": column(0, 1)}, "2 features"),
        (BLOBS, 2, {"seed": -1}, "seed"),
        (BLOBS, 2, {"max_iter": 0}, "max_iter"),
    ],
)
def test_bad_arguments_are_refused_at_the_call(call, points, k, options, message):
    with pytest.raises(InputError, match=message):
        call(points, k, **options)


def test_points_too_close_to_measure_are_refused():
    with pytest.raises(InputError, match="Scale the points up"):
        kmeans(BLOBS * 1e-200, 2)
