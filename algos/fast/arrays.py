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
