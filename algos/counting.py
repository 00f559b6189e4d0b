"""Two small steps that many algorithms and pages share."""

import numpy as np

from algos.fast.arrays import Array, Ints


def cross_table(a: Ints, b: Ints, shape: tuple[int, int]) -> Ints:
    """Cell (i, j) counts the rows whose code is i in `a`, and j in `b`."""
    table = np.zeros(shape, np.int64)
    np.add.at(table, (a, b), 1)
    return table


def largest(values: Array, most: int) -> Ints:
    """The places of the `most` largest values, in their own order. Of equal ones the earlier counts."""
    return np.sort(np.argsort(-values, kind="stable")[:most])
