"""Image compression: K-means finds a palette, and each pixel keeps only the number of an entry."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError, as_count, as_seed, check_choice
from algos.clusters.kmeans import kmeans_plus_plus, run
from algos.fast.arrays import Floats, Ints, Pixels
from algos.fast.cloud import Cloud
from algos.fast.dithering import dithered_entries
from algos.fast.histogram import color_histogram
from algos.fast.matching import nearest_entries
from algos.fast.pixels import counts_and_error, distinct_colors
from algos.pictures.colors import as_pixels, decibels, from_oklab, to_oklab
from algos.record import Record

MAX_COLORS = 256
DITHER = 0.9  # The share of a pixel's error that is passed on. All of it would smear edges.
FAR, FARTHER = 1e9, 1e15  # Each dwarfs every smaller gap between colours.


@dataclass(frozen=True, eq=False)
class Quantized(Record):
    """A picture as a palette and an index for each pixel."""

    palette: Pixels  # (n_colors, channels): all different, and all in use
    indices: Pixels  # (h, w)
    counts: Ints  # (n_colors,) how many pixels have each entry
    psnr: float  # against the original, in dB

    def pixels(self) -> Pixels:
        """The picture, (h, w, channels)."""
        return self.palette[self.indices]


def quantize(pixels: ArrayLike, n_colors: int, *, seed: int = 0, look: str = "exact") -> Quantized:
    """A picture of shape (h, w) or (h, w, 1 to 4 channels) in at most `n_colors` colours.

    "exact" brings each pixel as near as it can. "best" aims at the eye, which blends nearby pixels.
    """
    picture, n_colors, seed = as_pixels(pixels), _as_n_colors(n_colors), as_seed(seed)
    check_choice(look, "look", ("exact", "best"))
    # A few thousand RGBA colours stand for all the pixels, each weighted by how many it stands for.
    colors, counts = color_histogram(picture)
    dither = look == "best" and len(colors) > n_colors
    cluster = cluster_in_oklab if dither else cluster_colors
    centers = np.rint(cluster(colors, counts, n_colors, seed)).clip(0, 255).astype(np.uint8)
    palette = distinct_colors(centers, picture.shape[2])
    if dither:  # What a pixel misses by is passed on to the pixels after it.
        return _finish(picture, palette, dithered_entries(picture, palette, to_oklab, DITHER))
    return _finish(picture, palette, nearest_entries(picture, palette))


def cluster_in_oklab(colors: Floats, counts: Floats, k: int, seed: int) -> Floats:
    """`cluster_colors` in a space where equal distances look about equally large."""
    oklab = 255 * to_oklab(np.rint(colors[:, :3]).astype(np.uint8))
    weights = counts * ((colors[:, 3] + 1) / 256) ** 2  # A faint pixel shows little of its error.
    centers = cluster_colors(np.column_stack([oklab, colors[:, 3]]), weights, k, seed)
    return np.column_stack([from_oklab(centers[:, :3] / 255), centers[:, 3]])


def cluster_colors(colors: Floats, counts: Floats, k: int, seed: int) -> Floats:
    """At most k centres of (n, 4) colours, whose last coordinate is their alpha."""
    if len(colors) <= k:
        return colors
    alpha, points = colors[:, 3], colors[:, :3].copy()
    if alpha.min() < 255:  # Set far apart, hidden pixels get their own centre first, and opaque ones next.
        points = np.column_stack([points, alpha + FAR * (alpha == 255) - FARTHER * (alpha == 0)])
    # With few colours each one matters, and is cheap to choose well. More effort gains under 0.1 dB.
    n_candidates = max_iter = min(1024 // k, 16)
    cloud = Cloud(points, counts, threads=False)
    start = kmeans_plus_plus(cloud, np.random.default_rng(seed).random((k, n_candidates)))
    centers = np.full((k, 4), 255.0)
    centers[:, : points.shape[1]] = run(cloud, start, max_iter).centers
    return centers


def _finish(picture: Pixels, palette: Pixels, indices: Pixels) -> Quantized:
    counts, error = counts_and_error(picture, palette, indices)
    if not (used := counts > 0).all():  # Rounding can leave an entry without a pixel.
        new_numbers = (used.cumsum() - 1).astype(np.uint8)
        palette, counts, indices = palette[used], counts[used], new_numbers[indices]
    if error == 0:  # Unchanged, so give entry 0 its hidden colour back too, if it has one.
        one_of_its_pixels = np.unravel_index(indices.argmin(), indices.shape)
        palette[0] = picture[one_of_its_pixels]
    return Quantized(palette, indices, counts, decibels(error))


def _as_n_colors(value: int) -> int:
    if (n_colors := as_count(value, "n_colors")) > MAX_COLORS:
        raise InputError(f"n_colors must be at most {MAX_COLORS}, but is {n_colors:,}.")
    return n_colors
