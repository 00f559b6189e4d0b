"""Image compression: K-means finds a palette, and each pixel takes its nearest entry."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError, as_count, as_seed
from algos.clusters.kmeans import kmeans_plus_plus, run
from algos.fast.arrays import Floats, Ints, Pixels
from algos.fast.cloud import Cloud
from algos.fast.histogram import color_histogram
from algos.fast.matching import match
from algos.fast.pool import run_all
from algos.pictures.colors import (
    Codes,
    as_pixels,
    compare,
    count_colors,
    decibels,
    pack,
    psnr,
    strips,
    unpack,
)
from algos.record import Record

__all__ = ["MAX_COLORS", "Quantized", "count_colors", "psnr", "quantize"]

MAX_COLORS = 256


@dataclass(frozen=True, eq=False)
class Quantized(Record):
    """A picture as a palette and an index for each pixel."""

    palette: Pixels  # (n_colors, channels): all different, and all in use
    indices: Pixels  # (h, w)
    counts: Ints  # (n_colors,) how many pixels have each entry
    psnr: float  # against the original, in dB

    def pixels(self) -> Pixels:
        """The picture, (h, w, channels): `palette[indices]`, but quicker."""
        pixels = np.empty((*self.indices.shape, self.palette.shape[1]), np.uint8)
        for rows in strips(pixels):
            pixels[rows] = self.palette.take(self.indices[rows], axis=0)
        return pixels


def quantize(pixels: ArrayLike, n_colors: int, *, seed: int = 0) -> Quantized:
    """A picture of shape (h, w) or (h, w, 1 to 4 channels) in at most `n_colors` colours."""
    picture, n_colors, seed = as_pixels(pixels), as_count(n_colors, "n_colors"), as_seed(seed)
    if n_colors > MAX_COLORS:
        raise InputError(f"n_colors must be at most {MAX_COLORS}, but is {n_colors:,}.")
    colors, weights = color_histogram(picture)
    if len(colors) > n_colors:
        colors = _cluster(colors, weights, n_colors, seed)
    codes = np.unique(pack(np.rint(colors).astype(np.uint8)[None]))
    indices, counts, quality = _paint(picture, codes)
    if not counts.all():  # Rounding can leave an entry without a pixel.
        codes = codes[counts > 0]
        indices, counts, quality = _paint(picture, codes)
    palette = unpack(codes, picture.shape[2])
    if quality == math.inf:  # Unchanged, so give entry 0 its hidden colour back too, if it has one.
        palette[0] = picture[np.unravel_index(indices.argmin(), indices.shape)]
    return Quantized(palette, indices, counts, quality)


def _cluster(colors: Floats, weights: Floats, k: int, seed: int) -> Floats:
    """(k, 4) centres of the weighted RGBA colours."""
    alpha, centers = colors[:, 3], np.full((k, 4), 255.0)
    if alpha.min() == 255:
        points = colors[:, :3].copy()
    else:  # Set far apart, hidden pixels get a centre of their own first, and opaque pixels next.
        points = np.column_stack([colors[:, :3], alpha + 1e9 * (alpha == 255) - 1e15 * (alpha == 0)])
    # With few colours each one matters, and is cheap to choose well. More effort gains under 0.1 dB.
    effort = min(1024 // k, 16)
    cloud = Cloud(points, weights, threads=False)
    start = kmeans_plus_plus(cloud, np.random.default_rng(seed).random((k, effort)))
    centers[:, : points.shape[1]] = run(cloud, start, max_iter=effort).centers
    return centers.clip(0, 255)


def _paint(picture: Pixels, palette: Codes) -> tuple[Pixels, Ints, float]:
    """Each pixel's nearest entry, the count of each entry's pixels, and the PSNR."""
    indices = np.empty(picture.shape[:2], np.uint8)

    def paint(rows: slice) -> tuple[Ints, tuple[int, int]]:
        codes, chosen = pack(picture[rows]), indices[rows].reshape(-1)
        return match(codes, palette, chosen), compare(codes, palette.take(chosen))

    counts, errors = zip(*run_all(paint, strips(picture), cost=indices.size * len(palette)), strict=True)
    return indices, np.sum(counts, axis=0), decibels(errors)
