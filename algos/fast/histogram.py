"""A picture's colours as a few thousand weighted points, which K-means clusters quickly."""

import numpy as np

from algos.fast.arrays import Array, Floats, Ints, Pixels
from algos.fast.kernels import kernel
from algos.fast.pixels import OPAQUE, SLOTS, Codes, pack, slot_of, strips

# Dropping a bit merges at most 16 bins into one, so over 512 are left: plenty for 256 colours.
MAX_BINS = 8192
# The columns of a bin, after its sums of red, green, blue and alpha.
COUNT, KEY = 4, 5


def color_histogram(pixels: Pixels) -> tuple[Floats, Floats]:
    """The mean RGBA (m, 4) and the number of pixels (m,) of each bin that holds any.

    A bin is the colours that agree but for their lowest bits, as few bits as keep m within
    MAX_BINS. So in a picture with few colours, however close, each has a bin of its own.
    """
    dropped = 0
    while len(bins := _fill_bins(pixels, dropped)) > MAX_BINS:
        dropped += 1
    return bins[:, :COUNT] / bins[:, [COUNT]], bins[:, COUNT].astype(float)


def _fill_bins(pixels: Pixels, dropped: int) -> Ints:
    """The bins without the `dropped` lowest bits of each channel. It gives up at one bin too many."""
    mask = (255 >> dropped << dropped) * 0x01010101
    slots, bins, used = np.zeros(SLOTS, np.uint16), np.zeros((MAX_BINS + 2, 6), np.int64), 0
    step = len(strips(pixels))
    for first in range(step):  # Rows from all over the picture, so that too many bins show early.
        used = _add_pixels(pack(pixels[first::step]), mask, slots, bins, used)
        if used > MAX_BINS:
            break
    return bins[1 : used + 1]


@kernel()
def _add_pixels(codes: Codes, mask: int, slots: Array, bins: Ints, used: int) -> int:
    """Add each pixel to its bin, and say how many bins are `used` now.

    `slots` is a hash table from a bin's key to its row in `bins`; row 0 stands for a free slot.
    """
    for i in range(len(codes)):
        code = np.int64(codes[i])
        # Hidden, translucent and opaque pixels never share a bin.
        key = (code & mask) << 2 | (code >= OPAQUE) << 1 | (code == 0)
        slot = slot_of(key)
        while slots[slot] and bins[slots[slot], KEY] != key:
            slot = np.uint16(np.int64(slot) + 1 & 0xFFFF)
        if not slots[slot]:
            used += 1
            if used > MAX_BINS:
                break
            slots[slot], bins[used, KEY] = used, key
        row = slots[slot]
        for channel in range(4):
            bins[row, channel] += code >> 8 * channel & 255
        bins[row, COUNT] += 1
    return used
