import numpy as np
import pytest

from algos import Metric, nearest
from algos.neighbors.holdout import Recipe, hold_out
from algos.neighbors.scores import mark
from algos.splits import Split, split_rows, unshuffled


def test_the_scaler_never_sees_the_test_rows():
    split = unshuffled(split_rows(4, 0.25, seed=0))
    held = hold_out(np.array([[30.0], [0], [5], [10]]), np.arange(4), split, Recipe("minmax"))
    assert (held.points.ravel().tolist(), held.target.tolist()) == ([0, 0.5, 1], [1, 2, 3])
    assert (held.test_points.ravel().tolist(), held.test_target.tolist()) == ([3], [0])


def test_marks():
    truth, predicted = np.array([0, 1, 1, 2]), np.array([0, 1, 3, 2])
    marks = mark(truth, predicted, regression=False)
    assert (marks.score, marks.n_right, marks.error_rate, marks.wrong.tolist()) == (0.75, 3, 0.25, [2])
    assert mark(truth, predicted, regression=True).score == 1


@pytest.mark.parametrize(
    ("metric", "distances"),
    [(Metric(p=1), [1, 3, 11]), (Metric(), [1, 5**0.5, 101**0.5]), (Metric("hamming"), [1, 2, 2])],
)
def test_a_gap_takes_the_training_median_and_an_unseen_category_is_one_away(metric, distances):
    values = np.array([[2, 0], [0, 1], [12, np.nan], [np.nan, 2]])
    recipe = Recipe(metric=metric, categorical=np.array([False, True]))
    held = hold_out(values, np.arange(4), Split(np.arange(3), np.array([3])), recipe)
    assert nearest(held.points, held.test_points, 3, metric=metric).distances[0] == pytest.approx(distances)
