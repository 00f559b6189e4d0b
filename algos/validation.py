"""Choosing k: scores for every k from one search, over folds or over single splits."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError, as_k, as_points, as_seed
from algos.fast.arrays import Array, Floats, Ints
from algos.fast.ties import TIE
from algos.neighbors.distance import as_metric
from algos.neighbors.scaling import fit_scaler
from algos.neighbors.voting import predictions_by_k
from algos.record import Record
from algos.splits import fold_rows, lottery_largest_k, split_in_three
from algos.targets import as_classes, as_target


@dataclass(frozen=True, eq=False)
class Curve(Record):
    ks: Ints  # (n_ks,)
    scores: Floats  # (n_folds, n_ks): accuracy, or RMSE
    mean: Floats  # (n_ks,)
    standard_error: Floats  # (n_ks,): of the mean over folds


@dataclass(frozen=True, eq=False)
class Choice(Record):
    best: int  # the smallest k with the best mean score
    band: Ints  # every k within one standard error of that score, in rising order
    recommended: int  # the largest of them, which gives the smoothest model
    threshold: float  # the score at the edge of the band


@dataclass(frozen=True, eq=False)
class SplitLottery(Record):
    """Arrays of shape (n_seeds,)."""

    seeds: Ints
    best: Ints  # the smallest k with the best validation score
    tied: Ints  # how many ks share that score
    validation: Floats  # that score
    test: Floats  # the score of that k on the test rows


def _as_list(values: Iterable[int], name: str) -> list[int]:
    if not np.iterable(values) or not (listed := list(values)):
        raise InputError(f"{name} must be a list of at least one whole number, but is {values!r}.")
    return listed


def _as_ks(ks: Iterable[int], most: int, of: str = "training rows") -> Ints:
    return np.array([as_k(k, most, of) for k in _as_list(ks, "ks")], np.int64)


def scores_by_k(
    train_points: ArrayLike,
    train_target: ArrayLike,
    query_points: ArrayLike,
    query_target: ArrayLike,
    ks: Iterable[int],
    *,
    scaling: str = "none",
    p: float = 2,
    weights: str = "uniform",
    regression: bool = False,
) -> Floats:
    """The queries' accuracy, or RMSE, at each k. The scaler learns from the training rows only."""
    scaler = fit_scaler(train_points, scaling)
    points = as_points(scaler.apply(train_points), "scaled points")
    queries = as_points(scaler.apply(as_points(query_points, "queries")), "scaled queries")
    target = as_target(train_target, len(points), regression=regression)
    truth = as_target(query_target, len(queries), regression=regression)[:, np.newaxis]
    rising, asked = np.unique(_as_ks(ks, len(points)), return_inverse=True)
    totals = np.zeros(len(rising))
    runs = predictions_by_k(
        points, target, queries, rising, as_metric("minkowski", p), weights, regression=regression
    )
    for block, predicted in runs:
        totals += ((predicted - truth[block]) ** 2 if regression else predicted == truth[block]).sum(axis=0)
    means = totals[asked] / len(queries)
    return np.sqrt(means) if regression else means


def _cross_validate(
    points: Floats, target: Array, ks: Iterable[int], parts: list[tuple[Ints, Ints]], **settings: Any
) -> Curve:
    checked = _as_ks(ks, min(len(train) for train, _ in parts), "training rows in the smallest fold")
    scores = np.array(
        [
            scores_by_k(points[train], target[train], points[held], target[held], checked, **settings)
            for train, held in parts
        ]
    )
    return Curve(checked, scores, scores.mean(axis=0), scores.std(axis=0, ddof=1) / np.sqrt(len(parts)))


def accuracy_by_k(
    points: ArrayLike,
    labels: ArrayLike,
    ks: Iterable[int],
    *,
    folds: int = 5,
    seed: int = 0,
    scaling: str = "none",
    p: float = 2,
    weights: str = "uniform",
    stratify: bool = True,
) -> Curve:
    """Cross-validated accuracy at each k, on shuffled folds, from one search a fold."""
    points = as_points(points)
    labels = as_target(labels, len(points), regression=False)
    parts = fold_rows(labels, folds, seed, stratify=stratify)
    return _cross_validate(points, as_classes(labels)[1], ks, parts, scaling=scaling, p=p, weights=weights)


def error_by_k(
    points: ArrayLike,
    targets: ArrayLike,
    ks: Iterable[int],
    *,
    folds: int = 5,
    seed: int = 0,
    scaling: str = "none",
    p: float = 2,
    weights: str = "uniform",
) -> Curve:
    """Cross-validated RMSE at each k, on shuffled folds, from one search a fold."""
    points = as_points(points)
    targets = as_target(targets, len(points), regression=True)
    parts = fold_rows(targets, folds, seed, stratify=False)
    return _cross_validate(points, targets, ks, parts, scaling=scaling, p=p, weights=weights, regression=True)


def _no_worse(scores: Floats, than: float, lower_is_better: bool) -> Ints:
    """The positions of the scores that beat a mark or tie with it."""
    shortfall = scores - than if lower_is_better else than - scores
    return np.flatnonzero(shortfall <= TIE * abs(than))


def _best(ks: Ints, scores: Floats, lower_is_better: bool) -> tuple[int, int]:
    """The position of the smallest k with the best score, and how many ks share that score."""
    tied = _no_worse(scores, scores.min() if lower_is_better else scores.max(), lower_is_better)
    return int(tied[ks[tied].argmin()]), len(set(ks[tied]))


def choose_k(curve: Curve, *, lower_is_better: bool = False) -> Choice:
    """The one-standard-error rule: the largest k that the folds cannot tell from the best."""
    best, _ = _best(curve.ks, curve.mean, lower_is_better)
    threshold = float(curve.mean[best] + curve.standard_error[best] * (1 if lower_is_better else -1))
    band = np.unique(curve.ks[_no_worse(curve.mean, threshold, lower_is_better)])
    return Choice(int(curve.ks[best]), band, int(band[-1]), threshold)


def best_k_by_seed(
    points: ArrayLike,
    target: ArrayLike,
    ks: Iterable[int],
    seeds: Iterable[int],
    *,
    scaling: str = "none",
    p: float = 2,
    weights: str = "uniform",
    regression: bool = False,
) -> SplitLottery:
    """The k that one 60/20/20 split (training, validation, test) would choose, for each seed."""
    points = as_points(points)
    target = as_target(target, len(points), regression=regression)
    seeds = [as_seed(seed) for seed in _as_list(seeds, "seeds")]
    checked = _as_ks(ks, lottery_largest_k(len(points)), "training rows in a 60/20/20 split")
    score = partial(scores_by_k, scaling=scaling, p=p, weights=weights, regression=regression)
    draws = []
    for seed in seeds:
        train, held, test = split_in_three(len(points), seed, None if regression else target)
        scores = score(points[train], target[train], points[held], target[held], checked)
        best, tied = _best(checked, scores, regression)
        final = score(points[train], target[train], points[test], target[test], [checked[best]])
        draws.append((seed, checked[best], tied, scores[best], final[0]))
    return SplitLottery(*(np.array(column) for column in zip(*draws, strict=True)))
