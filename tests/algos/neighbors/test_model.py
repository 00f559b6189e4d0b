from dataclasses import replace

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from algos import Metric
from algos.neighbors import model as models
from algos.neighbors.confidence import confidence_levels, missed_classes, spread_levels
from algos.neighbors.holdout import Recipe
from algos.neighbors.model import Predictions, textbook_model
from algos.neighbors.reasons import explain
from algos.neighbors.scores import baseline, lead, mark


def column(*values):
    return np.array(values, float)[:, np.newaxis]


def test_a_textbook_model_agrees_with_scikit_learn_across_runs_of_rows(monkeypatch):
    monkeypatch.setattr(models, "CELLS_AT_A_TIME", 100)
    rng = np.random.default_rng(0)
    values, codes = rng.normal(size=(90, 3)) * [1, 10, 100], rng.integers(3, size=60)
    model = textbook_model(values[:60], codes, Recipe("zscore", Metric(p=1), "distance"), 6)
    peer = make_pipeline(StandardScaler(), KNeighborsClassifier(6, weights="distance", p=1))
    expected = peer.fit(values[:60], codes).predict_proba(values[60:])
    assert model.class_shares(values[60:]) == pytest.approx(expected)
    assert model.predict(values[60:]).confidence == pytest.approx(expected.max(axis=1))
    assert np.array_equal(model.predict(values[60:]).answers, expected.argmax(axis=1))


def test_a_tied_vote_is_flagged_in_its_row_and_goes_to_the_nearest():
    predicted = textbook_model(column(0, 1, 2), np.array([1, 0, 0]), Recipe(), 2).predict(column(0.1, 1.8))
    assert predicted.answers.tolist() == [1, 0]
    assert predicted.tied.tolist() == [True, False]
    assert predicted.neighbors.tolist() == [[0, 1], [2, 1]]


def test_a_boost_can_win_a_vote_but_adds_no_confidence():
    model = textbook_model(column(0, 1, 2, 8, 9), np.array([0, 0, 1, 0, 0]), Recipe(), 3)
    plain, balanced = model.predict(column(1)), model.balanced().predict(column(1))
    assert (plain.answers[0], plain.confidence[0]) == pytest.approx((0, 2 / 3))
    assert (balanced.answers[0], balanced.confidence[0]) == pytest.approx((1, 1 / 3))


def test_neighbours_numbers_are_adjusted_along_the_slopes():
    model = textbook_model(column(0, 1, 5), np.array([10.0, 14, 30]), Recipe(regression=True), 2)
    reasons = explain(replace(model, slopes=np.array([3.0])), np.array([2.0]))
    assert reasons.offers.tolist() == [17, 16]
    assert (reasons.prediction.answers[0], reasons.prediction.confidence[0]) == (16.5, 0.5)


@pytest.mark.parametrize("metric", [Metric(p=1), Metric(), Metric(p=np.inf)])
def test_the_reasons_rank_the_columns_that_made_the_neighbours_near(metric):
    values = np.array([[0, 0, 0], [1, 0, 0], [0, 8, 1], [1, 12, 2]], float)
    recipe = Recipe("none", metric, categorical=np.array([False, False, True]))
    reasons = explain(textbook_model(values, np.array([0, 0, 1, 1]), recipe, 2), np.zeros(3))
    assert reasons.sources.tolist() == [1, 2, 0]
    assert reasons.near == pytest.approx([0, 0, 0.5])
    assert reasons.usual == pytest.approx([5, 0.5, 0.5])
    assert reasons.chief_columns.tolist() == [1]


def predictions(answers, confidence):
    return Predictions(np.array(answers), np.array(confidence), np.empty(0), np.empty(0))


def test_each_level_of_confidence_has_its_share_right():
    levels = confidence_levels(predictions([0] * 5, [1, 0.3 * 3, 0.95, 0.5, 0.2]), np.array([0, 0, 1, 1, 0]))
    assert levels == [(0.9, 1, 3, 2 / 3), (0.5, 0.7, 1, 0), (0, 0.5, 1, 1)]


def test_each_quarter_of_the_spreads_has_its_error():
    levels = spread_levels(predictions([1, -7, 0, 0, 2, 2, 3, -3], range(8)), np.zeros(8))
    assert [(level.n, level.score) for level in levels] == [(2, 5), (2, 0), (2, 2), (2, 3)]


def test_the_lead_over_the_baseline_and_its_luck():
    truth, predicted = np.array([0, 0, 0, 0, 1, 1]), np.array([0, 0, 0, 1, 1, 0])
    marks, guess = mark(truth, predicted, regression=False), baseline(truth, truth, regression=False)
    assert lead(marks, guess, regression=False) == pytest.approx((0, (0.75 + 0.5) ** 0.5 / 6))
    balanced = lead(marks, guess, regression=False, balanced=True)
    assert balanced == pytest.approx((0.625 - 0.5, (0.75 / 64 + 0.5 / 16) ** 0.5))


def test_a_class_is_missed_only_if_it_has_rows_enough_to_tell():
    truth = np.repeat([0, 1, 2], [20, 10, 2])
    assert missed_classes(truth, (np.arange(32) == 20).astype(int)) == {1: (1, 10)}
