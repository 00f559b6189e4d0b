"""Rating categories by the answers of their rows, where there are too many to give each an axis."""

from dataclasses import dataclass

import numpy as np

from algos.fast.arrays import Floats
from algos.neighbors.encoding import GAP
from algos.record import Record

DOUBT = 10  # Each category gets this many average rows, so that a rare one is rated as about average.
FOLDS = 5


@dataclass(frozen=True, eq=False)
class Ratings(Record):
    codes: Floats  # rising
    ratings: Floats  # for each, the mean answer of its rows

    def apply(self, column: Floats) -> Floats:
        """A category that training never saw gets 0, the mean of all answers."""
        codes = np.nan_to_num(column, nan=GAP)
        places = np.searchsorted(self.codes, codes).clip(max=len(self.codes) - 1)
        return np.where(self.codes[places] == codes, self.ratings[places], 0)


def rate(column: Floats, answer: Floats) -> Ratings:
    codes, places, sizes = np.unique(np.nan_to_num(column, nan=GAP), return_inverse=True, return_counts=True)
    return Ratings(codes, np.bincount(places, answer) / (sizes + DOUBT))


def rated_by_others(column: Floats, answer: Floats, rng: np.random.Generator) -> Floats:
    """Each row's rating by the other folds. Rated by its own answer, any category would seem to predict."""
    folds, ratings = rng.permutation(len(column)) % FOLDS, np.empty(len(column))
    for fold in np.unique(folds):
        inside = folds == fold
        ratings[inside] = rate(column[~inside], answer[~inside]).apply(column[inside])
    return ratings


def chief_answers(answers: Floats, most: int) -> Floats:
    """(n_chief, n): the answers' principal components. A number, or two classes, have just one."""
    variances, directions = np.linalg.eigh(answers.T @ answers)
    n_chief = int(np.clip((variances > 1e-6).sum(), 1, most))
    return (answers @ directions[:, -n_chief:]).T
