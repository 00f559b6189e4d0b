import numpy as np
import pandas as pd
import pytest
from scipy.stats import power_divergence
from sklearn.datasets import make_blobs

from algos import InputError, choose_clusters, kmeans
from algos.clusters.valleys import WAIST, depth, valleys
from benchmarks.choosing import ONE_GROUP

BLOBS = make_blobs(500, centers=4, random_state=1)[0]
SHAPES = ONE_GROUP | {"copied rows": lambda rng, shape: rng.normal(size=shape).repeat(5, axis=0)}


@pytest.mark.parametrize("seed", range(3))
def test_the_opening_blobs_are_four_groups_and_also_two_or_three(seed):
    choice = choose_clusters(BLOBS, seed=seed)
    assert (choice.k, choice.others, choice.rows) == (4, (2, 3), 500)
    assert {cluster for valley in choice.valleys for cluster in valley.pair} == {0, 1, 2, 3}


@pytest.mark.parametrize("shape", [(100, 2), (400, 5), (150, 40)])
@pytest.mark.parametrize("kind", SHAPES)
def test_one_group_of_any_shape(kind, shape):
    choice = choose_clusters(SHAPES[kind](np.random.default_rng(0), shape))
    assert (choice.k, choice.others, choice.valleys) == (1, (), ())


@pytest.mark.parametrize("shape", [(3000, 50), (400, 200)])
def test_many_features_invent_no_valley(shape):
    assert choose_clusters(np.random.default_rng(0).normal(size=shape)).k == 1


@pytest.mark.parametrize(
    ("sizes", "d"), [([500, 20, 20], 2), ([15] * 5, 8), ([50] * 20, 20), ([40] * 3, 300)]
)
def test_small_unequal_and_many_groups(sizes, d):
    assert choose_clusters(make_blobs(sizes, d, center_box=(-20, 20), random_state=3)[0]).k == len(sizes)


def test_strays_rounding_and_units_change_nothing():
    strays = np.vstack([BLOBS, [[500, 0], [0, -900]]])
    assert [choose_clusters(points).k for points in (strays, BLOBS.round(), BLOBS * 1e-100)] == [4, 4, 4]


def test_a_pile_of_equal_rows_is_a_group():
    assert choose_clusters(np.vstack([BLOBS, [[20, 20]] * 100])).k == 5


def test_a_large_table_is_sampled():
    choice = choose_clusters(make_blobs(50_000, 5, centers=3, random_state=0)[0])
    assert (choice.k, choice.rows) == (3, 3000)


@pytest.mark.parametrize(
    ("points", "k"),
    [
        ([[1, 2]], 1),
        ([[0], [9]], 1),
        ([[7, 7]] * 50, 1),
        ([[0, 0], [0.2, 1], [1, 0.3], [20, 20], [21, 20.2], [20.4, 21.5]], 2),
        ([[0, 0], [5, 5]] * 100, 2),
    ],
)
def test_tiny_tables(points, k):
    assert choose_clusters(points).k == k


def test_depth_is_the_g_test_against_the_lower_peak():
    counts = np.array([0] * 4 + [30, 30] + [2] * 8 + [12, 12] + [0] * 4)
    shares = np.array([2, 8 / WAIST]) / (2 + 8 / WAIST)
    g = power_divergence([24, 16], 40 * shares, lambda_="log-likelihood").statistic
    assert depth(counts) == pytest.approx(np.sqrt(g))
    assert depth(np.full(20, 100)) < 0


def test_a_group_cut_in_two_has_no_valley():
    fit = kmeans(BLOBS, 5)
    lowest, second, *_ = sorted(valley.depth for valley in valleys(BLOBS, fit.labels))
    assert lowest < 1 < 3 < second


@pytest.mark.parametrize("points", [[], [[np.nan, 1]], [1, 2, 3]])
def test_bad_points(points):
    with pytest.raises(InputError):
        choose_clusters(points)


def test_nine_in_ten_reference_sets(reference):
    tables = [pd.read_csv(path) for path in sorted(reference.glob("clustering/*.csv"))]
    right = [choose_clusters(table.iloc[:, :-1]).k == table["group"].nunique() for table in tables]
    assert np.mean(right) >= 0.9
