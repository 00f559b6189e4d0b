import numpy as np
import pandas as pd
import pytest

from algos import choose_clusters, kmeans
from algos.clusters.profiles import profile, typical_rows
from algos.clusters.shapes import cuts_across
from algos.clusters.stability import best_overlaps, stability, steadiest
from algos.clusters.tails import fit_tails
from algos.projection import project_apart
from data.sets import generators


def profiles_of(values, categorical, labels, k):
    categorical = np.array(categorical)
    return profile(values, categorical, fit_tails(values, ~categorical, log=True), np.array(labels), k)


def test_a_profile_solved_by_hand():
    values = np.array([[1, 5, 0], [3, 5, 0], [np.nan, 5, 1], [5, 5, 1], [7, 5, np.nan]])
    found = profiles_of(values, [False, False, True], [0, 0, 1, 1, 1], 3)
    np.testing.assert_array_equal(found.usual, [[2, 5, 0], [6, 5, 1], [np.nan] * 3, [4, 5, 0]])
    np.testing.assert_allclose(found.contrasts[:2], [[-2 / 5**0.5, 0, 1], [2 / 5**0.5, 0, 1]], atol=1e-12)
    assert found.shares[:, 2].tolist() == [1, 1, 0, 0.5]
    assert (found.traits(0), found.traits(2), found.most_telling(2)) == ([2, 0], [], [0, 2])


def test_long_tails_get_medians_as_pandas_gives_them():
    rng = np.random.default_rng(0)
    values, labels = np.column_stack([rng.lognormal(size=90), rng.normal(size=90)]), np.arange(90) % 3
    grouped = pd.DataFrame(values).groupby(labels).agg({0: "median", 1: "mean"})
    np.testing.assert_allclose(profiles_of(values, [False, False], labels, 3).usual[:3], grouped)


def test_typical_rows_are_whole_and_near():
    points, centers = np.array([[0], [3], [-1], [2], [9]]), np.array([[0], [9]])
    rows = typical_rows(points, centers, np.array([0, 0, 0, 0, 1]), np.arange(5) == 0)
    assert [each.tolist() for each in rows] == [[2, 3, 1], [4]]


def test_the_view_shows_clusters_that_wider_noise_would_hide():
    centers = np.repeat([[0, 0, -1], [0, 0, 1]], 100, axis=0)
    points = centers + np.random.default_rng(0).normal(size=(200, 3)) * [3, 3, 0.1]
    assert abs(project_apart(points, centers).axes[2, 0]) > 0.99


def test_overlaps_solved_by_hand():
    assert best_overlaps(np.array([0, 0, 0, 1]), np.array([1, 1, 0, 0]), 2).tolist() == [2 / 3, 1 / 2]


def test_real_groups_are_stable_and_slices_of_a_ball_are_not():
    blobs, ball = generators.blobs(500, 1)[0], np.random.default_rng(0).normal(size=(500, 6))
    assert stability(blobs, kmeans(blobs, 4).labels, 4).min() > 0.95
    assert stability(ball, kmeans(ball, 4).labels, 4).mean() < 0.6


def test_features_that_change_no_distance_change_no_stability():
    ball = np.random.default_rng(0).normal(size=(150, 6))
    wide, labels = np.pad(ball, [(0, 0), (900, 900)], constant_values=7), kmeans(ball, 4).labels
    np.testing.assert_allclose(stability(wide, labels, 4), stability(ball, labels, 4))


def test_a_square_is_most_steadily_cut_in_four():
    assert steadiest(generators.uniform(1000, 0)[0], range(2, 9)) == 4


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize(
    ("shape", "wrong"), [("moons", True), ("rings", True), ("blobs", False), ("uniform", False)]
)
def test_where_kmeans_is_the_wrong_tool(shape, wrong, seed):
    points = getattr(generators, shape)(500, seed)[0]
    assert cuts_across(points, choose_clusters(points).k) is wrong
