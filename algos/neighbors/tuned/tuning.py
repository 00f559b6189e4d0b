"""Tuning a KNN model on its training rows alone, by one recipe for every table.

1. Learn a space in which rows with like answers lie near each other.
2. Choose k and the weights of the vote, by how well each row is predicted from the others.
3. For numbers, learn how to adjust a neighbour's number for the ways in which it differs.
"""

from dataclasses import dataclass, replace

import numpy as np

from algos.checks import InputError
from algos.fast.arrays import Array, Floats, Ints
from algos.fast.tally import tally_by_k
from algos.neighbors.distance import Metric
from algos.neighbors.knn import Neighbors
from algos.neighbors.model import Model, nearest_others, rarity, vote_shares
from algos.neighbors.scores import brier
from algos.neighbors.tuned.axes import learn_axes
from algos.neighbors.tuned.ridge import ridge
from algos.neighbors.tuned.ruler import standard_ruler
from algos.neighbors.tuned.space import learn_space
from algos.neighbors.voting import means_by_k
from algos.record import Record

MANHATTAN = Metric(p=1.0)
SAMPLE = 4000  # Of a larger table, about this many rows do the tuning. All of them vote.
RARE_ROWS = 1000  # Shared among the classes, so that the sample misses none.
# Each of a few categories gets an axis. In a long table fewer do, since every axis slows the search.
FEW, FEW_IF_LONG, LONG = 12, 4, 30_000
KS = (5, 10, 20, 30, 50)
WEIGHTS = (0.25, 0.5, 0.7, 1.0, 1.4, 2.0, 4.0)
AS_GOOD = 1.003  # Of errors this close to the least, the one with fewest neighbours is easiest to explain.
RARITY_POWER = 0.15  # Neighbours favour common classes. This small boost to rare ones makes up for it.


@dataclass(frozen=True, eq=False)
class Tuning(Record):
    model: Model
    rows: Ints  # those that did the tuning
    guesses: Array  # what the others predict for each of them


def tune(values: Floats, categorical: Array, target: Array, *, regression: bool, seed: int = 0) -> Tuning:
    """For values (n, d), whose target holds class codes from 0, or numbers."""
    if len(values) < 2:
        raise InputError("Tuning predicts each row from the others, so 1 sample is too few. Add rows.")
    rng = np.random.default_rng(seed)
    rows = _sample(target, regression, rng)
    answers, few = _as_answers(target[rows], regression), FEW if len(values) < LONG else FEW_IF_LONG
    # The order of sums, and so their rounding, follows an array's layout.
    axes, standard = learn_axes(np.ascontiguousarray(values[rows]), categorical, answers, few, rng)
    space = learn_space(axes, standard, answers, rng)
    importances = space.importances(standard, values.shape[1])
    boosts, k = None if regression else rarity(target) ** RARITY_POWER, min(KS[-1], len(rows) - 1)
    points, sample_boosts = space.place(standard), _as_if_whole(boosts, target, rows)
    draft = Model(space, points, target[rows], importances, k, MANHATTAN, 1.0, sample_boosts)
    model, guesses = _settle_vote(draft)
    return Tuning(replace(model, points=model.place(values), target=target, boosts=boosts), rows, guesses)


def _as_if_whole(boosts: Floats | None, target: Ints, rows: Ints) -> Floats | None:
    """The sample has extra rows of rare classes, so each of its rows votes for as many as it stands for."""
    return None if boosts is None else boosts * np.bincount(target) / np.bincount(target[rows]).clip(min=1)


def _settle_vote(draft: Model) -> tuple[Model, Array]:
    """The model with its k, weights and slopes, and what it predicts for each of its rows from the others."""
    others = nearest_others(draft.points, draft.k, draft.metric)
    model = _with_best_vote(draft, others)
    others = others.first(model.k)
    if model.boosts is None:
        model = replace(model, slopes=_slopes(model, others))
    return model, model.decide(model.points, others).answers


def _sample(target: Array, regression: bool, rng: np.random.Generator) -> Ints:
    shuffled = rng.permutation(len(target))
    if regression:
        return np.sort(shuffled[:SAMPLE])
    codes, classes = target[shuffled], np.unique(target)
    of_each = [shuffled[codes == code][: max(RARE_ROWS // len(classes), 1)] for code in classes]
    return np.unique(np.concatenate([shuffled[:SAMPLE], *of_each]))


def _as_answers(target: Array, regression: bool) -> Floats:
    """(n, c): a column of numbers, or a yes-or-no for each class, with mean 0 and total variance 1."""
    column = target[:, np.newaxis]
    # Untamed, a few very large numbers would decide the whole space.
    answers = standard_ruler(column).apply(column) if regression else column == np.unique(target)
    centred = answers - answers.mean(axis=0)
    return centred / (np.sqrt(centred.var(axis=0).sum()) or 1)


def _with_best_vote(model: Model, others: Neighbors) -> Model:
    ks = np.unique(np.minimum(KS, model.k))
    errors = np.array([_errors(model, others, ks, weights) for weights in WEIGHTS])
    place = np.argmax(errors.min(axis=0) <= AS_GOOD * errors.min())
    return replace(model, k=int(ks[place]), weights=WEIGHTS[errors[:, place].argmin()])


def _errors(model: Model, others: Neighbors, ks: Ints, weights: float) -> Floats:
    """The squared error at each k. For classes that is the Brier score."""
    votes, target = vote_shares(others.distances, weights), model.target
    if model.boosts is None:
        return ((means_by_k(others, target, votes, ks) - target[:, np.newaxis]) ** 2).sum(axis=0)
    return brier(*tally_by_k(others.indices, target, votes, ks), target).sum(axis=0)


def _slopes(model: Model, others: Neighbors) -> Floats:
    """How a row's number differs from its neighbours' mean, as its coordinates differ from theirs."""
    both, shares = np.column_stack([model.points, model.target]), vote_shares(others.distances, model.weights)
    means = sum(
        share[:, np.newaxis] * both[rows] for share, rows in zip(shares.T, others.indices.T, strict=True)
    )
    differences = both - means
    return ridge(differences[:, :-1], differences[:, -1:])[:, 0]
