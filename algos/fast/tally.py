"""Adding up the neighbours' votes."""

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.fast.kernels import kernel


@kernel()
def _add_up(rows: Ints, codes: Ints, weights: Floats, ks: Ints, totals: Floats, ranks: Ints) -> None:
    for query in range(len(rows)):
        counted = 0
        for column, k in enumerate(ks):
            for code in range(len(totals)):
                totals[code, query, column] = totals[code, query, column - 1] if column else 0.0
            for rank in range(counted, k):
                code = np.uint64(codes[np.uint64(rows[query, rank])])
                totals[code, query, column] += weights[query, rank]
                ranks[code, query] = min(ranks[code, query], rank)
            counted = k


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
    _add_up(*map(_fixed, (rows, codes, weights, ks)), totals, ranks)
    return totals.transpose(1, 2, 0), ranks.T[:, np.newaxis]


def _fixed(values: Floats | Ints) -> Floats | Ints:
    """One array type, however the values were made, so that the kernel is compiled once."""
    view = np.ascontiguousarray(values).view()
    view.flags.writeable = False
    return view
