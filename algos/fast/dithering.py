"""Floyd–Steinberg dithering: what a pixel misses by is passed on to the pixels after it."""

from collections.abc import Callable

import numpy as np

from algos.fast.arrays import Array, Pixels
from algos.fast.kernels import inlined, kernel
from algos.fast.lanes import SINGLES, as_bits, filled, load, lowest, lowest_bit, smaller, where
from algos.fast.pixels import pack, strips, unpack
from algos.fast.pool import blocks, run_all

BAND = 128  # Rows that one thread takes at a time.
RUN_UP = 12  # A band starts this many rows early, so that errors have built up and no seam shows.
KIND_GAP = 100  # Farther than any two colours are apart, so hidden and opaque pixels stay so.
# The rows of `targets` after an entry's place. The first three hold its opacity: as it is, with the hidden
# entry set apart, and with opaque ones set apart too.
OPACITY, SHOWN, KIND, NUMBER = 3, 4, 5, 6


def dithered_entries(
    picture: Pixels, palette: Pixels, place: Callable[[Pixels], Array], strength: float
) -> Pixels:
    """(h, w) entries of the palette, whose blend in any small area is near the picture's colour there.

    `place` turns (n, 3) colours into 32-bit points, and `strength` is the share of an error passed on.
    """
    height, width, _ = picture.shape
    indices, numbers = np.empty((height, width), np.uint8), np.arange(len(palette), dtype=np.float32)
    places, opacities = _points(palette, place)
    shown = np.where(opacities == 0, -KIND_GAP, opacities)
    entries = np.column_stack([places, opacities, shown, np.where(shown == 1, 1 + KIND_GAP, shown), numbers])
    # Copies of the last entry fill the lanes. Of equally near entries the first wins, so they never do.
    targets = np.pad(entries, [(0, -len(entries) % SINGLES), (0, 0)], "edge").T.copy()

    def dither(band: slice) -> None:
        start = max(band.start - RUN_UP, 0)
        part, chosen = picture[start : band.stop], np.empty((band.stop - start, width), np.uint8)
        errors = np.zeros((2, width + 2, 4), np.float32)
        for rows in strips(part):
            points, opacities = _points(part[rows], place)
            _diffuse(points, opacities, targets, np.float32(strength / 16), errors, chosen[rows], rows.start)
        indices[band] = chosen[band.start - start :]

    run_all(dither, blocks(height, BAND), cost=50 * indices.size)
    return indices


def _points(pixels: Pixels, place: Callable[[Pixels], Array]) -> tuple[Array, Array]:
    """Each pixel's place (n, 3), which counts for less the fainter it is, and its opacity (n,)."""
    codes = pack(pixels)
    opacities = (codes >> 24).astype(np.float32) / 255
    if pixels.shape[-1] == 3:
        return place(pixels.reshape(-1, 3)), opacities
    return place(unpack(codes, 3)) * opacities[:, np.newaxis], opacities


@kernel(fastmath={"contract"})
def _diffuse(
    points: Array,
    opacities: Array,
    targets: Array,
    sixteenth: float,
    errors: Array,
    chosen: Pixels,
    first: int,
) -> None:
    """Fill `chosen` (h, w), the rows from `first` on. `errors` holds what is owed to a row and the next."""
    height, width = chosen.shape
    for y in range(height):
        owed, below = errors[(first + y) % 2], errors[1 - (first + y) % 2]
        below[:] = 0
        for x in range(width):
            point, alpha, debt = points[y * width + x], opacities[y * width + x], owed[x + 1]
            a, b, c = point[0] + debt[0], point[1] + debt[1], point[2] + debt[2]
            # A soft edge mixes entries of any kind, so that it fades out. Only its faint half gets holes.
            row, soft = KIND, alpha + np.float32(KIND_GAP if alpha else -KIND_GAP)
            if 0 < alpha < 1:
                row, soft = OPACITY if alpha < 0.5 else SHOWN, alpha + debt[3]
            entry = chosen[y, x] = _nearest_entry(targets, row, a, b, c, soft)
            if alpha > 0:  # A hidden pixel has no colour to miss.
                for axis, value in enumerate((a, b, c)):
                    _pass_on((value - targets[axis, np.uint64(entry)]) * sixteenth, owed, below, x, axis)
            if row != KIND:
                _pass_on((soft - targets[OPACITY, np.uint64(entry)]) * sixteenth, owed, below, x, OPACITY)


@inlined
def _pass_on(miss: float, owed: Array, below: Array, x: int, axis: int) -> None:
    owed[x + 2, axis] += np.float32(7) * miss
    below[x, axis] += np.float32(3) * miss
    below[x + 1, axis] += np.float32(5) * miss
    below[x + 2, axis] += miss


@inlined
def _nearest_entry(targets: Array, row: int, a: float, b: float, c: float, alpha: float) -> int:
    """Each lane keeps its own best, and the lanes are compared once, at the end."""
    least = _squares(targets, row, 0, a, b, c, alpha)
    if targets.shape[1] == SINGLES:
        return lowest_bit(as_bits(least <= lowest(least)))
    entries = load(targets[NUMBER])
    for start in range(SINGLES, targets.shape[1], SINGLES):
        squares = _squares(targets, row, start, a, b, c, alpha)
        entries = where(squares < least, load(targets[NUMBER, start:]), entries)
        least = smaller(squares, least)
    return int(lowest(where(filled(lowest(least)) < least, np.inf, entries)))


@kernel(forceinline=True)
def _squares(targets: Array, row: int, start: int, a: float, b: float, c: float, alpha: float) -> Array:
    da, db = load(targets[0, start:]) - a, load(targets[1, start:]) - b
    dc, do = load(targets[2, start:]) - c, load(targets[row, start:]) - alpha
    return (do * do + da * da) + (db * db + dc * dc)
