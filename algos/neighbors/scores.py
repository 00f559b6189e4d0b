"""How good predictions are."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError, as_count
from algos.fast.arrays import Ints
from algos.targets import as_classes, as_labels, as_targets


def accuracy(truth: ArrayLike, predicted: ArrayLike) -> float:
    """The share of labels that are right."""
    truth = as_labels(truth, name="truth")
    return float(np.mean(truth == as_labels(predicted, len(truth), "predicted")))


def rmse(truth: ArrayLike, predicted: ArrayLike) -> float:
    """The root of the mean squared error."""
    truth = as_targets(truth, name="truth")
    return float(np.sqrt(np.mean((truth - as_targets(predicted, len(truth), "predicted")) ** 2)))


def confusion(truth: ArrayLike, predicted: ArrayLike, n_classes: int) -> Ints:
    """Counts, shape (n_classes, n_classes), with a row for each true class code."""
    n = as_count(n_classes, "n_classes")
    truth = as_targets(truth, name="truth")
    pairs = np.stack([truth, as_targets(predicted, len(truth), "predicted")])
    if len(strays := pairs[~np.isin(pairs, np.arange(n))]):
        raise InputError(f"Class codes must be whole numbers from 0 to {n - 1}, but one is {strays[0]:g}.")
    return np.bincount((pairs[0] * n + pairs[1]).astype(np.int64), minlength=n * n).reshape(n, n)


def baseline(train_target: ArrayLike, test_target: ArrayLike, *, regression: bool) -> tuple[Any, float]:
    """The best guess that ignores the features, and its RMSE or accuracy on the test rows.

    The guess is the training rows' mean, or their commonest class: of several, the one seen first.
    """
    if regression:
        mean, truth = float(as_targets(train_target).mean()), as_targets(test_target)
        return mean, rmse(truth, np.full(len(truth), mean))
    (classes, codes), labels = as_classes(train_target), as_labels(test_target)
    guess = classes.item(codes[np.bincount(codes)[codes].argmax()])
    return guess, accuracy(labels, np.full(len(labels), guess))
