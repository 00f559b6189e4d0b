import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.datasets import make_friedman1, make_hastie_10_2
from sklearn.linear_model import RidgeCV
from sklearn.metrics import r2_score

from algos import InputError
from algos.neighbors.reasons import explain
from algos.neighbors.tuned import axes, ridge, stretching, tuning
from algos.neighbors.tuned.ruler import standard_ruler
from algos.neighbors.tuned.tuning import tune


def tuned(values, target, categorical=(), **options):
    mask = np.isin(np.arange(values.shape[1]), categorical)
    return tune(values, mask, target, regression=target.dtype.kind == "f", **options)


def test_the_gradient_is_that_of_the_soft_votes_error():
    rng = np.random.default_rng(0)
    pieces, answers, rows = rng.random((3, 2, 30)), rng.normal(size=(30, 2)), np.array([4, 7, 20])

    def error(logs):
        points = np.einsum("ap,apn->na", np.exp(logs), pieces)
        distances = cdist(points[rows], points, "cityblock")
        distances[range(3), rows] = np.inf
        return ((softmax(-distances, axis=1) @ answers - answers[rows]) ** 2).sum() / 3

    logs, nudges = rng.normal(size=(3, 2)), 1e-6 * np.eye(6).reshape(6, 3, 2)
    expected = [(error(logs + nudge) - error(logs - nudge)) / 2e-6 for nudge in nudges]
    found = stretching._error_gradient(*map(np.float32, (pieces, np.exp(logs), answers)), rows)
    assert found.ravel() == pytest.approx(expected, abs=1e-4)


def test_ridge_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(40, 25))
    answers = points[:, :1] + rng.normal(size=(40, 1))
    penalties = np.array(ridge.PENALTIES) * (points**2).sum(axis=0).mean()
    expected = RidgeCV(penalties, fit_intercept=False).fit(points, answers).coef_
    assert ridge.ridge(points, answers).ravel() == pytest.approx(expected.ravel())


def test_the_standard_ruler_keeps_the_order_and_tames_an_outlier():
    column = np.append(np.arange(99.0), 1e9)[:, np.newaxis]
    places = standard_ruler(column).apply(column)[:, 0]
    assert (np.diff(places) > 0).all()
    assert places[90] - places[10] > 1  # As z-scores they would be a millionth apart.


def test_two_columns_that_matter_only_together_are_found_among_noise():
    values = np.random.default_rng(0).normal(size=(1200, 8))
    target = (values[:, 2] * values[:, 5] > 0).astype(int)
    model = tuned(values[:800], target[:800]).model
    assert np.mean(model.predict(values[800:]).answers == target[800:]) > 0.93
    assert model.importances[[2, 5]].sum() > 0.8
    assert model.importances.sum() == pytest.approx(1)


def test_a_class_that_surrounds_another_in_ten_dimensions_is_found():
    values, signs = make_hastie_10_2(1500, random_state=0)
    target = (signs > 0).astype(int)
    predicted = tuned(values[:1000], target[:1000]).model.predict(values[1000:])
    assert np.mean(predicted.answers == target[1000:]) > 0.8  # Plain neighbours get about 0.65.


def test_numbers_are_predicted_well_and_stay_in_the_training_range():
    values, target = make_friedman1(900, 10, noise=0.5, random_state=1)
    model = tuned(values[:600], target[:600]).model
    assert r2_score(target[600:], model.predict(values[600:]).answers) > 0.9
    far = model.predict(np.array([[1e9] * 10, [-1e9] * 10])).answers
    assert target[:600].min() <= far.min() <= far.max() <= target[:600].max()


def test_a_gap_can_be_the_whole_signal():
    rng = np.random.default_rng(0)
    values, target = rng.normal(size=(300, 3)), rng.integers(2, size=300)
    values[target == 1, 1] = np.nan
    assert (tuned(values[:200], target[:200]).model.predict(values[200:]).answers == target[200:]).all()


def test_many_categories_are_rated_and_those_that_say_nothing_are_not_learnt_by_heart():
    rng = np.random.default_rng(0)
    values = np.column_stack([rng.integers(80, size=1500), rng.integers(500, size=1500)]).astype(float)
    target = rng.normal(size=80)[values[:, 0].astype(int)] + rng.normal(0, 0.3, 1500)
    model = tuned(values[:1000], target[:1000], [0, 1]).model
    assert model.points.shape[1] == 3
    assert model.importances[0] > 0.85
    assert r2_score(target[1000:], model.predict(values[1000:]).answers) > 0.8  # The noise allows 0.87.


