"""Pictures as files. They are written from bare pixels, so they carry no metadata."""

import io
from typing import Any

import numpy as np
from PIL import Image

from algos.checks import InputError
from algos.fast.arrays import Array, Pixels

LARGE_PICTURE = 1_000_000  # pixels
LONGEST_JPEG_SIDE = 65_500


def indexed_png(palette: Pixels, indices: Array) -> bytes:
    """`palette` is (n, 3 or 4) with n up to 256, and `indices` is (h, w)."""
    image = Image.fromarray(indices.astype(np.uint8, copy=False))
    # Pillow takes the smallest bit depth that holds the palette.
    image.putpalette(palette.tobytes(), "RGBA" if palette.shape[1] == 4 else "RGB")
    # Level 4 takes under half the time of the usual 6 and gives a few per cent more bytes.
    return _save(image, "PNG", compress_level=6 if indices.size < LARGE_PICTURE else 4)


def full_png(pixels: Pixels) -> bytes:
    return _save(Image.fromarray(pixels), "PNG")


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


def _save(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
