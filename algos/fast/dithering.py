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
NUMBER = 4  # The row of `targets` that follows the entries' places and opacities.
KIND_GAP = 100  # Farther than any two colours are apart, so a pixel keeps to its own kind if it can.
# From 0 to 1, but with hidden and opaque colours set apart from translucent ones.
OPACITY = np.r_[-KIND_GAP, np.arange(1, 255) / 255, KIND_GAP].astype(np.float32)


def dithered_entries(
    picture: Pixels, palette: Pixels, place: Callable[[Pixels], Array], strength: float
) -> Pixels:
    """(h, w) entries of the palette, whose blend in any small area is near the picture's colour there.

    `place` turns (n, 3) colours into 32-bit points, and `strength` is the share of an error passed on.
    """
    height, width, _ = picture.shape
    indices, numbers = np.empty((height, width), np.uint8), np.arange(len(palette), dtype=np.float32)
    entries = np.column_stack([*_points(palette, place), numbers])
    # Copies of the last entry fill the lanes. Of equally near entries the first wins, so they never do.
    targets = np.pad(entries, [(0, -len(entries) % SINGLES), (0, 0)], "edge").T.copy()

    def dither(band: slice) -> None:
        start = max(band.start - RUN_UP, 0)
        part, chosen = picture[start : band.stop], np.empty((band.stop - start, width), np.uint8)
        errors = np.zeros((2, width + 2, 3), np.float32)
        for rows in strips(part):
            points, opacities = _points(part[rows], place)
            _diffuse(points, opacities, targets, np.float32(strength / 16), errors, chosen[rows], rows.start)
        indices[band] = chosen[band.start - start :]

    run_all(dither, blocks(height, BAND), cost=50 * indices.size)
    return indices


def _points(pixels: Pixels, place: Callable[[Pixels], Array]) -> tuple[Array, Array]:
    """Each pixel's place (n, 3), and its opacity (n,)."""
    codes = pack(pixels)
    colors = pixels.reshape(-1, 3) if pixels.shape[-1] == 3 else unpack(codes, 3)
    return place(colors), OPACITY.take(codes >> 24)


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
            entry = chosen[y, x] = _nearest_entry(targets, a, b, c, alpha)
            if alpha > 0:  # A hidden pixel has no colour to miss.
                for axis, value in enumerate((a, b, c)):
                    miss = (value - targets[axis, np.uint64(entry)]) * sixteenth
                    owed[x + 2, axis] += np.float32(7) * miss
                    below[x, axis] += np.float32(3) * miss
                    below[x + 1, axis] += np.float32(5) * miss
                    below[x + 2, axis] += miss


@inlined
def _nearest_entry(targets: Array, a: float, b: float, c: float, alpha: float) -> int:
    """Each lane keeps its own best, and the lanes are compared once, at the end."""
    least = _squares(targets, 0, a, b, c, alpha)
    if targets.shape[1] == SINGLES:
        return lowest_bit(as_bits(least <= lowest(least)))
    entries = load(targets[NUMBER])
    for start in range(SINGLES, targets.shape[1], SINGLES):
        squares = _squares(targets, start, a, b, c, alpha)
        entries, least = (
            where(squares < least, load(targets[NUMBER, start:]), entries),
            smaller(squares, least),
        )
    return int(lowest(where(filled(lowest(least)) < least, np.inf, entries)))


@kernel(forceinline=True)
def _squares(targets: Array, start: int, a: float, b: float, c: float, alpha: float) -> Array:
    da, db = load(targets[0, start:]) - a, load(targets[1, start:]) - b
    dc, do = load(targets[2, start:]) - c, load(targets[3, start:]) - alpha
    return (do * do + da * da) + (db * db + dc * dc)
