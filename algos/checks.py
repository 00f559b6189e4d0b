"""Checks on arguments, made once at the entry of each public call."""

from collections.abc import Collection
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from algos.fast.arrays import Floats
from algos.fast.bounds import all_within

# Squares and their sums must stay finite in 64-bit floats.
LARGEST_VALUE = 1e150


class InputError(ValueError):
    """A bad argument or file. The text is fit to show: the rule, the value and what to do."""


def as_numbers(values: ArrayLike, name: str) -> Floats:
    """Finite floats of any shape."""
    try:
        if np.iscomplexobj(values):
            raise TypeError("complex numbers have no order")
        numbers = np.require(values, np.float64, ["C_CONTIGUOUS", "ALIGNED", "ENSUREARRAY"])
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must hold real numbers only, in rows of equal length ({error}).") from error
    if not all_within(numbers.ravel(), LARGEST_VALUE):
        place = tuple(np.argwhere(~(np.abs(np.atleast_1d(numbers)) <= LARGEST_VALUE))[0])
        raise InputError(
            f"{name} must be finite and within ±{LARGEST_VALUE:g}, but row {place[0]} holds "
            f"{np.atleast_1d(numbers)[place]}. Leave that row out or fill it in."
        )
    return numbers


def as_points(values: ArrayLike, name: str = "points", *, width: int | None = None) -> Floats:
    """A table of shape (n, d) with at least one row, and `width` columns if that is given."""
    return check_table(as_numbers(values, name), name, width)


def check_table(points: Floats, name: str, width: int | None) -> Floats:
    if points.ndim != 2 or points.size == 0:
        raise InputError(
            f"{name} must be a table of shape (rows, features) with at least one of each, "
            f"but the shape is {points.shape}."
        )
    if width is not None and points.shape[1] != width:
        raise InputError(f"{name} must have {width} features, as the points do, but has {points.shape[1]}.")
    return points


def as_point(values: ArrayLike, name: str, *, width: int | None = None) -> Floats:
    """One point, of shape (d,)."""
    point = as_numbers(values, name)
    if point.ndim != 1:
        raise InputError(f"{name} must be one point, a flat list of numbers, but the shape is {point.shape}.")
    return check_table(point[np.newaxis], name, width)[0]


def as_count(value: object, name: str, *, least: int = 1) -> int:
    """A whole number, no smaller than `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number, at least {least}, but is {value!r}.")
    return int(value)


def as_k(k: object, most: int, of: str = "training rows") -> int:
    """A number of neighbours, of which there are `most` to be had."""
    count = as_count(k, "k")
    if count > most:
        raise InputError(f"k must be at most {most}, the number of {of}, but is {count}. Choose a smaller k.")
    return count


def as_seed(value: object) -> int:
    """A seed that NumPy and scikit-learn both take."""
    seed = as_count(value, "seed", least=0)
    if seed >= 2**32:
        raise InputError(f"seed must be below {2**32:,}, but is {seed:,}.")
    return seed


def as_power(p: object) -> float:
    """The p of a Minkowski distance."""
    if isinstance(p, bool) or not isinstance(p, Real) or not float(p) >= 1:
        raise InputError(f"p must be a number, at least 1, or math.inf, but is {p!r}.")
    return float(p)


def check_choice(value: object, name: str, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, but is {value!r}.")
