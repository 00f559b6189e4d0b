"""Adding up the neighbours' votes."""

from functools import partial

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.fast.kernels import kernel
from algos.fast.pool import blocks, run_all


def tally(rows: Ints, codes: Ints, weights: Floats) -> tuple[Floats, Ints]:
    """Each class's total weight and the rank of its nearest member, both (n_queries, n_classes).

    `rows` and `weights` are (n_queries, k), and `codes` gives each row's class, from 0.
    """
    totals, ranks = tally_by_k(rows, codes, weights, np.array([rows.shape[1]]))
    return totals[:, 0], ranks[:, 0]


def tally_by_k(rows: Ints, codes: Ints, weights: Floats, ks: Ints) -> tuple[Floats, Ints]:
    """`tally` for rising ks. Totals are (n_queries, n_ks, n_classes), ranks (n_queries, 1, n_classes)."""
    n_classes, (n_queries, most) = codes.max() + 1, rows.shape
    # Stored class by class, since NumPy is slow to compare along a short run of memory.
    totals, ranks = np.empty((n_classes, n_queries, len(ks))), np.full((n_classes, n_queries), most)
    weights = weights if weights.strides[0] else weights[:1]  # One row may stand for all.
    add_up = partial(_add_up, *map(_fixed, (rows, codes, weights, ks)), totals, ranks)
    run_all(lambda run: add_up(run.start, run.stop), blocks(n_queries, 8192), cost=4 * rows.size)
    return totals.transpose(1, 2, 0), ranks.T[:, np.newaxis]


@kernel()
def _add_up(
    rows: Ints, codes: Ints, weights: Floats, ks: Ints, totals: Floats, ranks: Ints, first: int, stop: int
) -> None:
    for query in range(np.uint64(first), np.uint64(stop)):
        weight, counted = weights[query if len(weights) > 1 else np.uint64(0)], 0
        for column in range(len(ks)):
            for each in range(len(totals)):
                totals[each, query, column] = totals[each, query, column - 1] if column else 0.0
            for rank in range(np.uint64(counted), np.uint64(ks[column])):
                totals[np.uint64(codes[np.uint64(rows[query, rank])]), query, column] += weight[rank]
            counted = ks[column]
        for rank in range(counted - 1, -1, -1):  # The nearest member writes last.
            ranks[np.uint64(codes[np.uint64(rows[query, np.uint64(rank)])]), query] = rank


def _fixed(values: Array) -> Array:
    """One array type, however the values were made, so that the kernel is compiled once."""
    view = np.ascontiguousarray(values).view()
    view.flags.writeable = False
    return view
