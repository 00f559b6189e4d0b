"""Pictures as arrays, how near two of them are, and a space in which distance follows the eye."""

import math

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError
from algos.fast.arrays import Array, Pixels
from algos.fast.pixels import count_distinct, mean_squared_error

# The light that each of the 256 levels of sRGB stands for.
_LEVELS = np.arange(256) / 255
LIGHT = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4).astype(np.float32)
# B. Ottosson's Oklab: from light to the eye's three kinds of cone, and from those to lightness and two hues.
TO_CONES = np.array(
    [
        [0.41222147, 0.53633254, 0.05144599],
        [0.21190350, 0.68069955, 0.10739696],
        [0.08830246, 0.28171884, 0.62997870],
    ],
    np.float32,
).T
TO_OKLAB = np.array(
    [
        [0.21045426, 0.79361779, -0.00407205],
        [1.97799850, -2.42859221, 0.45059371],
        [0.02590404, 0.78277177, -0.80867577],
    ],
    np.float32,
).T


def as_pixels(values: ArrayLike, name: str = "pixels") -> Pixels:
    """A picture of shape (h, w, channels): grey, grey and alpha, RGB or RGBA."""
    try:
        pixels = np.asarray(values)
    except ValueError as error:
        raise InputError(f"{name} must have rows of equal length ({error}).") from error
    if pixels.ndim not in (2, 3) or pixels.size == 0 or np.atleast_3d(pixels).shape[2] > 4:
        raise InputError(
            f"{name} must have the shape (height, width) or (height, width, 1 to 4 channels), "
            f"with at least one pixel, but the shape is {pixels.shape}."
        )
    if pixels.dtype.kind not in "iu":
        raise InputError(
            f"{name} must be whole numbers from 0 to 255, but are {pixels.dtype}. Convert to uint8."
        )
    if pixels.dtype != np.uint8 and not 0 <= pixels.min() <= pixels.max() <= 255:
        raise InputError(f"{name} must be from 0 to 255, but run from {pixels.min()} to {pixels.max()}.")
    return np.atleast_3d(pixels).astype(np.uint8, copy=False)


def count_colors(pixels: ArrayLike) -> int:
    """How many different colours a picture has. All fully transparent pixels count as one."""
    return count_distinct(as_pixels(pixels))


def psnr(original: ArrayLike, result: ArrayLike) -> float:
    """The peak signal-to-noise ratio in dB, over the pixels that show; infinite if they are equal."""
    before, after = as_pixels(original, "original"), as_pixels(result, "result")
    if before.shape[:2] != after.shape[:2]:
        raise InputError(
            f"The pictures must be the same size, but are {before.shape[:2]} and {after.shape[:2]}."
        )
    return decibels(mean_squared_error(before, after))


def decibels(squared_error: float) -> float:
    return 10 * math.log10(255**2 / squared_error) if squared_error else math.inf


def to_oklab(colors: Pixels) -> Array:
    """(n, 3) sRGB colours as points, whose first coordinate runs from 0 for black to 1 for white."""
    cones = LIGHT.take(colors) @ TO_CONES + 1e-30  # Black has no logarithm.
    return np.exp(np.log(cones) / 3) @ TO_OKLAB  # Cube roots, in a third of np.cbrt's time.


def from_oklab(points: Array) -> Array:
    """(n, 3) sRGB levels from 0 to 255. A colour that no screen can show is clipped."""
    light = (points @ np.linalg.inv(TO_OKLAB)) ** 3 @ np.linalg.inv(TO_CONES)
    return np.interp(light, LIGHT, np.arange(256))
