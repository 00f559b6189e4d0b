"""Cross-validation: cut the rows into folds, predict each fold from the others, and keep the best k.

`points` is a table (n, d). The `as_…` calls only check arguments and turn them into arrays.
A `Recipe` names the scaling, the metric and the weights. `at_most` and `at_least` allow for rounding.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError, as_k, as_points
from algos.fast.arrays import Array, Floats, Ints
from algos.fast.ties import at_least, at_most
from algos.neighbors.distance import Metric, as_metric
from algos.neighbors.holdout import Recipe, hold_out
from algos.neighbors.scores import scores_by_k
from algos.record import Record
from algos.splits import Split, fold_rows
from algos.targets import as_classes, as_labels, as_targets


@dataclass(frozen=True, eq=False)
class Curve(Record):
    ks: Ints  # (n_ks,)
    scores: Floats  # (n_folds, n_ks): accuracy, or RMSE
    mean: Floats  # (n_ks,): of the scores
    losses: Floats  # (n_folds, n_ks): a smooth score, which is better when lower: Brier's, or the error
    lower_is_better: bool  # of the scores

    @property
    def standard_error(self) -> Floats:
        return standard_error(self.scores)


@dataclass(frozen=True, eq=False)
class Choice(Record):
    recommended: int  # the smallest k with the lowest mean loss
    band: Ints  # every k whose loss and score are no more than a standard error worse, in rising order
    threshold: float  # the highest loss that the band allows
    best: int  # the smallest k with the best mean score, which a few rows can sway


def cross_validate(values: Floats, target: Array, ks: Ints, folds: Iterable[Split], recipe: Recipe) -> Curve:
    """Hold out each fold in turn, learn from the other rows (the scaling too), and score every k on it."""
    by_fold = [scores_by_k(hold_out(values, target, fold, recipe), ks) for fold in folds]
    scores, losses = np.stack(by_fold, axis=1)  # Each is (n_folds, n_ks).
    if recipe.regression and len(scores) == len(values):  # Leave-one-out: a fold's RMSE is a single miss.
        return Curve(ks, scores, np.sqrt(np.mean(scores**2, axis=0)), scores**2, lower_is_better=True)
    return Curve(ks, scores, scores.mean(axis=0), losses, lower_is_better=recipe.regression)


def choose_k(curve: Curve) -> Choice:
    """The k with the lowest loss, and the band of those that the folds cannot tell from it.

    Accuracy moves in jumps, as single votes tip. Brier's score also counts how clear each vote was.
    """
    loss = curve.losses.mean(axis=0)
    badness = curve.mean if curve.lower_is_better else -curve.mean
    recommended = best_ks(curve.ks, loss, lower_is_better=True)[0]
    place = np.argmax(curve.ks == recommended)
    threshold = loss[place] + standard_error(curve.losses)[place]
    scores_as_well = at_most(badness, badness[place] + curve.standard_error[place])
    band = np.unique(curve.ks[at_most(loss, threshold) & scores_as_well])
    best = best_ks(curve.ks, curve.mean, lower_is_better=curve.lower_is_better)[0]
    return Choice(int(recommended), band, float(threshold), int(best))


def best_ks(ks: Ints, scores: Floats, *, lower_is_better: bool) -> Ints:
    """Those that tie for the best score, in rising order."""
    return np.unique(ks[at_most(scores, scores.min()) if lower_is_better else at_least(scores, scores.max())])


def standard_error(by_fold: Floats) -> Floats:
    """How far the mean over the folds may be off."""
    return by_fold.std(axis=0, ddof=1) / np.sqrt(len(by_fold))


def accuracy_by_k(
    points: ArrayLike,
    labels: ArrayLike,
    ks: Iterable[int],
    *,
    folds: int = 5,
    seed: int = 0,
    scaling: str = "none",
    p: float = 2,
    metric: Metric | str = "minkowski",
    weights: str = "uniform",
    stratify: bool = True,
) -> Curve:
    """Cross-validated accuracy at each k. Unstratified, a fold for each row is leave-one-out."""
    points = as_points(points)
    labels = as_labels(labels, len(points))
    parts = fold_rows(labels, folds, seed, stratify=stratify)
    recipe = Recipe(scaling, as_metric(metric, p), weights)
    _, codes = as_classes(labels)
    return cross_validate(points, codes, _as_ks(ks, parts), parts, recipe)


def error_by_k(
    points: ArrayLike,
    targets: ArrayLike,
    ks: Iterable[int],
    *,
    folds: int = 5,
    seed: int = 0,
    scaling: str = "none",
    p: float = 2,
    metric: Metric | str = "minkowski",
    weights: str = "uniform",
) -> Curve:
    """Cross-validated RMSE at each k."""
    points = as_points(points)
    targets = as_targets(targets, len(points))
    parts = fold_rows(targets, folds, seed, stratify=False)
    recipe = Recipe(scaling, as_metric(metric, p), weights, regression=True)
    return cross_validate(points, targets, _as_ks(ks, parts), parts, recipe)


def _as_ks(ks: Iterable[int], folds: list[Split]) -> Ints:
    if not np.iterable(ks) or not (listed := list(ks)):
        raise InputError(f"ks must be a list of at least one whole number, but is {ks!r}.")
    most = min(len(fold.train) for fold in folds)
    return np.array([as_k(k, most, "training rows in the smallest fold") for k in listed], np.int64)
