import numpy as np
import pytest
from scipy.stats import skew
from sklearn.metrics import adjusted_rand_score

from algos import choose_clusters, kmeans
from algos.clusters.space import LOG, fit_space
from algos.neighbors.encoding import fit_encoder


def space_of(values, categories=(), scaling=LOG, tame=True):
    return fit_space(values, np.isin(range(values.shape[1]), categories), scaling, tame=tame)


def groups_in(values, categories=(), scaling=LOG):
    space = space_of(values, categories, scaling)
    return choose_clusters(space.lined_up(space.apply(values))).k


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_only_long_tails_are_bent_and_the_bend_can_be_undone(rng):
    spending = rng.lognormal(6, 1.2, 500)
    values = np.column_stack(
        [spending, spending * (rng.random(500) > 0.1), spending - 150, rng.normal(size=500), rng.random(500)]
    )
    space = space_of(values)
    assert (space.tails.bends > 0).tolist() == [True, True, True, False, False]
    assert skew(values[:, 0]) > 3 > 1 > abs(skew(space.apply(values)[:, 0]))
    np.testing.assert_allclose(space.invert(space.apply(values)), values, atol=1e-8)
    assert not space_of(values, scaling="zscore").tails.bends.any()


def test_one_outlier_makes_no_long_tail(rng):
    values = np.append(rng.normal(50, 5, 99), 1e6)[:, None]
    tails = space_of(values).tails
    assert not tails.bends.any()
    assert np.flatnonzero(tails.far(values)).tolist() == [99]


@pytest.mark.parametrize("scaling", [LOG, "zscore", "minmax", "none"])
def test_far_outliers_take_no_cluster(rng, scaling):
    values = rng.normal(50, 5, (300, 6))
    values[0] *= 1000
    values[1, 2], values[2, 4] = -9999, 1e7
    space = space_of(values, scaling=scaling)
    assert np.flatnonzero(space.tails.far(values).any(axis=1)).tolist() == [0, 1, 2]
    assert all(kmeans(space.apply(values), k).sizes.min() > 10 for k in (2, 5, 8))


def test_a_small_distant_group_is_not_made_of_outliers(rng):
    values = rng.normal(size=(400, 2)) + 40 * (np.arange(400) < 20)[:, None]
    assert not space_of(values).tails.far(values).any()
    assert groups_in(values) == 2


def test_untamed_it_is_the_plain_encoder(rng):
    values = np.column_stack([rng.lognormal(size=50) ** 4, rng.integers(3, size=50)])
    plain = fit_encoder(values, np.array([False, True]), "zscore").apply(values)
    np.testing.assert_array_equal(space_of(values, [1], "zscore", tame=False).apply(values), plain)


@pytest.mark.parametrize("numbers", [0, 1, 3])
def test_categories_and_flags_fake_no_groups(rng, numbers):
    kinds = [rng.integers(2, size=600), rng.choice(4, 600, p=[0.4, 0.05, 0.5, 0.05])]
    values = np.column_stack([*kinds, rng.random(600) < 0.03, rng.normal(size=(600, numbers))])
    assert groups_in(values, [0, 1]) == 1


@pytest.mark.parametrize("scaling", [LOG, "minmax"])
def test_categories_and_flags_do_not_drown_the_numbers(rng, scaling):
    group = rng.integers(3, size=600)
    amounts = np.array([[0, 0], [7, 0], [3, 7]])[group] + rng.normal(size=(600, 2))
    values = np.column_stack([rng.integers(3, size=(600, 10)), rng.random((600, 5)) < 0.1, amounts])
    assert groups_in(values, range(10), scaling) == 3
    assert (
        adjusted_rand_score(group, kmeans(space_of(values, range(10), scaling).apply(values), 3).labels)
        > 0.95
    )


def test_categories_that_go_together_are_groups(rng):
    group = rng.integers(2, size=(400, 1))
    values = np.where(rng.random((400, 8)) < 0.85, group, rng.integers(3, size=(400, 8))).astype(float)
    assert groups_in(values, range(8)) == 2


def test_gaps_constants_and_empty_columns(rng):
    values = np.column_stack(
        [rng.lognormal(size=60), np.full(60, 7.0), np.full(60, np.nan), np.arange(60) % 2]
    )
    values[::7, [0, 3]] = np.nan
    assert np.isfinite(space_of(values, [3]).apply(values)).all()
