"""The kinds of array that `algos` takes and gives."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Singles: TypeAlias = NDArray[np.float32]
Ints: TypeAlias = NDArray[np.int64]
Labels: TypeAlias = NDArray[np.int32]  # Half the size of Ints, and so quicker to copy and compare.
Pixels: TypeAlias = NDArray[np.uint8]
Array: TypeAlias = NDArray[Any]


def writeable(values: Floats) -> Floats:
    """The array type that most kernels are compiled for. Any other is copied."""
    return np.require(values, float, ["C_CONTIGUOUS", "WRITEABLE"])


def read_only(values: Array) -> Array:
    """The type for kernels that must never cost a copy of a large array."""
    view = np.ascontiguousarray(values).view()
    view.flags.writeable = False
    return view
