"""The entry of a palette that is nearest to each pixel."""

import numpy as np

from algos.fast.arrays import Array, Pixels
from algos.fast.kernels import aligned, kernel
from algos.fast.lanes import SINGLES, filled, load, smaller, store, where
from algos.fast.pixels import SLOTS, Codes, pack, slot_of, strips
from algos.fast.pool import run_all

# Farther than any two colours are apart, so a pixel keeps to its own kind if the palette has it.
KIND_GAP = 600


def nearest_entries(picture: Pixels, palette: Pixels) -> Pixels:
    """(h, w): the number of the entry that is nearest to each pixel."""
    indices, entries = np.empty(picture.shape[:2], np.uint8), pack(palette)

    def match(rows: slice) -> None:
        _match_strip(pack(picture[rows]), entries, indices[rows].reshape(-1))

    run_all(match, strips(picture), cost=indices.size * len(palette))
    return indices


def _match_strip(codes: Codes, palette: Codes, indices: Pixels) -> None:
    # Most colours of a photo come several times, so only one pixel of each is compared with the palette.
    twins, rows = np.empty((2, len(codes)), np.uint32)
    rows = rows[: _find_twins(codes, np.empty(SLOTS, np.uint32), twins, rows)]
    _match(codes, rows, palette, indices, aligned(5, SINGLES, np.float32))
    _copy_from_twins(twins, indices)


@kernel()
def _find_twins(codes: Codes, slots: Array, twins: Array, rows: Array) -> int:
    """Give each pixel a twin of its colour. List in `rows` those that are their own, and say how many."""
    for i in range(len(codes)):
        slots[slot_of(codes[i])] = i
    for i in range(len(codes)):
        last = slots[slot_of(codes[i])]
        twins[i] = last if codes[last] == codes[i] else i  # Two colours can share a slot.
    count = 0
    for i in range(len(codes)):
        rows[np.uint64(count)] = i
        count += twins[i] == i
    return count


@kernel()
def _copy_from_twins(twins: Array, indices: Pixels) -> None:
    for i in range(len(twins)):
        indices[i] = indices[twins[i]]


@kernel()
def _match(codes: Codes, rows: Array, palette: Codes, indices: Pixels, work: Array) -> None:
    """Compare lanes of pixels with one entry after another. `work` has a row a channel, and one more.

    |pixel − entry|² ranks the entries as |entry|² − 2 pixel·entry does. These are whole numbers
    below 2²³, so 32-bit floats hold them exactly.
    """
    for done in range(0, len(rows), SINGLES):
        these = rows[done : done + SINGLES]
        for i in range(SINGLES):
            work[0, i], work[1, i], work[2, i], work[3, i] = _place(codes[these[min(i, len(these) - 1)]])
        red = load(work[0]) * -2
        green = load(work[1]) * -2
        blue = load(work[2]) * -2
        alpha = load(work[3]) * -2
        best, least = filled(np.float32(0)), filled(np.float32(np.inf))
        for entry in range(len(palette)):
            r, g, b, a = _place(palette[entry])
            scores = red * r + (r * r + g * g + b * b + a * a) + green * g + blue * b + alpha * a
            best, least = where(scores < least, entry, best), smaller(scores, least)
        store(work[4], best)
        for i in range(len(these)):
            indices[these[i]] = work[4, i]


@kernel()
def _place(code: int) -> tuple[np.float32, np.float32, np.float32, np.float32]:
    """A colour's coordinates, with hidden and opaque colours set apart from translucent ones."""
    alpha = np.int64(code) >> 24
    alpha += KIND_GAP * (alpha == 255) - KIND_GAP * (alpha == 0)
    return (
        np.float32(code & 255),
        np.float32(code >> 8 & 255),
        np.float32(code >> 16 & 255),
        np.float32(alpha),
    )
