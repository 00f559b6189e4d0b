"""Floyd–Steinberg dithering: what a pixel misses by is passed on to the pixels after it."""

from collections.abc import Callable

import numpy as np

from algos.fast.arrays import Array, Pixels
from algos.fast.kernels import kernel
from algos.fast.pixels import pack, unpack
from algos.fast.pool import blocks, run_all

BAND = 128  # Rows that one thread takes at a time.
RUN_UP = 12  # A band starts this many rows early, so that errors have built up and no seam shows.
KIND_GAP = 100  # Farther than any two colours are apart, so a pixel keeps to its own kind if it can.


def dithered_entries(
    picture: Pixels, palette: Pixels, place: Callable[[Pixels], Array], strength: float
) -> Pixels:
    """(h, w) entries of the palette, whose blend in any small area is near the picture's colour there.

    `place` turns (n, 3) colours into 32-bit points, and `strength` is the share of an error passed on.
    """
    height, width, _ = picture.shape
    indices, entries = np.empty((height, width), np.uint8), unpack(pack(palette), 4)
    targets = np.column_stack([place(entries[:, :3]), _opacity(entries)]).T.copy()

    def dither(band: slice) -> None:
        rows = slice(max(band.start - RUN_UP, 0), band.stop)
        colors, chosen = unpack(pack(picture[rows]), 4), np.empty((rows.stop - rows.start, width), np.uint8)
        errors, squares = np.zeros((2, width + 2, 3), np.float32), np.empty(len(palette), np.float32)
        _diffuse(
            place(colors[:, :3]),
            _opacity(colors),
            targets,
            np.float32(strength / 16),
            errors,
            squares,
            chosen,
        )
        indices[band] = chosen[band.start - rows.start :]

    run_all(dither, blocks(height, BAND), cost=50 * indices.size)
    return indices


def _opacity(colors: Pixels) -> Array:
    """From 0 to 1, but with hidden and opaque colours set apart from translucent ones."""
    return np.r_[-KIND_GAP, np.arange(1, 255) / 255, KIND_GAP].astype(np.float32).take(colors[:, 3])


@kernel(fastmath={"contract"})
def _diffuse(
    points: Array,
    opacity: Array,
    targets: Array,
    sixteenth: float,
    errors: Array,
    squares: Array,
    chosen: Pixels,
) -> None:
    """Fill `chosen` (h, w) from (h × w, 3) points. `errors` holds what is owed to this row and the next."""
    height, width = chosen.shape
    bits = squares.view(np.int32)  # They rank as the squares do, and the last 8 make room for the entry.
    for y in range(height):
        owed, below = errors[y % 2], errors[1 - y % 2]
        below[:] = 0
        for x in range(width):
            pixel = y * width + x
            a, b = points[pixel, 0] + owed[x + 1, 0], points[pixel, 1] + owed[x + 1, 1]
            c, alpha = points[pixel, 2] + owed[x + 1, 2], opacity[pixel]
            for i in range(len(squares)):
                da, db, dc, do = (
                    a - targets[0, i],
                    b - targets[1, i],
                    c - targets[2, i],
                    alpha - targets[3, i],
                )
                squares[i] = da * da + db * db + dc * dc + do * do
            best = np.int32(2**31 - 1)
            for i in range(len(bits)):
                best = min(best, np.int32(bits[i] >> 8 << 8 | i))
            entry = chosen[y, x] = best & 255
            if alpha > 0:  # A hidden pixel has no colour to miss.
                for axis, value in enumerate((a, b, c)):
                    miss = (value - targets[axis, entry]) * sixteenth
                    owed[x + 2, axis] += np.float32(7) * miss
                    below[x, axis] += np.float32(3) * miss
                    below[x + 1, axis] += np.float32(5) * miss
                    below[x + 2, axis] += miss
