import math

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from algos.plane import Window, ball, cells, round_to_span, window_on
from algos.projection import project


@pytest.mark.parametrize("p", [1, 1.5, 2, 3, 100, math.inf])
def test_a_ball_is_at_its_radius_all_round(p):
    center = np.array([3.0, -2.0])
    np.testing.assert_allclose(cdist(ball(center, 2.5, p), [center], "minkowski", p=p), 2.5)


def test_an_enormous_p_gives_a_square():
    np.testing.assert_allclose(np.abs(ball(np.zeros(2), 1, 1e12)).max(axis=1), 1)


def area(corners):
    x, y = corners.T
    return (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


def test_cells_by_hand():
    """The first two centres meet at x = 2. The third repeats the first, and the fourth is too far away."""
    centers = np.array([[1.0, 1], [3, 1], [1, 1], [20, 1]])
    corners, owners = cells(centers, Window(np.zeros(2), np.array([8.0, 2])))
    assert owners.tolist() == [0] * 4 + [1] * 4
    assert sorted(corners[:4].tolist()) == [[0, 0], [0, 2], [2, 0], [2, 2]]
    assert sorted(corners[4:].tolist()) == [[2, 0], [2, 2], [8, 0], [8, 2]]


@pytest.mark.parametrize("unit", [1e-200, 1, 1e100])
@pytest.mark.parametrize("seed", range(12))
def test_cells_fill_the_window_and_each_is_nearest_to_its_centre(seed, unit):
    rng = np.random.default_rng(seed)
    # Whole numbers give repeats, centres in a row, and borders that pass through corners.
    centers = rng.normal(size=(1 + seed, 2)) if seed % 2 else rng.integers(0, 3, (8 + seed, 2)).astype(float)
    window = window_on(centers * unit, 1.6)
    corners, owners = cells(centers * unit, window)
    corners /= unit
    distances = cdist(corners, centers)
    np.testing.assert_allclose(distances[np.arange(len(owners)), owners], distances.min(axis=1))
    areas = [area(corners[owners == owner]) for owner in set(owners)]
    assert min(areas) > 0
    assert sum(areas) == pytest.approx(np.prod((window.upper - window.lower) / unit))


@pytest.mark.parametrize("seed", range(10))
def test_a_window_has_its_aspect_and_moves_only_for_a_query_outside(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(rng.integers(1, 9), 2)) * 10.0 ** rng.integers(-3, 4, 2)
    window = window_on(points, 1.6)
    width, height = window.upper - window.lower
    assert width == pytest.approx(1.6 * height)
    assert window.holds(points).all()
    np.testing.assert_array_equal(window_on(points, 1.6, window.upper).corners, window.corners)
    assert window_on(points, 1.6, window.upper + width).holds(window.upper + width)


def test_a_grid_runs_like_an_image():
    assert Window(np.zeros(2), np.array([4.0, 2])).grid(2, 2).tolist() == [
        [1, 1.5],
        [3, 1.5],
        [1, 0.5],
        [3, 0.5],
    ]


def test_a_click_is_rounded_to_the_span():
    assert [round_to_span(5.4321, 4.2), round_to_span(40123.4, 90000)] == [5.43, 40100]


def test_points_on_a_tilted_plane_keep_their_distances_in_projection():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(30, 2)) @ np.linalg.qr(rng.normal(size=(5, 2)))[0].T + 7
    projection = project(points)
    flat = projection.apply(points)
    np.testing.assert_allclose(cdist(flat, flat), cdist(points, points), atol=1e-9)
    assert projection.shares.sum() == pytest.approx(1)
