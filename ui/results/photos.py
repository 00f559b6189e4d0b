"""Photos, their palettes, and the real size of each way to save them."""

import math
from typing import NamedTuple

import algos
from algos.fast.arrays import Ints, Pixels
from algos.pictures.colors import count_colors, psnr
from algos.pictures.palette import Quantized
from algos.splits import sample_rows
from data import read_image
from data.pictures.encoding import flatten, full_png, indexed_png, jpeg
from data.pictures.images import count_frames
from data.pictures.photos import photo_file
from ui.results.cache import File, cached, shared, with_progress

# Streamlit re-encodes a picture wider than 1,460 pixels, which would blend the palette's colours.
LONGEST_SIDE = 1400
CLOSE_UP = (160, 100)
CURVE_COLORS = (2, 4, 8, 16, 32, 64, 128, 256)


class Photo(NamedTuple):
    width: int
    height: int
    n_colors: int
    n_frames: int
    transparent: bool
    stride: int  # the screen shows every so-many-th pixel
    preview: bytes


class Compressed(NamedTuple):
    palette: Pixels
    counts: Ints
    psnr: float
    png: bytes
    preview: bytes


class Saved(NamedTuple):
    n_bytes: int
    psnr: float


@shared(entries=2)
def bundled(name: str) -> File:
    return File.of(f"{name}.jpg", photo_file(name))


@shared("Opening the picture", entries=3)
def pixels(file: File) -> Pixels:
    return read_image(file.content)


def _stride(picture: Pixels) -> int:
    return math.ceil(max(picture.shape[:2]) / LONGEST_SIDE)


@cached("Opening the picture")
def photo(file: File) -> Photo:
    picture = pixels(file)
    (height, width, channels), stride = picture.shape, _stride(picture)
    preview = full_png(picture[::stride, ::stride])
    return Photo(
        width, height, count_colors(picture), count_frames(file.content), channels == 4, stride, preview
    )


@cached(entries=4)
def quantized(file: File, n_colors: int, seed: int) -> Quantized:
    return algos.quantize(pixels(file), n_colors, seed=seed)


@cached("Finding the palette and writing the PNG", entries=64)
def compressed(file: File, n_colors: int, seed: int) -> Compressed:
    result = quantized(file, n_colors, seed)
    png, stride = indexed_png(result.palette, result.indices), _stride(result.indices)
    preview = indexed_png(result.palette, result.indices[::stride, ::stride]) if stride > 1 else png
    return Compressed(result.palette, result.counts, result.psnr, png, preview)


@cached("Cutting out the close-up")
def close_up(file: File, n_colors: int, seed: int, left: int, top: int) -> tuple[bytes, bytes]:
    part = slice(top, top + CLOSE_UP[1]), slice(left, left + CLOSE_UP[0])
    result = quantized(file, n_colors, seed)
    return full_png(pixels(file)[part]), indexed_png(result.palette, result.indices[part])


@cached()
def sampled_pixels(file: File, most: int) -> Pixels:
    every = pixels(file).reshape(-1, pixels(file).shape[2])
    return every[sample_rows(len(every), most)]


@cached("Saving as PNG and as JPEG")
def rivals(file: File) -> tuple[Saved, Saved]:
    """A full-colour PNG, and a JPEG at quality 85."""
    picture = pixels(file)
    lossy = jpeg(picture)
    return Saved(len(full_png(picture)), math.inf), Saved(
        len(lossy), psnr(flatten(picture), read_image(lossy))
    )


@cached()
def size_curve(file: File, seed: int) -> list[Saved]:
    results = (
        compressed(file, n, seed) for n in with_progress(CURVE_COLORS, "Saving with each number of colours")
    )
    return [Saved(len(result.png), result.psnr) for result in results]
