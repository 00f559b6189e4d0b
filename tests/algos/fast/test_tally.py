"""The kernel checks no index, so its caller must."""

import numpy as np
import pytest

from algos.fast.tally import tally_by_k


@pytest.mark.parametrize(
    ("rows", "codes", "k"),
    [([[0, 1]], [0, -1], 2), ([[0, 2]], [0, 1], 2), ([[0, 1]], [0, 1], 3)],
    ids=["a row without a class", "a row that is not there", "too few neighbours"],
)
def test_a_vote_that_cannot_be_counted_is_refused(rows, codes, k):
    with pytest.raises(IndexError, match="class"):
        tally_by_k(np.array(rows), np.array(codes), np.ones((1, 2)), np.array([k]))
