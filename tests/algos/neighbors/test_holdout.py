import numpy as np

from algos.neighbors.holdout import hold_out, mark, unshuffled
from algos.splits import split_rows


def test_the_scaler_never_sees_the_test_rows():
    split = unshuffled(split_rows(4, 0.25, seed=0))
    held = hold_out(np.array([[30.0], [0], [5], [10]]), np.arange(4), split, "minmax")
    assert (held.points.ravel().tolist(), held.target.tolist()) == ([0, 0.5, 1], [1, 2, 3])
    assert (held.test_points.ravel().tolist(), held.test_target.tolist()) == ([3], [0])


def test_marks():
    truth, predicted = np.array([0, 1, 1, 2]), np.array([0, 1, 3, 2])
    marks = mark(truth, predicted, regression=False)
    assert (marks.score, marks.n_right, marks.error_rate, marks.wrong.tolist()) == (0.75, 3, 0.25, [2])
    assert mark(truth, predicted, regression=True).score == 1
