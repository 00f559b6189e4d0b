"""Pixels as one 32-bit code each, a strip at a time, so that a large picture is never copied whole."""

import math
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from algos.checks import InputError
from algos.fast.arrays import Pixels
from algos.fast.kernels import inlined, kernel
from algos.fast.pool import blocks

# Red in the lowest byte, then green, blue and alpha. Every fully transparent pixel is 0.
Codes: TypeAlias = NDArray[np.uint32]

OPAQUE = 0xFF000000
STRIP_PIXELS = 32_768
SLOTS = 2**16  # One for each value of `slot_of`.
# For each number of channels, the bytes of a code that hold them.
CHANNELS = {1: [0], 2: [0, 3], 3: [0, 1, 2], 4: [0, 1, 2, 3]}


def as_pixels(values: ArrayLike, name: str = "pixels") -> Pixels:
    """A picture of shape (h, w, channels): grey, grey and alpha, RGB or RGBA."""
    try:
        pixels = np.asarray(values)
    except ValueError as error:
        raise InputError(f"{name} must have rows of equal length ({error}).") from error
    if pixels.ndim not in (2, 3) or pixels.size == 0 or np.atleast_3d(pixels).shape[2] not in CHANNELS:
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


def strips(pixels: Pixels) -> list[slice]:
    """Runs of rows, small enough to stay in the processor's cache."""
    return blocks(len(pixels), max(1, STRIP_PIXELS // pixels.shape[1]))


def pack(pixels: Pixels) -> Codes:
    """(h × w,) codes of (h, w, channels) pixels."""
    if pixels.shape[2] < 3:
        pixels = pixels[..., [0, 0, 0, 1][: pixels.shape[2] + 2]]
    flat = np.ascontiguousarray(pixels).reshape(-1)
    flat.flags.writeable = False  # Pillow's arrays are read-only, and a kernel takes one type.
    codes = np.empty(pixels.shape[0] * pixels.shape[1], np.uint32)
    _pack(flat, codes)
    return codes


def unpack(codes: Codes, channels: int) -> Pixels:
    """(n, channels) colours of (n,) codes."""
    return (codes[:, None] >> 8 * np.array(CHANNELS[channels])).astype(np.uint8)


@inlined
def slot_of(key: int) -> np.uint16:
    """A place in a hash table of size SLOTS. Similar colours land far apart."""
    return np.uint16(key * 0x1E3779B97F4A7C15 >> 40)


def count_colors(pixels: ArrayLike) -> int:
    """How many different colours a picture has. All fully transparent pixels count as one."""
    picture = as_pixels(pixels)
    seen, others = np.zeros(2**24, bool), []
    for rows in strips(picture):
        codes = pack(picture[rows])
        opaque = codes >= OPAQUE
        seen[(codes[opaque] - OPAQUE).astype(np.intp)] = True
        others.append(_distinct(codes[~opaque]))
    rest = np.concatenate(others)
    others.clear()
    return int(np.count_nonzero(seen)) + len(_distinct(rest))


def _distinct(codes: Codes) -> Codes:
    """As `np.unique`, in a fraction of its time and memory, as it sorts `codes` in place."""
    codes.sort()
    first = np.ones(len(codes), bool)
    first[1:] = codes[1:] != codes[:-1]
    return codes[first]


def psnr(original: ArrayLike, result: ArrayLike) -> float:
    """The peak signal-to-noise ratio in dB, over the pixels that show; infinite if they are equal."""
    before, after = as_pixels(original, "original"), as_pixels(result, "result")
    if before.shape[:2] != after.shape[:2]:
        raise InputError(
            f"The pictures must be the same size, but are {before.shape[:2]} and {after.shape[:2]}."
        )
    return decibels([compare(pack(before[rows]), pack(after[rows])) for rows in strips(before)])


def decibels(comparisons: Iterable[tuple[int, int]]) -> float:
    """The PSNR of a picture, from `compare` on each strip."""
    error, visible = map(sum, zip(*comparisons, strict=True))
    return 10 * math.log10(255**2 * 3 * max(visible, 1) / error) if error else math.inf


@kernel()
def compare(before: Codes, after: Codes) -> tuple[int, int]:
    """The sum of squared errors, and the number of pixels that show. A hidden pixel has only an alpha."""
    error = visible = 0
    for i in range(len(before)):
        old, new = before[i], after[i] if before[i] else after[i] & OPAQUE
        visible += old != 0
        for channel in range(4):
            gap = (old >> 8 * channel & 255) - (new >> 8 * channel & 255)
            error += gap * gap
    return error, visible


@kernel()
def _pack(values: Pixels, codes: Codes) -> None:
    """Fill `codes` (n,) from the 3n or 4n bytes of RGB or RGBA pixels."""
    if len(values) == 3 * len(codes):
        for i in range(len(codes)):
            codes[i] = values[3 * i] | values[3 * i + 1] << 8 | values[3 * i + 2] << 16 | OPAQUE
    else:
        for i in range(len(codes)):
            code = values[4 * i] | values[4 * i + 1] << 8 | values[4 * i + 2] << 16 | values[4 * i + 3] << 24
            codes[i] = code if values[4 * i + 3] else 0
