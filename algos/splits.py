"""Seeded choices of rows: a test split, a sample, and folds."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError, as_count, as_seed
from algos.fast.arrays import Array, Ints
from algos.record import Record
from algos.targets import as_classes


@dataclass(frozen=True, eq=False)
class Split(Record):
    """Both parts are sorted, so that the earlier row of a part is the earlier row of the source."""

    train: Ints
    test: Ints
    stratified: bool = False  # each class has the same share of both parts


class FoldLimits(NamedTuple):
    folds: int
    largest_k: int  # the number of rows in the smallest training part
    stratify: bool


def _count_test_rows(n: int, test_share: float) -> int:
    if isinstance(test_share, bool) or not isinstance(test_share, Real) or not 0 <= test_share < 1:
        raise InputError(f"The test share must be at least 0 and below 1, but is {test_share!r}.")
    n_test = math.ceil(float(test_share) * n)
    if n_test >= n:
        raise InputError(
            f"A test share of {test_share:g} leaves none of the {n} rows to train on. "
            "Choose a smaller share or add rows."
        )
    return n_test


def split_rows(n: int, test_share: float, seed: int, labels: ArrayLike | None = None) -> Split:
    """The rows of scikit-learn's `train_test_split`, stratified if the labels allow it."""
    rows, seed = np.arange(as_count(n, "The number of rows")), as_seed(seed)
    n_test = _count_test_rows(len(rows), test_share)
    codes = None if labels is None else as_classes(labels, n)[1]
    if n_test == 0:
        return Split(rows, rows[:0])
    from sklearn.model_selection import train_test_split

    if codes is not None and (np.bincount(codes).min() < 2 or codes.max() >= min(n_test, n - n_test)):
        codes = None  # Each class needs two rows, and each part room for every class.
    train, test = train_test_split(rows, test_size=n_test, random_state=seed, stratify=codes)
    return Split(np.sort(train), np.sort(test), codes is not None)


def unshuffled(split: Split) -> Split:
    """Parts of the same sizes, with the first rows as the test, as textbooks often have it."""
    rows = np.arange(len(split.train) + len(split.test))
    return Split(rows[len(split.test) :], rows[: len(split.test)])


def sample_rows(n: int, most: int, seed: int = 0) -> Ints:
    """At most `most` of the rows 0 to n − 1, in order."""
    n, most, seed = as_count(n, "The number of rows", least=0), as_count(most, "most"), as_seed(seed)
    if n <= most:
        return np.arange(n)
    return np.sort(np.random.default_rng(seed).choice(n, most, replace=False))


def fold_limits(n: int, labels: ArrayLike | None, folds: int) -> FoldLimits:
    """The nearest thing to `folds` stratified folds that n rows allow.

    A small class means fewer folds. A class of one row, or no labels, means plain folds.
    """
    n, folds = as_count(n, "The number of rows to cross-validate", least=2), as_count(folds, "folds", least=2)
    smallest = 0 if labels is None else int(np.bincount(as_classes(labels, n)[1]).min())
    stratify = smallest >= 2
    folds = min(folds, smallest if stratify else n)
    return FoldLimits(folds, n - math.ceil(n / folds), stratify)


def fold_rows(target: Array, folds: int, seed: int, *, stratify: bool) -> list[Split]:
    """scikit-learn's shuffled folds, each as the test rows of a split."""
    folds, seed = as_count(folds, "folds", least=2), as_seed(seed)
    if folds > len(target):
        raise InputError(f"folds must be at most {len(target)}, the number of rows, but is {folds}.")
    if stratify:
        classes, target = as_classes(target)
        sizes = np.bincount(target)
        if sizes.min() < folds:
            raise InputError(
                f"Each class needs a row in each of the {folds} folds, but {classes.item(sizes.argmin())!r} "
                f"has only {sizes.min()}. Use fewer folds, or folds that are not stratified."
            )
    from sklearn.model_selection import KFold, StratifiedKFold

    splitter = (StratifiedKFold if stratify else KFold)(folds, shuffle=True, random_state=seed)
    return [Split(train, test, stratify) for train, test in splitter.split(target, target)]


def lottery_largest_k(n: int) -> int:
    """The number of training rows that `split_in_three` leaves of n."""
    n = as_count(n, "The number of rows to split in three", least=3)
    rest = n - _count_test_rows(n, 0.2)
    return rest - _count_test_rows(rest, 0.25)


def split_in_three(n: int, seed: int, labels: Array | None) -> tuple[Ints, Ints, Ints]:
    """Training, validation and test rows, 60/20/20."""
    outer = split_rows(n, 0.2, seed, labels)
    inner = split_rows(len(outer.train), 0.25, seed, None if labels is None else labels[outer.train])
    return outer.train[inner.train], outer.train[inner.test], outer.test
