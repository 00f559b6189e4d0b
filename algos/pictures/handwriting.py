"""Features of a handwritten digit that do not depend on its size, place, slant or pen.

A digit is cropped, stood upright and scaled. Its features then say, for each zone of the picture,
how much of the outline faces each way. That changes little between a thick stroke and a thin one.
"""

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError, as_count, as_numbers
from algos.fast.arrays import Array, Floats
from algos.fast.pool import blocks

CROP_SIDE = 32
TIDY_SIDE = 24
FAINT = 0.2  # ink below this share of the strongest does not widen the crop
LEAST_INK = 0.15  # the share of its crop that a digit is thickened to cover
REACH = 2.2  # a tidy picture reaches so many standard deviations of the ink from its centre
ZONES = 5  # along each side
DIRECTIONS = 12
BATCH = 64  # images at a time, which keeps the work in the processor's cache
TINY = 1e-12


def digit_features(images: ArrayLike) -> Floats:
    """From (n, h, w) images with ink high, (n, 300) features of unit length. A blank image gives zeros."""
    tidy = tidy_digits(images).astype(np.float32)
    histograms = np.concatenate([_edge_histograms(tidy[batch]) for batch in blocks(len(tidy), BATCH)])
    # The root keeps one long, straight edge from outweighing the small turns that tell digits apart.
    features = np.sqrt(histograms.reshape(len(tidy), -1), dtype=np.float64)
    return features / np.maximum(np.linalg.norm(features, axis=1, keepdims=True), TINY)


def tidy_digits(images: ArrayLike) -> Floats:
    """The pictures that the features are computed from: (n, 24, 24), from 0 to 1."""
    ink = _as_ink(images)
    batches = [_sharpen(_straighten(_thicken(_crop(ink[batch])))) for batch in blocks(len(ink), BATCH)]
    return np.concatenate(batches, dtype=np.float64)


def shrink_digits(images: ArrayLike, size: int) -> Floats:
    """The mean ink in each cell of a grid over the whole frame: (n, size, size), from 0 to 1."""
    ink, size = _as_ink(images), as_count(size, "size")
    return (_overlaps(ink.shape[1], size) @ ink @ _overlaps(ink.shape[2], size).T).clip(0, 1)


def _as_ink(images: ArrayLike) -> Floats:
    values = as_numbers(images, "images")
    if values.ndim != 3 or values.size == 0:
        raise InputError(
            f"images must have the shape (images, height, width) with at least one of each, "
            f"but the shape is {values.shape}. Put a single image in a list."
        )
    return _full_range(values - values.min(axis=(1, 2), keepdims=True))


def _full_range(ink: Array) -> Array:
    strongest = ink.max(axis=(1, 2), keepdims=True)
    return ink / np.where(strongest > 0, strongest, 1)


def _overlaps(n_pixels: int, n_cells: int) -> Floats:
    """(n_cells, n_pixels): the share of each cell that each pixel covers."""
    edges = np.linspace(0, n_pixels, n_cells + 1)
    return np.diff((edges[:, None] - np.arange(n_pixels)).clip(0, 1), axis=0) * n_cells / n_pixels


def _bells(centers: Array, n_pixels: int, width: float) -> Array:
    """(n_centers, n_pixels): Gaussian weights around each centre, which sum to about 1."""
    distances = (np.arange(n_pixels) - centers[:, None]) / width
    return (np.exp(-(distances**2) / 2) / (width * np.sqrt(2 * np.pi))).astype(np.float32)


def _crop(ink: Floats) -> Array:
    """A square around the ink with a small margin, resampled smoothly to (n, 32, 32)."""
    (top, bottom), (left, right) = (_ends(ink.max(axis=axis) > FAINT) for axis in (2, 1))
    step = 1.2 * (np.maximum(bottom - top, right - left) + 1) / CROP_SIDE
    down = _resampler((top + bottom) / 2, step, ink.shape[1])
    across = _resampler((left + right) / 2, step, ink.shape[2])
    return _full_range((down @ ink @ across.mT).clip(0)).astype(np.float32)


def _ends(is_inked: Array) -> tuple[Array, Array]:
    return is_inked.argmax(axis=1), is_inked.shape[1] - 1 - is_inked[:, ::-1].argmax(axis=1)


