"""Readying points for the search for valleys: rounding, copies and fills make clumps that are no groups."""

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.splits import sample_rows

MOST_ROWS = 3000
MOST_FEATURES = 50
LEAST_WHOLE = 0.25
FEWEST_ROWS = 10  # Among fewer distinct rows, no column shows that it was finely measured.


def smooth_sample(points: Floats, seed: int) -> Floats:
    return smooth(points[telling_rows(points, seed)], seed)


def whole_rows(gaps: Array) -> Ints:
    """The rows without any of the (n, d) `gaps`, if they are enough. Gaps that are filled alike clump."""
    whole = np.flatnonzero(~gaps.any(axis=1))
    return whole if len(whole) >= LEAST_WHOLE * len(gaps) else np.arange(len(gaps))


def telling_rows(points: Floats, seed: int) -> Ints:
    """A sample of the rows, less mere copies, which would pass chance clumps off as groups.

    Equal rows are copies if two columns are so finely measured that each nearly tells all other rows
    apart. A pile far higher than the usual one, such as customers who bought nothing, still counts.
    """
    rows = sample_rows(len(points), MOST_ROWS, seed)
    distinct, first, copies = np.unique(points[rows], axis=0, return_index=True, return_counts=True)
    if not FEWEST_ROWS <= len(distinct) < len(rows):
        return rows
    fine = sum(len(np.unique(column)) > 0.9 * len(distinct) for column in distinct.T)
    kept = np.ceil(copies / (4 * np.median(copies))).astype(int)
    return rows[np.repeat(first, kept)] if fine >= 2 else rows


def smooth(points: Floats, seed: int) -> Floats:
    """The points with their rounding undone, and on their leading principal axes if they are very wide."""
    rng = np.random.default_rng(seed)
    spread = np.column_stack([_unround(column, rng) for column in points.T])
    if min(spread.shape) <= MOST_FEATURES or not np.ptp(spread, axis=0).any():
        return spread
    from sklearn.decomposition import PCA

    return np.ascontiguousarray(PCA(MOST_FEATURES, random_state=seed).fit_transform(spread))


def _unround(column: Floats, rng: np.random.Generator) -> Floats:
    """Spread each value that repeats evenly over the step to the nearest other value."""
    values, which, counts = np.unique(column, return_inverse=True, return_counts=True)
    if len(values) == 1:
        return column
    gaps = np.diff(values, prepend=-np.inf, append=np.inf)
    nearest = np.pad(np.minimum(gaps[:-1], gaps[1:]), 1, mode="edge")
    # Rounding leaves steps of like size. A pile far from finely spaced values was not rounded there.
    steps = np.min([nearest[1:-1], 2 * nearest[:-2], 2 * nearest[2:]], axis=0) * (counts > 1)
    return column + steps[which] * rng.uniform(-0.5, 0.5, len(column))
