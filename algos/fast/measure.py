"""The distance between two points, as kernels take it. Here p = 0 stands for Hamming's distance."""

import math

import numpy as np

from algos.fast.arrays import Floats
from algos.fast.kernels import kernel

# Squares smaller than this may have lost digits to underflow.
TINY = 1e-290


@kernel(forceinline=True, fastmath={"reassoc"})  # Free to add in any order, the compiler uses vectors.
def measure(a: Floats, b: Floats, p: float) -> float:
    """The distance between two points of shape (d,)."""
    total = 0.0
    if p == 0 or p == 1:
        for axis in range(len(a)):
            gap = abs(a[axis] - b[axis])
            total += gap if p else gap != 0
        return total
    if p == 2:
        for axis in range(len(a)):
            total += (a[axis] - b[axis]) ** 2
    return math.sqrt(total) if total > TINY else _by_largest_gap(a, b, p)


@kernel(fastmath={"reassoc"})
def _by_largest_gap(a: Floats, b: Floats, p: float) -> float:
    bits = np.int64(0)  # Gaps are in the order of their bits, and a maximum of integers can use vectors.
    for axis in range(len(a)):
        bits = max(bits, np.float64(abs(a[axis] - b[axis])).view(np.int64))
    largest = float(np.int64(bits).view(np.float64))
    if p == math.inf or largest == 0:
        return largest
    # As shares of the largest gap, the powers can neither overflow nor all vanish.
    total = 0.0
    for axis in range(len(a)):
        share = abs(a[axis] - b[axis]) / largest
        if share == 1 or p == 3:  # A general power costs as much as fifty multiplications.
            total += share * share * share
        else:
            total += share**p
    return largest * total ** (1 / p)
