"""Choosing k on a single split, which is mostly luck."""

from dataclasses import dataclass

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.neighbors.holdout import Recipe, hold_out
from algos.neighbors.scores import scores_by_k
from algos.record import Record
from algos.splits import Split, split_in_three
from algos.validation import best_ks


@dataclass(frozen=True, eq=False)
class Draw(Record):
    scores: Floats  # (n_ks,): on the validation rows
    best: Ints  # the ks that tie for the best of those scores, in rising order
    test: float  # the score of the first of them on the test rows


def draw(values: Floats, target: Array, ks: Ints, seed: int, recipe: Recipe) -> Draw:
    """Train on 60% of the rows, choose k on 20%, and test it on the rest."""
    train, validation, test = split_in_three(len(values), seed, None if recipe.regression else target)

    def score(rows: Ints, ks: Ints) -> Floats:
        return scores_by_k(hold_out(values, target, Split(train, rows), recipe), ks)[0]

    scores = score(validation, ks)
    best = best_ks(ks, scores, lower_is_better=recipe.regression)
    return Draw(scores, best, float(score(test, np.array(best[:1]))[0]))
