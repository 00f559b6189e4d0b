"""Aids for kernels that allocate nothing, and so can skip Numba's costly reference counting.

Their busiest loops index with np.uint64: Numba tests any other index, in case it counts from the end.
"""

from algos.runtime import kernel

lean = kernel(_nrt=False)
# For a part of other kernels. It is pasted into them, so it costs neither a call nor a compile.
inlined = kernel(inline="always")


@inlined
def rewrite(value: float) -> float:
    """`value` itself, which must not be negative, in a form that the compiler always stores.

    Otherwise it stores only those entries of a vector that change, which is slow on many processors.
    """
    return abs(value)