def _resampler(middle: Array, step: Array, n_pixels: int) -> Floats:
    """(n, 32, n_pixels): Lanczos weights, widened when shrinking so that no thin stroke is stepped over."""
    places = middle[:, None] + step[:, None] * _centred(CROP_SIDE)
    distances = (np.arange(n_pixels) - places[:, :, None]) / np.maximum(1.5 * step, 1)[:, None, None]
    distances = distances.astype(np.float32).clip(-3, 3)
    return np.sinc(distances) * np.sinc(distances / 3)


def _centred(n_pixels: int) -> Array:
    return np.arange(n_pixels, dtype=np.float32) - (n_pixels - 1) / 2


def _total(values: Array) -> Array:
    """One sum for each image, as (n, 1, 1)."""
    return values.sum(axis=(1, 2), keepdims=True)


def _thicken(ink: Array) -> Array:
    """Widen thin strokes, by up to two pixels on each side."""
    for _ in range(2):
        rim = np.pad(ink, ((0, 0), (1, 1), (1, 1)))
        beside = (rim[:, :-2, 1:-1], rim[:, 2:, 1:-1], rim[:, 1:-1, :-2], rim[:, 1:-1, 2:])
        growth = np.maximum.reduce((ink, *beside)) - ink
        lacking = LEAST_INK * CROP_SIDE**2 - _total(ink)
        ink = ink + growth * (lacking / (_total(growth) + TINY)).clip(0, 1)
    return ink


def _straighten(ink: Array) -> Array:
    """Centre the ink, shear its slant away and scale it by its spread: (n, 24, 24)."""
    x: Array = np.arange(CROP_SIDE, dtype=np.float32)
    y = x[:, None]
    shares = ink / (_total(ink) + TINY)
    center_y, center_x = _total(shares * y), _total(shares * x)
    y, x = y - center_y, x - center_x
    slant = _slant(ink, y, x)
    height, width = np.sqrt(_total(shares * y**2)), np.sqrt(_total(shares * (x - slant * y) ** 2))
    # The narrow side is stretched only most of the way, or a 1 would become a block.
    longer = np.maximum(height, width)
    height, width = (side**0.75 * longer**0.25 for side in (height, width))
    steps = _centred(TIDY_SIDE) * 2 * REACH / TIDY_SIDE
    down = height * steps[:, None]
    return _sample(ink, center_y + down, center_x + width * steps + slant * down)


def _slant(ink: Array, y: Array, x: Array) -> Array:
    """Pixels across for each pixel down. The ink's lean and its edges' lean err on different digits."""
    down, across = np.gradient(ink, axis=(1, 2))
    of_ink = _total(ink * x * y) / (_total(ink * y**2) + TINY)
    of_edges = -_total(down * across) / (_total(across**2) + TINY)
    return ((of_ink + of_edges) / 2).clip(-1, 1)


def _sample(ink: Array, y: Array, x: Array) -> Array:
    """Each image at places between its pixels, and 0 outside it."""
    from scipy.ndimage import map_coordinates

    places = np.stack(np.broadcast_arrays(y, x), axis=1)
    return np.stack([map_coordinates(image, at, order=1) for image, at in zip(ink, places, strict=True)])


def _sharpen(ink: Array) -> Array:
    """Slim thick strokes and open their loops, by taking away half of a blurred copy."""
    wide, fine = (_bells(np.arange(TIDY_SIDE), TIDY_SIDE, width) for width in (2, 0.5))
    slim = (ink - wide @ ink @ wide.T / 2).clip(0)
    return _full_range(fine @ slim @ fine.T)


def _edge_histograms(tidy: Array) -> Array:
    """(n, directions, zones, zones): the strength of the edges that face each way in each zone."""
    down, across = np.gradient(tidy, axis=(1, 2))
    strength = np.sqrt(down**2 + across**2)
    facing = np.arctan2(down, across) * (DIRECTIONS / (2 * np.pi))
    # An edge is shared between the two nearest directions, and among the zones around it.
    apart = np.abs(
        facing[:, None] - (np.arange(DIRECTIONS, dtype=np.float32) - DIRECTIONS // 2)[:, None, None]
    )
    shares = np.maximum(1 - np.minimum(apart, DIRECTIONS - apart), 0)
    zone = TIDY_SIDE / ZONES
    pool = _bells((np.arange(ZONES) + 0.5) * zone - 0.5, TIDY_SIDE, zone / 2)
    return pool @ (shares * strength[:, None]) @ pool.T
