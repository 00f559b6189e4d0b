"""Whether numbers are in range, in one pass where NumPy's minimum and maximum would take two."""

from algos.fast.arrays import Floats, read_only
from algos.fast.kernels import kernel
from algos.fast.pool import blocks, run_all


def all_within(numbers: Floats, bound: float) -> bool:
    """Whether each of a flat array's numbers is within ±bound. NaN is not."""
    runs = blocks(len(numbers), 2**19)
    return all(run_all(lambda run: _all_within(read_only(numbers[run]), bound), runs, cost=len(numbers)))


@kernel()
def _all_within(numbers: Floats, bound: float) -> bool:
    fine = True
    for i in range(len(numbers)):
        fine &= abs(numbers[i]) <= bound
    return fine
