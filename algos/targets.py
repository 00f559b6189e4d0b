"""Checks on what is to be predicted: class labels, or numbers."""

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError, as_numbers
from algos.fast.arrays import Array, Floats, Ints


def _check_length(values: Array, name: str, n: int | None) -> None:
    if values.ndim != 1 or not len(values) or n not in (None, len(values)):
        wanted = "at least one value" if n is None else f"one value for each of the {n} rows"
        raise InputError(f"{name} must be a flat list with {wanted}, but the shape is {values.shape}.")


def as_targets(values: ArrayLike, n: int | None = None, name: str = "targets") -> Floats:
    """Numbers of shape (n,)."""
    targets = as_numbers(values, name)
    _check_length(targets, name, n)
    return targets


def as_classes(values: ArrayLike, n: int | None = None, name: str = "labels") -> tuple[Array, Ints]:
    """The distinct labels, sorted, and each row's position among them, shape (n,)."""
    try:
        labels = np.asarray(values)
        # Beside text, NumPy turns a NaN into the word "nan", so look for gaps in what was given.
        given = values if isinstance(values, np.ndarray) else np.asarray(values, object)
        gaps = np.flatnonzero(given != given)
        classes, codes = np.unique(labels, return_inverse=True)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be all text or all numbers, with none missing ({error}).") from error
    _check_length(labels, name, n)
    if len(gaps):
        raise InputError(f"{name} has no value in row {gaps[0]}. Leave that row out or fill it in.")
    return classes, codes.astype(np.int64, copy=False)


def as_labels(values: ArrayLike, n: int | None = None, name: str = "labels") -> Array:
    """Labels of shape (n,)."""
    classes, codes = as_classes(values, n, name)
    return classes[codes]


def as_target(values: ArrayLike, n: int | None, *, regression: bool) -> Array:
    return as_targets(values, n) if regression else as_labels(values, n)
