"""Photos, their palettes, and the size of each way to save them."""

import math
from typing import NamedTuple

import algos
from algos.fast.arrays import Ints, Pixels
from algos.fast.progress import with_progress
from algos.pictures.colors import count_colors, psnr
from algos.pictures.palette import Quantized
from algos.splits import sample_rows
from data import read_image
from data.pictures.encoding import flatten, full_png, indexed_png, jpeg, reduced_png, sample_bands
from data.pictures.images import count_frames
from data.pictures.photos import photo_file
from ui.results.cache import cached, shared
from ui.results.files import File

# Streamlit re-encodes a picture wider than 1,460 pixels, which would blend the palette's colours.
LONGEST_SIDE = 1400
CLOSE_UP = (160, 100)
CURVE_COLORS = (2, 4, 8, 16, 32, 64, 128, 256)
MOST_PIXELS_SAVED = 600_000  # Sizes that are only compared are estimated from so many.


class Job(NamedTuple):
    file: File
    n_colors: int
    seed: int
    look: str


class Photo(NamedTuple):
    width: int
    height: int
    n_colors: int
    n_frames: int
    transparent: bool
    reduction: int  # on the screen, a square of so many pixels each way is averaged into one
    preview: bytes

    @property
    def is_sampled(self) -> bool:
        return self.width * self.height > MOST_PIXELS_SAVED


class Compressed(NamedTuple):
    palette: Pixels
    counts: Ints
    psnr: float
    png: bytes
    preview: bytes


class Saved(NamedTuple):
    n_bytes: int
    psnr: float  # on white, since a JPEG has no transparency


@shared(entries=2)
def bundled(name: str) -> File:
    return File.of(f"{name}.jpg", photo_file(name))


@shared("Opening the picture", entries=3)
def pixels(file: File) -> Pixels:
    return read_image(file.content)


@cached("Opening the picture")
def photo(file: File) -> Photo:
    picture = pixels(file)
    height, width, channels = picture.shape
    reduction = math.ceil(max(width, height) / LONGEST_SIDE)
    preview = reduced_png(picture, reduction)
    return Photo(
        width, height, count_colors(picture), count_frames(file.content), channels == 4, reduction, preview
    )


@cached(entries=4)
def quantized(job: Job) -> Quantized:
    return algos.quantize(pixels(job.file), job.n_colors, seed=job.seed, look=job.look)


@cached("Finding the palette and writing the PNG", entries=64)
def compressed(job: Job) -> Compressed:
    result = quantized(job)
    png, reduction = indexed_png(result.palette, result.indices), photo(job.file).reduction
    preview = reduced_png(result.indices, reduction, result.palette) if reduction > 1 else png
    return Compressed(result.palette, result.counts, result.psnr, png, preview)


@cached("Cutting out the close-up")
def close_up(source: File | Job, left: int, top: int) -> bytes:
    part = slice(top, top + CLOSE_UP[1]), slice(left, left + CLOSE_UP[0])
    if isinstance(source, File):
        return full_png(pixels(source)[part])
    result = quantized(source)
    return indexed_png(result.palette, result.indices[part])


@cached()
def sampled_pixels(file: File, most: int) -> Pixels:
    every = pixels(file).reshape(-1, pixels(file).shape[2])
    return every[sample_rows(len(every), most)]


@cached("Saving as PNG and as JPEG")
def rivals(file: File) -> tuple[Saved, Saved]:
    """A full-colour PNG, and a JPEG at quality 85. This and `saved` use a sample of a large picture."""
    part, times = sample_bands(pixels(file), MOST_PIXELS_SAVED)
    lossy = jpeg(part)
    return (
        Saved(round(times * len(full_png(part))), math.inf),
        Saved(round(times * len(lossy)), psnr(flatten(part), read_image(lossy))),
    )


@cached(entries=512)
def saved(job: Job) -> Saved:
    part, times = sample_bands(pixels(job.file), MOST_PIXELS_SAVED)
    result = algos.quantize(part, job.n_colors, seed=job.seed, look=job.look)
    n_bytes = round(times * len(indexed_png(result.palette, result.indices)))
    return Saved(n_bytes, psnr(flatten(part), flatten(result.pixels())))


def size_curve(job: Job) -> list[Saved]:
    counts = with_progress(CURVE_COLORS, "Saving with each number of colours")
    return [saved(job._replace(n_colors=n_colors)) for n_colors in counts]
