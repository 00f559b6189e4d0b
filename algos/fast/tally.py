"""Adding up the neighbours' votes."""

import numpy as np

from algos.fast.arrays import Array, Floats, Ints, read_only
from algos.fast.kernels import kernel
from algos.fast.pool import blocks, run_all

# For one query: the weight of each class, whether it is yet to be met, and the classes as they are met.
Room = tuple[Floats, Ints, Array]


def tally(rows: Ints, codes: Ints, weights: Floats) -> tuple[Ints, Floats]:
    """The classes among each query's neighbours, by their nearest members, and the weight that each got.

    `rows` and `weights` are (n_queries, k), and `codes` gives each row's class, from 0. Both results are
    (n_queries, m). Where a query has fewer than m classes, the rest are class 0 with no weight.
    """
    classes, totals = tally_by_k(rows, codes, weights, np.array([rows.shape[1]]))
    return classes, totals[:, 0]


def tally_by_k(rows: Ints, codes: Ints, weights: Floats, ks: Ints) -> tuple[Ints, Floats]:
    """`tally` for each of some rising ks. The totals are (n_queries, n_ks, m)."""
    if codes.min() < 0 or ks[-1] > rows.shape[1]:  # A kernel checks no index.
        raise IndexError(f"The first {ks[-1]} neighbours of each query need a class.")
    n, n_classes = len(rows), codes.max() + 1
    # Stored place by place, since NumPy is slow to compare along a short run of memory.
    classes = np.zeros((min(n_classes, ks[-1]), n), np.int64)
    totals = np.zeros((*classes.shape, len(ks)))
    given = [read_only(each) for each in (rows, codes, weights if weights.strides[0] else weights[:1], ks)]

    def add_up(run: slice) -> int:
        if rows[run].max() >= len(codes):
            raise IndexError(f"Row {rows[run].max()} is a neighbour, but has no class.")
        room = np.zeros(n_classes), np.ones(n_classes, np.int64), np.empty(n_classes + 1, np.uint64)
        return _add_up(*given, room, classes, totals, run.start, run.stop)

    m = max(run_all(add_up, blocks(n, 8192), cost=4 * rows.size))
    return classes[:m].T, totals[:m].transpose(1, 2, 0)


@kernel()
def _add_up(
    rows: Ints,
    codes: Ints,
    weights: Floats,
    ks: Ints,
    room: Room,
    classes: Ints,
    totals: Floats,
    first: int,
    stop: int,
) -> int:
    """Gives the most classes that a query has. One row of `weights` may stand for all."""
    (sums, is_new, met), most = room, 0
    for query in range(np.uint64(first), np.uint64(stop)):
        voters, weight = rows[query], weights[query if len(weights) > 1 else np.uint64(0)]
        counted = seen = 0
        for column in range(len(ks)):
            for rank in range(np.uint64(counted), np.uint64(ks[column])):
                code = met[np.uint64(seen)] = np.uint64(codes[np.uint64(voters[rank])])
                seen, is_new[code], sums[code] = seen + is_new[code], 0, sums[code] + weight[rank]
            for place in range(seen):
                totals[place, query, column] = sums[met[place]]
            counted = ks[column]
        for place in range(seen):
            classes[place, query], sums[met[place]], is_new[met[place]] = met[place], 0, 1
        most = max(most, seen)
    return most
