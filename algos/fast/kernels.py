"""How kernels are compiled.

A kernel allocates nothing: its caller lends it arrays to work in. So it can do without Numba's
reference counting, which is slow to run and slow to compile. The busiest loops index with np.uint64,
since Numba tests any other index, in case it counts from the end.
"""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

import numba
import numpy as np

from algos.fast.arrays import Array


@cache
def _digest_of_sources() -> str:
    """Numba dates a cached kernel by its own file alone, though it holds code from others in this folder."""
    sources = sorted(file.read_bytes() for file in files("algos.fast").iterdir() if file.name.endswith(".py"))
    return sha256(b"".join(sources)).hexdigest()


def kernel(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Compile a function with Numba. It releases the GIL, so visitors compute side by side."""
    options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}

    def compile_(function: Callable[..., Any]) -> Any:
        try:
            compiled: Any = numba.njit(cache=True, **options)(function)
        except RuntimeError:  # No folder is writeable, so compile at each start.
            return numba.njit(**options)(function)
        if compiled is not function:  # With NUMBA_DISABLE_JIT=1, it stays a plain function.
            compiled._cache._cache_file._source_stamp = _digest_of_sources()
        return compiled

    return compile_


# For a part of other kernels. It is pasted into them, so it costs neither a call nor a compile.
# A part that is pasted many times, or has options of its own, takes `forceinline=True` instead.
inlined = kernel(inline="always")


def aligned(rows: int, width: int, dtype: type = np.float64) -> Array:
    """An unfilled array that starts on a 64-byte cache line, which doubles the speed of vectors."""
    room: Array = np.empty(rows * width + 64, dtype)
    skip = -room.ctypes.data % 64 // room.itemsize
    return room[skip : skip + rows * width].reshape(rows, width)
