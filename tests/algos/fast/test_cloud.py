"""A cloud remembers much, but answers as if it remembered nothing."""

import os
import subprocess
import sys

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from algos.fast.cloud import Cloud


@pytest.mark.parametrize("manhattan", [False, True])
@pytest.mark.parametrize("copies", [1, 60])
@pytest.mark.parametrize("seed", range(5))
def test_any_series_of_centres_gets_the_labels_and_means_of_the_definition(seed, copies, manhattan):
    """On a coarse grid, where ties are common, with small moves, huge ones, and changes of k."""
    rng = np.random.default_rng(seed)
    points, weights = np.tile(rng.integers(0, 9, (400, 2)) / 10, copies), rng.integers(1, 4, 400) * 1.0
    cloud = Cloud(points, weights, manhattan=manhattan)
    for k in (5, 1, 3):
        spots = rng.integers(0, 9, (k, 2))
        for far in (0, 0, 0, 0, 1e17, 0, 0, 0):
            spots[rng.integers(k)] += rng.integers(-1, 2, 2)
            centers = np.tile(spots / 10, copies)
            centers[1:2] += far
            distances = cdist(points, centers, "cityblock" if manhattan else "euclidean")
            labels = cloud.nearest_center(centers)
            np.testing.assert_array_equal(labels, distances.round(10).argmin(axis=1))
            means, empty = cloud.cluster_means(labels)
            assert set(empty) == set(range(k)) - set(labels)
            for cluster in set(labels):
                mine = labels == cluster
                np.testing.assert_allclose(means[cluster], np.average(points[mine], 0, weights[mine]))


def test_rows_are_drawn_in_proportion_to_their_chances():
    chances = np.zeros(320)
    chances[[0, 159, 160, 319]] = 1, 2, 3, 4
    rows = Cloud(np.zeros((320, 1))).draw_rows(chances, np.linspace(0.005, 0.995, 100))
    np.testing.assert_array_equal(np.bincount(rows), 10 * chances)


def test_the_best_new_centre_lowers_the_weighted_errors_most():
    cloud, errors = Cloud(np.array([[0.0], [4], [10]]), np.array([1.0, 9, 1])), np.full(3, np.inf)
    assert cloud.add_best_center(np.array([0]), errors) == 0
    assert errors.tolist() == [0, 144, 100]
    assert cloud.add_best_center(np.array([1, 2]), errors) == 1
    assert errors.tolist() == [0, 0, 36]


def test_it_all_runs_as_plain_python_for_a_debugger():
    script = """
import algos
for copies in (1, 100):
    sweep = algos.sweep_kmeans([[x] * copies for x in (1, 2, 6, 7)], [2], restarts=1)
    print(sweep.inertia[0] / copies, sweep.silhouette[0].round(4))
print(algos.kmeans([[0], [1], [2]], 2, init=[[1], [100]]).labels)
"""
    command, plain = [sys.executable, "-W", "error", "-c", script], os.environ | {"NUMBA_DISABLE_JIT": "1"}
    printed = subprocess.run(command, env=plain, capture_output=True, text=True, check=True).stdout
    assert printed.splitlines() == ["1.0 0.798", "1.0 0.798", "[1 0 0]"]


@pytest.mark.parametrize("unit", [0.1, 0.3, 0.7, 1 / 3])
def test_of_two_equally_good_centres_the_later_wins_whatever_the_rounding(unit):
    cloud = Cloud(unit * np.arange(100.0)[:, np.newaxis] + 1)  # Rows 30 and 69 mirror each other.
    for rows in ([30, 69], [69, 30]):
        assert cloud.add_best_center(np.array(rows), np.full(100, np.inf)) == rows[1]
    assert cloud.add_best_center(np.array([31, 69]), np.full(100, np.inf)) == 31
