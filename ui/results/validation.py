"""Choosing k on the training rows."""

from typing import Any, NamedTuple

from algos.fast.arrays import Array, Floats, Ints
from algos.splits import FoldLimits, fold_limits, lottery_largest_k, sample_rows
from algos.validation import (
    Choice,
    Curve,
    SplitLottery,
    accuracy_by_k,
    best_k_by_seed,
    choose_k,
    error_by_k,
    scores_by_k,
)
from ui.results import knn
from ui.results.cache import cached
from ui.results.knn import Model

MOST_ROWS = 20_000
VERY_LARGE_K = 200
LOTTERY_SEEDS = range(20)


class Study(NamedTuple):
    rows: Ints  # the training rows that were used
    n_train: int
    limits: FoldLimits
    curve: Curve
    training: Floats  # the score of those rows on themselves, for each k
    choice: Choice


def _labels(model: Model, rows: Ints) -> Array | None:
    return None if model.regression else model.data.target[rows]


@cached("Cross-validating")
def cross_validate(model: Model, rows: Ints, limits: FoldLimits, ks: tuple[int, ...]) -> Curve:
    question = (model.values(rows), model.data.target[rows], ks)
    how: dict[str, Any] = {
        "folds": limits.folds,
        "seed": model.seed,
        "scaling": model.scaling,
        "p": model.p,
        "weights": model.weights,
    }
    if model.regression:
        return error_by_k(*question, **how)
    return accuracy_by_k(*question, stratify=limits.stratify, **how)


@cached("Cross-validating")
def study(model: Model, folds: int, largest_k: int) -> Study:
    train = knn.split(model.data, model.test_share, model.seed).train
    rows = train[sample_rows(len(train), MOST_ROWS)]
    limits = fold_limits(len(rows), _labels(model, rows), folds)
    ks = tuple(range(1, min(largest_k, limits.largest_k) + 1))
    curve = cross_validate(model, rows, limits, ks)
    known = (model.values(rows), model.data.target[rows])
    training = scores_by_k(
        *known,
        *known,
        ks,
        scaling=model.scaling,
        p=model.p,
        weights=model.weights,
        regression=model.regression,
    )
    return Study(rows, len(train), limits, curve, training, choose_k(curve, lower_is_better=model.regression))


def extremes(model: Model, done: Study) -> dict[int, float]:
    """The scores of k = 1, of the recommended k, and of the worst k above that.

    The largest k need not be the worst: where classes are of one size its vote ties, and the nearest wins.
    """
    ks = (1, *range(done.choice.recommended, min(done.limits.largest_k, VERY_LARGE_K) + 1))
    scores = dict(zip(ks, cross_validate(model, done.rows, done.limits, ks).mean.tolist(), strict=True))
    worst = (max if model.regression else min)(ks[2:] or ks[1:], key=scores.__getitem__)
    return {k: scores[k] for k in (*ks[:2], worst)}


@cached("Trying one split after another")
def lottery(model: Model, largest_k: int) -> SplitLottery:
    rows = sample_rows(len(model.data.points), MOST_ROWS)
    ks = range(1, min(largest_k, lottery_largest_k(len(rows))) + 1)
    return best_k_by_seed(
        model.values(rows),
        model.data.target[rows],
        ks,
        LOTTERY_SEEDS,
        scaling=model.scaling,
        p=model.p,
        weights=model.weights,
        regression=model.regression,
    )
