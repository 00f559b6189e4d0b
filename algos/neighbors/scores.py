"""How good predictions are. Classes are given by their codes, from 0."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.fast.tally import tally_by_k
from algos.fast.ties import tied
from algos.neighbors.holdout import Holdout
from algos.neighbors.knn import Neighbors, find, in_parts, weigh
from algos.neighbors.voting import means_by_k, winners_by_k
from algos.record import Record


@dataclass(frozen=True, eq=False)
class Marks(Record):
    truth: Array
    predicted: Array
    score: float  # accuracy, or RMSE
    wrong: Ints  # the positions at which the two differ

    @property
    def n_right(self) -> int:
        return len(self.truth) - len(self.wrong)

    @property
    def error_rate(self) -> float:
        return len(self.wrong) / len(self.truth)


@dataclass(frozen=True, eq=False)
class Confusion(Record):
    counts: Ints  # (n_classes, n_classes): a row for each true class, a column for each predicted one

    @cached_property
    def n_true(self) -> Ints:
        return self.counts.sum(axis=1)

    @cached_property
    def recall(self) -> Floats:
        """The share of each class's rows that were found. NaN for a class without rows."""
        return self._share_right(self.n_true)

    @cached_property
    def precision(self) -> Floats:
        """The share of the predictions of each class that were right. NaN if it was never predicted."""
        return self._share_right(self.counts.sum(axis=0))

    @property
    def balanced_accuracy(self) -> float:
        return float(np.nanmean(self.recall))

    def _share_right(self, totals: Ints) -> Floats:
        return self.counts.diagonal() / np.where(totals > 0, totals, np.nan)


def mark(truth: Array, predicted: Array, *, regression: bool) -> Marks:
    score = rmse(truth, predicted) if regression else float(np.mean(truth == predicted))
    return Marks(truth, predicted, score, np.flatnonzero(truth != predicted))


def rmse(truth: Floats, predicted: Floats) -> float:
    from sklearn.metrics import root_mean_squared_error

    return float(root_mean_squared_error(truth, predicted))


def confusion(truth: Ints, predicted: Ints, n_classes: int) -> Ints:
    """Counts, shape (n_classes, n_classes), with a row for each true class."""
    from sklearn.metrics import confusion_matrix

    # With a single class, scikit-learn warns that some may be missing.
    return confusion_matrix(truth, predicted, labels=np.arange(n_classes + 1))[:-1, :-1]


def baseline(train_target: Array, test_target: Array, *, regression: bool) -> Marks:
    """The marks of the best guess that ignores the features.

    That is the training rows' mean, or their commonest class: of several, the one seen first.
    """
    guess = (
        train_target.mean() if regression else train_target[np.bincount(train_target)[train_target].argmax()]
    )
    return mark(test_target, np.full(len(test_target), guess), regression=regression)


def lead(marks: Marks, guess: Marks, *, regression: bool, balanced: bool = False) -> tuple[float, float]:
    """How far a model is ahead of the baseline, and the standard error of that over the test rows.

    The lead is in squared error, in accuracy or, if `balanced`, in the mean of the classes' recalls.
    """
    truth = marks.truth
    if regression:
        gains = (guess.predicted - truth) ** 2 - (marks.predicted - truth) ** 2
        groups = np.zeros(len(truth), int)
    else:
        gains = (marks.predicted == truth).astype(float) - (guess.predicted == truth)
        groups = np.unique(truth, return_inverse=True)[1]
    sizes = np.bincount(groups)
    weights = 1 / (len(sizes) * sizes[groups]) if balanced else np.full(len(truth), 1 / len(truth))
    # The split fixes each class's share of the test rows, so only what varies within a class is luck.
    deviations = gains - (np.bincount(groups, gains) / sizes)[groups]
    ahead, behind = weights @ gains.clip(min=0), -weights @ gains.clip(max=0)
    return 0.0 if tied(ahead, behind) else float(ahead - behind), math.hypot(*(weights * deviations))


def scores_by_k(held: Holdout, ks: Ints) -> tuple[Floats, Floats]:
    """The test rows' accuracy and Brier score at each k, or for numbers their RMSE twice.

    One search, for the largest k, serves them all.
    """
    rising, places = np.unique(ks, return_inverse=True)
    measure = _squared_errors if held.recipe.regression else _hits_and_brier
    room = len(rising) * (1 if held.recipe.regression else min(held.target.max() + 1, rising[-1]))
    totals = np.zeros((2, len(rising)))
    for part in in_parts(held.test_points, rising[-1] + room):
        found = find(held.points, held.test_points[part], rising[-1], held.recipe.metric)
        totals += measure(held, found, held.test_target[part], rising)
    means = totals[:, places] / len(held.test_target)
    scores, losses = np.sqrt(means) if held.recipe.regression else means
    return scores, losses


def _squared_errors(held: Holdout, found: Neighbors, truth: Floats, ks: Ints) -> Floats:
    means = means_by_k(found, held.target, weigh(found.distances, held.recipe.weights), ks)
    return ((means - truth[:, np.newaxis]) ** 2).sum(axis=0)


def _hits_and_brier(held: Holdout, found: Neighbors, truth: Ints, ks: Ints) -> Floats:
    classes, totals = tally_by_k(found.indices, held.target, weigh(found.distances, held.recipe.weights), ks)
    hits = winners_by_k(classes, totals) == truth[:, np.newaxis]
    return np.array([hits.sum(axis=0), brier(classes, totals, truth).sum(axis=0)])


def brier(classes: Ints, totals: Floats, truth: Ints) -> Floats:
    """(n, n_ks): the sum of (share of the vote − 1)² for a row's own class, and of share² for the others."""
    cast, own = totals.sum(axis=2), np.einsum("rkc,rc->rk", totals, classes == truth[:, np.newaxis])
    return np.einsum("rkc,rkc->rk", totals, totals) / cast**2 - 2 * own / cast + 1
