"""Pixels as one 32-bit code each, a strip at a time, so that a large picture is never copied whole."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from algos.fast.arrays import Ints, Pixels, read_only
from algos.fast.kernels import inlined, kernel
from algos.fast.pool import blocks, run_all

# Red in the lowest byte, then green, blue and alpha. Every fully transparent pixel is 0.
Codes: TypeAlias = NDArray[np.uint32]

OPAQUE = 0xFF000000
STRIP_PIXELS = 32_768
SLOTS = 2**16  # One for each value of `slot_of`.
# For each number of channels, the bytes of a code that hold them.
CHANNELS = {1: [0], 2: [0, 3], 3: [0, 1, 2], 4: [0, 1, 2, 3]}


def strips(pixels: Pixels) -> list[slice]:
    """Runs of rows, small enough to stay in the processor's cache."""
    return blocks(len(pixels), max(1, STRIP_PIXELS // pixels.shape[1]))


def pack(pixels: Pixels) -> Codes:
    """The codes of (…, channels) pixels, as one flat list."""
    if pixels.shape[-1] < 3:
        pixels = pixels[..., [0, 0, 0, 1][: pixels.shape[-1] + 2]]
    flat = read_only(pixels).reshape(-1)
    codes = np.empty(flat.size // pixels.shape[-1], np.uint32)
    _pack(flat, codes)
    return codes


def unpack(codes: Codes, channels: int) -> Pixels:
    """(n, channels) colours of (n,) codes."""
    return codes.astype("<u4", copy=False).view(np.uint8).reshape(-1, 4).take(CHANNELS[channels], axis=1)


def distinct_colors(colors: Pixels, channels: int) -> Pixels:
    """Each of the (n, 4) colours once, with so many channels. All that are fully transparent are one."""
    return unpack(np.unique(pack(colors)), channels)


def count_distinct(picture: Pixels) -> int:
    """How many different colours a picture has. All fully transparent pixels count as one."""
    seen, others = np.zeros(2**24, bool), []
    for rows in strips(picture):
        codes = pack(picture[rows])
        opaque = codes >= OPAQUE
        seen[(codes[opaque] - OPAQUE).astype(np.intp)] = True
        others.append(_distinct(codes[~opaque]))
    rest = np.concatenate(others)
    others.clear()
    return int(np.count_nonzero(seen)) + len(_distinct(rest))


def mean_squared_error(before: Pixels, after: Pixels) -> float:
    """Of a channel, over the pixels that show."""
    return _mean_error(before, lambda rows: pack(after[rows]))


def counts_and_error(picture: Pixels, palette: Pixels, indices: Pixels) -> tuple[Ints, float]:
    """How many of the (h, w) `indices` name each entry, and their `mean_squared_error` from the picture."""
    entries, counts = pack(palette), []

    def paint(rows: slice) -> Codes:
        codes, own = np.empty(indices[rows].size, np.uint32), np.zeros(len(palette), np.int64)
        _look_up(indices[rows].ravel(), entries, codes, own)
        counts.append(own)
        return codes

    error = _mean_error(picture, paint)
    return np.sum(counts, axis=0), error


def _mean_error(picture: Pixels, others: Callable[[slice], Codes]) -> float:
    def compare(rows: slice) -> tuple[int, int]:
        return _compare(pack(picture[rows]), others(rows))

    error, visible = np.sum(run_all(compare, strips(picture), cost=4 * picture.size), axis=0)
    return float(error / (3 * max(visible, 1)))


@kernel()
def _look_up(indices: Pixels, entries: Codes, codes: Codes, counts: Ints) -> None:
    for i in range(len(indices)):
        codes[i] = entries[indices[i]]
        counts[indices[i]] += 1


@inlined
def slot_of(key: int) -> np.uint16:
    """A place in a hash table of size SLOTS. Similar colours land far apart."""
    return np.uint16(int(key) * 0x1E3779B97F4A7C15 >> 40 & 0xFFFF)


def _distinct(codes: Codes) -> Codes:
    """As `np.unique`, in a fraction of its time and memory, as it sorts `codes` in place."""
    codes.sort()
    first = np.ones(len(codes), bool)
    first[1:] = codes[1:] != codes[:-1]
    return codes[first]


@kernel()
def _compare(before: Codes, after: Codes) -> tuple[int, int]:
    """The sum of squared errors, and the number of pixels that show. A hidden pixel has only an alpha."""
    error = visible = 0
    for i in range(len(before)):
        old, new = np.int64(before[i]), np.int64(after[i] if before[i] else after[i] & OPAQUE)
        visible += old != 0
        for channel in range(4):
            gap = (old >> 8 * channel & 255) - (new >> 8 * channel & 255)
            error += int(gap * gap)
    return error, visible


@inlined
def _code(values: Pixels, at: int, alpha: int) -> np.int64:
    return np.int64(values[at]) | np.int64(values[at + 1]) << 8 | np.int64(values[at + 2]) << 16 | alpha << 24


@kernel()
def _pack(values: Pixels, codes: Codes) -> None:
    """Fill `codes` (n,) from the 3n or 4n bytes of RGB or RGBA pixels."""
    if len(values) == 3 * len(codes):
        for i in range(len(codes)):
            codes[i] = _code(values, 3 * i, 255)
    else:
        for i in range(len(codes)):
            alpha = np.int64(values[4 * i + 3])
            codes[i] = _code(values, 4 * i, alpha) if alpha else 0
