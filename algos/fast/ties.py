"""The one rule for ties: values that agree to about 10 significant digits are equal, as they are by hand.

Of equal rows, the earlier wins.
"""

import numpy as np
from numpy.typing import ArrayLike

from algos.fast.arrays import Array

TIE = 1e-10


def at_most(values: ArrayLike, mark: ArrayLike) -> Array:
    """Whether each value is below the mark, or ties with it."""
    return np.less_equal(values, np.add(mark, TIE * np.abs(mark)))


def at_least(values: ArrayLike, mark: ArrayLike) -> Array:
    """Whether each value is above the mark, or ties with it."""
    return np.greater_equal(values, np.subtract(mark, TIE * np.abs(mark)))


def tied(values: ArrayLike, mark: ArrayLike) -> Array:
    """Whether each value ties with the mark."""
    return at_most(values, mark) & at_least(values, mark)
