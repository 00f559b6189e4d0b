"""Repeated points. Ties go to the earlier row, so only a point's first k copies can be neighbours."""

import numpy as np

from algos.fast.arrays import Floats, Ints


def count_copies(points: Floats) -> Ints:
    """For each row, how many earlier rows are known to hold the same point. It never counts too many."""
    n, d = points.shape
    fingerprints = np.einsum("ij,j->i", points, np.random.default_rng(0).random(d))
    copies = np.zeros(n, np.int64)
    if not np.diff(np.sort(fingerprints)).all():
        order = np.argsort(fingerprints, kind="stable")
        differs = np.diff(points.take(order, axis=0), axis=0, prepend=np.inf).any(axis=1)
        copies[order] = np.arange(n) - np.maximum.accumulate(np.arange(n) * differs)
    return copies


def rows_worth_searching(copies: Ints, k: int) -> Ints | None:
    """The first k copies of each point, or None if there are too few others to slow a search."""
    surplus = copies >= k
    # A query near a typical row meets about this sum, divided by the number of rows, of such copies.
    return np.flatnonzero(~surplus) if copies[surplus].sum() > len(copies) else None
