import tracemalloc

import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import silhouette_samples

from algos import InputError, kmeans, silhouette, sweep_kmeans
from algos.clusters.silhouette import silhouettes

BLOBS, GROUPS = make_blobs(500, centers=4, random_state=1)


def test_solved_by_hand_with_text_labels_and_a_lone_point():
    assert silhouette([[0], [1], [5]], ["b", "b", "a"]) == pytest.approx([4 / 5, 3 / 4, 0])


def test_copies_of_one_point_in_two_clusters_score_zero():
    assert silhouette([[3]] * 4, [0, 0, 1, 1]).tolist() == [0] * 4


@pytest.mark.parametrize(("n", "d", "k"), [(20, 1, 2), (160, 2, 5), (161, 3, 120), (900, 40, 9)])
def test_agrees_with_scikit_learn(n, d, k):
    rng = np.random.default_rng(n)
    points, labels = rng.normal(size=(n, d)), rng.integers(k, size=n) * 3 - 1
    np.testing.assert_allclose(silhouette(points, labels), silhouette_samples(points, labels), atol=1e-9)


@pytest.mark.parametrize("points", [BLOBS + 1e9, BLOBS * 1e-200, BLOBS * 1e140])
def test_place_and_scale_change_nothing(points):
    np.testing.assert_allclose(silhouette(points, GROUPS), silhouette(BLOBS, GROUPS), atol=1e-6)


def test_a_shared_pass_gives_the_same_values_and_nan_where_undefined():
    values = silhouettes(BLOBS, [GROUPS * 0, GROUPS, np.arange(500), GROUPS % 2])
    assert np.isnan(values[[0, 2]]).all()
    alone = [silhouette(BLOBS, GROUPS), silhouette(BLOBS, GROUPS % 2)]
    np.testing.assert_allclose(values[[1, 3]], alone, rtol=0, atol=1e-13)


def test_no_table_of_all_distances_is_made():
    points = np.random.default_rng(0).random((6000, 2))
    silhouette(BLOBS, GROUPS)  # Compiling takes memory too.
    tracemalloc.start()
    silhouette(points, points[:, 0] > 0.5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * points.nbytes


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([7, 7, 7], "undefined for one cluster[.]"),
        (["a", "b", "c"], "undefined for one cluster per point"),
        ([0, 1], "3 rows"),
        ([0, np.nan, 0], "row 1"),
    ],
)
def test_bad_labels(labels, message):
    with pytest.raises(InputError, match=message):
        silhouette([[0], [1], [2]], labels)


def test_textbook_sweep():
    sweep = sweep_kmeans(BLOBS, range(1, 5))
    assert sweep.ks.tolist() == [1, 2, 3, 4]
    assert sweep.inertia == pytest.approx([15767.55, 3735.41, 1903.45, 908.39], abs=0.006)
    assert sweep.silhouette == pytest.approx([np.nan, 0.7050, 0.5882, 0.6505], abs=6e-5, nan_ok=True)


def test_each_fit_of_a_sweep_is_that_of_kmeans():
    options = {"restarts": 3, "seed": 5, "init": "random"}
    for k, fit in zip([9, 6], sweep_kmeans(BLOBS, [9, 6], **options).fits, strict=True):
        np.testing.assert_array_equal(fit.centers, kmeans(BLOBS, k, **options).centers)


@pytest.mark.parametrize("ks", [[], 5, [0], [2.5], [501], None])
def test_bad_ks(ks):
    with pytest.raises(InputError):
        sweep_kmeans(BLOBS, ks)
