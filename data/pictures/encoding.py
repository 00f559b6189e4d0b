"""Pictures as files. They are written from bare pixels, so they carry no metadata."""

import io
from typing import Any

import numpy as np
from PIL import Image

from algos.checks import InputError
from algos.fast.arrays import Array, Pixels

LARGE_PICTURE = 1_000_000  # pixels
LONGEST_JPEG_SIDE = 65_500
BAND = 16  # rows: the side of a JPEG's blocks
LEAST_BANDS = 48


def indexed_png(palette: Pixels, indices: Array) -> bytes:
    """`palette` is (n, 3 or 4) with n up to 256, and `indices` is (h, w)."""
    image = _indexed(palette, indices)
    # Level 4 takes under half the time of the usual 6 and gives a few per cent more bytes.
    return _save(image, "PNG", compress_level=6 if indices.size < LARGE_PICTURE else 4)


def full_png(pixels: Pixels) -> bytes:
    return _save(Image.fromarray(pixels), "PNG")


def reduced_png(pixels: Pixels, reduction: int, palette: Pixels | None = None) -> bytes:
    """Each square of `reduction` pixels a side as its mean. With a palette, `pixels` are its indices."""
    image = Image.fromarray(pixels) if palette is None else _indexed(palette, pixels)
    if palette is not None:
        image = image.convert("RGBA" if palette.shape[1] == 4 else "RGB")
    return _save(image.reduce(reduction), "PNG", compress_level=1)


def sample_bands(pixels: Pixels, most: int) -> tuple[Pixels, float]:
    """About `most` pixels in evenly spaced bands, and how many times larger the whole picture is."""
    height, width, _ = pixels.shape
    if height * width <= most:
        return pixels, 1
    # Of a very wide picture each band is a piece, from another place, so that there are enough of them.
    length = min(width, most // (LEAST_BANDS * BAND))
    tops = np.arange(0, max(height - BAND, 0) + 1, BAND)
    tops = tops[np.linspace(0, len(tops) - 1, min(len(tops), most // (length * BAND))).astype(int)]
    lefts = np.random.default_rng(0).integers(0, (width - length) // BAND + 1, len(tops)) * BAND
    bands = np.vstack([pixels[y : y + BAND, x : x + length] for y, x in zip(tops, lefts, strict=True)])
    return bands, pixels.size / bands.size


def jpeg(pixels: Pixels, quality: int = 85) -> bytes:
    """JPEG has no transparency, so it holds `flatten(pixels)`."""
    if max(pixels.shape) > LONGEST_JPEG_SIDE:
        raise InputError(
            f"A JPEG may be {LONGEST_JPEG_SIDE:,} pixels long at most, but this picture is "
            f"{max(pixels.shape):,}. Crop it or scale it down."
        )
    return _save(Image.fromarray(flatten(pixels)), "JPEG", quality=quality)


def flatten(pixels: Pixels) -> Pixels:
    """The picture as it looks on white: (h, w, 3)."""
    if pixels.shape[2] == 3:
        return pixels
    image = Image.fromarray(pixels)
    ground = Image.new("RGB", image.size, "white")
    ground.paste(image, mask=image)
    return np.array(ground)


def _indexed(palette: Pixels, indices: Array) -> Image.Image:
    image = Image.fromarray(indices.astype(np.uint8, copy=False))
    # Pillow takes the smallest bit depth that holds the palette.
    image.putpalette(palette.tobytes(), "RGBA" if palette.shape[1] == 4 else "RGB")
    return image


def _save(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
