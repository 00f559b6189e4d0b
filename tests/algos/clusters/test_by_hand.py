import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

from algos import InputError, kmeans, kmeans_steps
from algos.clusters.by_hand import center_distances, nearest_ties, silhouette_of
from algos.clusters.starts import fill_up
from algos.fast.progress import watched_by

EXERCISE = np.array([(5, 4), (9, 7), (8, 3), (3, 6), (7, 7), (8, 5)], float)


@pytest.mark.parametrize(("p", "centers"), [(2, [[16 / 3, 13 / 3], [8, 19 / 3]]), (1, [[4, 5], [8, 5.5]])])
def test_the_exercise_ends_elsewhere_with_manhattan_assignment(p, centers):
    np.testing.assert_allclose(kmeans(EXERCISE, 2, init=EXERCISE[:2], p=p).centers, centers)


def test_it_is_the_third_point_that_changes_sides():
    first, _, second, *_ = kmeans_steps(EXERCISE, 2, init=EXERCISE[:2], p=1)
    assert np.flatnonzero(first.labels != second.labels).tolist() == [2]
    assert center_distances(EXERCISE, second.centers, p=1)[2] == pytest.approx([4, 10 / 3])


def test_other_distances_are_refused():
    with pytest.raises(InputError, match=r"p must be 2 .* or 1 .* but is 3"):
        kmeans(EXERCISE, 2, p=3)


def test_only_a_tie_for_the_nearest_centre_counts_and_rounding_hides_none():
    distances = center_distances([[0.2], [0.1], [0.25]], [[0.1], [0.3], [-0.1]])
    assert nearest_ties(distances).tolist() == [[True, True, False], [False] * 3, [False] * 3]


@pytest.mark.parametrize(("p", "metric"), [(1, "manhattan"), (2, "euclidean")])
def test_one_silhouette_is_scikit_learns(p, metric):
    points, labels = np.random.default_rng(0).random((12, 3)), np.array([0, 1, 2] * 3 + [0, 1, 3])
    worked = [silhouette_of(points, labels, row, p) for row in range(12)]
    assert [work.value for work in worked] == pytest.approx(silhouette_samples(points, labels, metric=metric))
    for work in worked[:-1]:
        a, b = work.means[work.own], work.means[work.nearest]
        assert (b - a) / max(a, b) == pytest.approx(work.value)


@pytest.mark.parametrize(
    ("given", "k", "start"),
    [
        ([], 2, [1, 2]),
        ([2, 9], 3, [2, 9, 1]),
        ([3, 1], 3, [3, 1, 2]),
        ([7, 8, 9], 2, [7, 8]),
        ([1, 1], 3, [1, 1, 2]),
    ],
)
def test_missing_centres_start_on_the_first_free_points(given, k, start):
    points = np.array([[1.0], [1], [2], [3]])
    assert fill_up(np.array(given, float).reshape(-1, 1), points, k).ravel().tolist() == start


def test_a_run_can_be_stopped_between_its_steps():
    shares = []

    def listener(share, doing):
        shares.append(share)
        if len(shares) == 5:
            raise TimeoutError

    points = np.random.default_rng(0).random((300, 2))
    with pytest.raises(TimeoutError), watched_by(listener):
        kmeans(points, 8, init=points[:8])
    assert shares == pytest.approx(np.arange(5) / 601)
