"""How kernels are compiled.

A kernel allocates nothing: its caller lends it arrays to work in. So it can do without Numba's
reference counting, which is slow to run and slow to compile. The busiest loops index with np.uint64,
since Numba tests any other index, in case it counts from the end.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray


def kernel(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Compile a function with Numba. It releases the GIL, so visitors compute side by side."""
    options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}

    def compile_(function: Callable[..., Any]) -> Any:
        try:
            return numba.njit(cache=True, **options)(function)
        except RuntimeError:  # No folder is writeable, so compile at each start.
            return numba.njit(**options)(function)

    return compile_


# For a part of other kernels. It is pasted into them, so it costs neither a call nor a compile.
inlined = kernel(inline="always")


@inlined
def rewrite(value: float) -> float:
    """`value` itself, which must not be negative, in a form that the compiler always stores.

    Otherwise it stores only those entries of a vector that change, which is slow on many processors.
    """
    return abs(value)


def aligned(rows: int, width: int) -> NDArray[np.float64]:
    """An unfilled array that starts on a 64-byte cache line, which doubles the speed of vectors."""
    room = np.empty(rows * width + 8)
    skip = -room.ctypes.data % 64 // 8
    return room[skip : skip - 8].reshape(rows, width)
