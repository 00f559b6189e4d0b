"""Adding up the neighbours' votes."""

import numpy as np

from algos.fast.arrays import Floats, Ints, read_only
from algos.fast.kernels import kernel
from algos.fast.pool import blocks, run_all


def tally(rows: Ints, codes: Ints, weights: Floats) -> tuple[Ints, Floats]:
    """The classes among each query's neighbours, by their nearest members, and the weight that each got.

    `rows` and `weights` are (n_queries, k), and `codes` gives each row's class, from 0. Both results are
    (n_queries, m). Where a query has fewer than m classes, the rest are class 0 with no weight.
    """
    classes, totals = tally_by_k(rows, codes, weights, np.array([rows.shape[1]]))
    return classes, totals[:, 0]


def tally_by_k(rows: Ints, codes: Ints, weights: Floats, ks: Ints) -> tuple[Ints, Floats]:
    """`tally` for each of some rising ks. The totals are (n_queries, n_ks, m)."""
    n, n_classes = len(rows), codes.max() + 1
    # Stored place by place, since NumPy is slow to compare along a short run of memory.
    classes = np.zeros((min(n_classes, ks[-1]), n), np.int64)
    totals = np.zeros((*classes.shape, len(ks)))
    given = [read_only(each) for each in (rows, codes, weights if weights.strides[0] else weights[:1], ks)]

    def add_up(run: slice) -> int:
        if rows[run].max() >= len(codes):  # A kernel checks no index.
            raise IndexError(f"Row {rows[run].max()} is a neighbour, but has no class.")
        return _add_up(*given, np.full(n_classes, -1), classes, totals, run.start, run.stop)

    m = max(run_all(add_up, blocks(n, 8192), cost=4 * rows.size))
    return classes[:m].T, totals[:m].transpose(1, 2, 0)


@kernel()
def _add_up(
    rows: Ints,
    codes: Ints,
    weights: Floats,
    ks: Ints,
    places: Ints,
    classes: Ints,
    totals: Floats,
    first: int,
    stop: int,
) -> int:
    """Gives the most classes that a query has. One row of `weights` may stand for all."""
    most = 0
    for query in range(np.uint64(first), np.uint64(stop)):
        weight, counted, seen = weights[query if len(weights) > 1 else np.uint64(0)], 0, 0
        for column in range(len(ks)):
            for place in range(seen):
                totals[place, query, column] = totals[place, query, column - 1]
            for rank in range(np.uint64(counted), np.uint64(ks[column])):
                code = np.uint64(codes[np.uint64(rows[query, rank])])
                if places[code] < 0:
                    places[code], classes[seen, query], seen = seen, code, seen + 1
                totals[np.uint64(places[code]), query, column] += weight[rank]
            counted = ks[column]
        for place in range(seen):
            places[classes[place, query]] = -1
        most = max(most, seen)
    return most
