"""Choosing k on the training rows."""

from typing import NamedTuple

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.progress import with_progress
from algos.neighbors.budget import rows_among_themselves
from algos.neighbors.holdout import hold_out
from algos.neighbors.lottery import Draw, draw
from algos.neighbors.scores import baseline, scores_by_k
from algos.splits import FoldLimits, Split, fold_limits, fold_rows, lottery_largest_k, sample_rows
from algos.validation import Choice, Curve, choose_k, cross_validate
from algos.working import Working, show_working
from ui.results.cache import cached
from ui.results.knn import Model

MOST_ROWS = 10_000
MOST_LEFT_OUT = 300  # Leave-one-out fits a model for each row.
VERY_LARGE_K = 200
LOTTERY_SEEDS = range(20)


class Study(NamedTuple):
    rows: Ints  # the training rows that were used
    n_train: int
    limits: FoldLimits
    curve: Curve
    training: Floats  # the score of those rows on themselves, for each k
    baseline: float  # and that of a guess which ignores their features
    choice: Choice

    @property
    def leaves_one_out(self) -> bool:
        return self.limits.folds == len(self.rows)


def _folds(model: Model, rows: Ints, limits: FoldLimits) -> list[Split]:
    return fold_rows(model.data.target[rows], limits.folds, model.seed, stratify=limits.stratify)


@cached()
def _curve(model: Model, rows: Ints, limits: FoldLimits, ks: Ints) -> Curve:
    folds = with_progress(_folds(model, rows, limits), "Cross-validating")
    return cross_validate(model.values(rows), model.data.target[rows], ks, folds, model.recipe)


@cached()
def study(model: Model, folds: int | None, largest_k: int) -> Study:
    """Without a number of `folds`, each row is one."""
    train = model.split.train
    most = rows_among_themselves(model.width, model.metric, MOST_ROWS if folds else MOST_LEFT_OUT)
    rows = train[sample_rows(len(train), most)]
    labels = model.data.target[rows] if folds and not model.regression else None
    limits = fold_limits(len(rows), labels, folds or len(rows))
    ks, every = np.arange(1, min(largest_k, limits.largest_k) + 1), np.arange(len(rows))
    curve = _curve(model, rows, limits, ks)
    on_themselves = hold_out(model.values(rows), model.data.target[rows], Split(every, every), model.recipe)
    guess = baseline(on_themselves.target, on_themselves.target, regression=model.regression)
    return Study(
        rows, len(train), limits, curve, scores_by_k(on_themselves, ks)[0], guess.score, choose_k(curve)
    )


def extremes(model: Model, done: Study) -> dict[int, tuple[float, bool]]:
    """For k = 1, the recommended k, and the worst k above that: its score, and whether it is as good."""
    larger = np.unique(np.geomspace(1, min(done.limits.largest_k, VERY_LARGE_K), 24).round().astype(int))
    ks = np.array([1, done.choice.recommended, *larger[larger > done.choice.recommended]])
    curve = _curve(model, done.rows, done.limits, ks)
    loss = curve.losses.mean(axis=0)
    places = [0, 1, *(2 + np.argsort(-loss[2:], kind="stable")[:1])]
    return {int(ks[n]): (curve.mean[n], bool(loss[n] <= done.choice.threshold)) for n in places}


@cached()
def left_out(model: Model, rows: Ints, k: int) -> list[Working]:
    """How each of the rows is predicted from the others."""
    values, target, every, works = model.values(rows), model.data.target[rows], np.arange(len(rows)), []
    for row in with_progress(every, "Leaving one out"):
        others = np.delete(every, row)
        held = hold_out(values, target, Split(others, every[[row]]), model.recipe)
        question = held.points, held.target, held.test_points[0], k
        work = show_working(*question, **model.options, regression=model.regression)
        works.append(work.renumbered(rows[others]))
    return works


def lottery_rows(model: Model) -> Ints:
    """Twenty splits cost as much as a few cross-validations, so they get fewer rows."""
    return sample_rows(
        len(model.data.points), rows_among_themselves(4 * model.width, model.metric, MOST_ROWS // 2)
    )


@cached()
def lottery(model: Model, largest_k: int) -> list[Draw]:
    rows = lottery_rows(model)
    ks = np.arange(1, min(largest_k, lottery_largest_k(len(rows))) + 1)
    values, target = model.values(rows), model.data.target[rows]
    seeds = with_progress(LOTTERY_SEEDS, "Trying one split after another")
    return [draw(values, target, ks, seed, model.recipe) for seed in seeds]