def test_units_change_no_prediction():
    rng = np.random.default_rng(0)
    values = rng.integers(100, size=(200, 3)).astype(float)
    target = (values[:, 0] + 20 * rng.normal(size=200) > 50).astype(int)
    other_units = values * [2.0**-400, 2.0**400, 1]
    first, second = (
        tuned(each[:150], target[:150]).model.predict(each[150:]) for each in (values, other_units)
    )
    assert np.array_equal(first.confidence, second.confidence)


def test_a_large_table_is_tuned_on_a_sample_with_every_class_and_all_rows_vote(monkeypatch):
    monkeypatch.setattr(tuning, "SAMPLE", 100)
    monkeypatch.setattr(tuning, "RARE_ROWS", 20)
    values, target = np.random.default_rng(0).normal(size=(3000, 2)), np.zeros(3000, int)
    values[:6] += 10
    target[:6] = 1
    result = tuned(values, target)
    assert 100 <= len(result.rows) <= 120
    assert set(range(6)) <= set(result.rows)
    assert result.model.predict(values).neighbors[:, 0].tolist() == list(range(3000))


def test_the_samples_extra_rows_of_a_rare_class_do_not_hide_that_it_is_missed(monkeypatch):
    monkeypatch.setattr(tuning, "SAMPLE", 300)
    rng = np.random.default_rng(0)
    target = (rng.random(20_000) < 0.01).astype(int)
    result = tuned(rng.normal(size=(20_000, 1)) + target[:, np.newaxis], target)
    assert np.mean(result.guesses[target[result.rows] == 1]) < 0.1


def test_a_very_wide_table_keeps_the_columns_that_say_most(monkeypatch):
    monkeypatch.setattr(axes, "MOST_AXES", 12)
    rng = np.random.default_rng(0)
    values = rng.normal(size=(400, 80))
    values[:, 70], values[::9, 33] = rng.integers(4, size=400), np.nan
    target = np.nan_to_num(values[:, 33]) ** 2 + 2 * (values[:, 70] == 2)
    importances = tuned(values, target, [70]).model.importances
    assert np.count_nonzero(importances) <= 12
    assert set(np.argsort(importances)[-2:]) == {33, 70}


@pytest.mark.parametrize("seed", range(40))
def test_any_small_table_gives_finite_predictions(seed):
    rng = np.random.default_rng(seed)
    n, d = rng.choice([2, 3, 5, 30]), rng.integers(1, 5)
    values = rng.integers(rng.integers(1, 5, size=d), size=(n, d)).astype(float)
    values[rng.random((n, d)) < rng.choice([0, 0.3, 1], size=d)] = np.nan
    target = np.unique(rng.integers(rng.integers(1, 4), size=n), return_inverse=True)[1]
    result = tuned(values, target * 1.5 if seed % 2 else target, np.flatnonzero(rng.random(d) < 0.5))
    predicted = result.model.predict(np.vstack([values, np.full(d, 9.0), np.full(d, np.nan)]))
    assert np.isfinite([predicted.answers, predicted.confidence]).all()
    assert np.isfinite(result.model.importances).all()


def test_the_columns_parts_add_up_to_the_distance_and_an_equal_value_has_none():
    rng = np.random.default_rng(0)
    values = np.column_stack([rng.normal(size=(200, 2)), rng.integers(3, size=200), np.ones(200)])
    values[:20, 3] = 0
    model = tuned(values, np.digitize(values[:, :3].sum(axis=1), [0, 2]), [2]).model
    reasons = explain(model, np.array([0.3, -0.2, 1, 1]))
    assert reasons.near.sum() == pytest.approx(reasons.distances @ reasons.shares)
    assert not model.step.distance_parts(model.points[-1:], model.points[20:])[
        :, model.step.source == 3
    ].any()


def test_one_row_is_refused():
    with pytest.raises(InputError, match="1 sample"):
        tuned(np.zeros((1, 2)), np.zeros(1))
