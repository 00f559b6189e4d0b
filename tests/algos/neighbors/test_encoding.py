import math

import numpy as np
import pytest
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from algos import InputError, minkowski
from algos.neighbors.encoding import MOST_CATEGORIES, fit_encoder

NAN = math.nan
MIXED = np.array([[0, 1], [10, 0], [NAN, 1], [4, NAN]])


@pytest.mark.parametrize("seed", range(5))
def test_numbers_are_filled_and_scaled_as_in_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    values = np.where(rng.random((40 + seed, 4)) < 0.2, NAN, rng.normal(5, 3, (40 + seed, 4)))
    train, test = values[10:], values[:10]
    expected = make_pipeline(SimpleImputer(strategy="median"), StandardScaler()).fit(train).transform(test)
    assert fit_encoder(train, None, "zscore").apply(test) == pytest.approx(expected)


@pytest.mark.parametrize("p", [1, 2, 3, math.inf])
def test_any_change_of_category_counts_as_one(p):
    encoder = fit_encoder(MIXED, np.array([False, True]), "minmax", p=p)
    first, *others = encoder.apply([[5, 0], [5, 1], [5, NAN], [5, 7]])
    assert [minkowski(first, other, p) for other in others] == pytest.approx([1, 1, 1])


def test_a_mean_goes_back_to_the_columns_own_units():
    encoder = fit_encoder(MIXED, np.array([False, True]), "zscore")
    assert encoder.source.tolist() == [0, 1, 1, 1, 1]
    assert encoder.invert(encoder.apply(MIXED).mean(axis=0)) == pytest.approx([4.5, 1])
    assert encoder.invert(encoder.apply(MIXED[3])) == pytest.approx([4, NAN], nan_ok=True)


def test_a_column_that_is_empty_in_training_plays_no_part():
    encoder = fit_encoder(np.array([[1, NAN], [3, NAN]]), None, "zscore")
    assert encoder.apply([[NAN, 9]]).tolist() == [[0, 0]]


def test_rare_categories_share_one_coordinate():
    codes = np.array([*range(200), 199, 199], float)[:, None]
    encoder = fit_encoder(codes, np.array([True]), "none")
    assert encoder.apply(codes).shape[1] == MOST_CATEGORIES + 1
    assert 199 in encoder.kinds[0]


def test_categories_that_would_fill_the_memory_are_refused():
    values = np.arange(40.0)[:, np.newaxis].repeat(100, axis=1)
    encoder = fit_encoder(values, np.ones(100, bool), "none")
    with pytest.raises(InputError, match=r"4,100 for each of 20,000 rows.*fewer columns of categories"):
        encoder.apply(np.zeros((20_000, 100)))
