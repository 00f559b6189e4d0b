"""Reads a picture as a viewer would show it: upright, in sRGB, with 8 bits a channel."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from algos.checks import InputError
from algos.fast.arrays import Pixels
from algos.fast.pool import blocks
from data.limits import MAX_MEGAPIXELS, check_file

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "HEIF", "AVIF")
KINDS = "PNG, JPEG, HEIC, AVIF, WebP, GIF, BMP or TIFF"
# What Pillow and its plug-ins raise on a damaged file.
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, LookupError, TypeError, RuntimeError, struct.error)
STRIP_PIXELS = 1_000_000
TOO_LARGE = (
    f"A picture may have {MAX_MEGAPIXELS} megapixels at most, but this one has {{}}. Scale it down first."
)


def read_image(content: bytes) -> Pixels:
    """The first frame as (h, w, 3), or as (h, w, 4) if some pixel is not opaque."""
    with _opened(content) as image:
        image.load()
        with suppress(*DAMAGE):  # Broken metadata does not spoil the pixels.
            ImageOps.exif_transpose(image, in_place=True)
        transform, white = _to_srgb(image), _white(image)
        channels = 4 if _has_clear_pixels(image) else 3
        pixels = np.empty((image.height, image.width, channels), np.uint8)
        # Strip by strip, so that no step holds one more copy of a large photo.
        for rows, strip in _strips(image):
            pixels[rows, :, :3] = _colours(strip, transform, white)
            if channels == 4:
                pixels[rows, :, 3] = _alpha(strip)
    return pixels


def count_frames(content: bytes) -> int:
    """The frames of an animation, or the pages of a TIFF."""
    with _opened(content) as image:
        # What phones add to a JPEG are previews and depth maps of the same picture.
        return 1 if image.format == "MPO" else getattr(image, "n_frames", 1)


@contextmanager
def _opened(content: bytes) -> Iterator[Image.Image]:
    """A picture within the limits, not yet decoded. Damage met while decoding it is an InputError too."""
    check_file(content)
    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    try:
        with _open(content) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise InputError(TOO_LARGE.format(f"{image.width:,} × {image.height:,} pixels"))
            yield image
    except InputError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise InputError(TOO_LARGE.format("far more")) from error
    except UnidentifiedImageError as error:
        raise InputError(
            f"The file is no {KINDS} picture, or its start is damaged. Save it in one of those formats."
        ) from error
    except DAMAGE as error:
        raise InputError(f"The picture is cut off or damaged ({error}). Save it again.") from error


def _open(content: bytes) -> Image.Image:
    try:
        return Image.open(io.BytesIO(content), formats=FORMATS)
    except UnidentifiedImageError:  # Some faults in a JPEG's EXIF stop Pillow. Renamed, the block is skipped.
        return Image.open(io.BytesIO(content.replace(b"Exif\0", b"Skip\0", 1)), formats=["JPEG"])


def _strips(image: Image.Image) -> Iterator[tuple[slice, Image.Image]]:
    for rows in blocks(image.height, max(1, STRIP_PIXELS // image.width)):
        yield rows, image.crop((0, rows.start, image.width, rows.stop))


def _has_clear_pixels(image: Image.Image) -> bool:
    return image.has_transparency_data and any(_alpha(strip).min() < 255 for _, strip in _strips(image))


def _alpha(strip: Image.Image) -> Pixels:
    if strip.mode.startswith("I"):  # Pillow would compare the colour key with clipped values.
        return (np.asarray(strip) != strip.info["transparency"]) * np.uint8(255)
    return np.asarray(strip.convert("RGBA").getchannel("A"))


def _ink_mode(image: Image.Image) -> str:
    """The mode of the colours alone, which is what a colour profile describes."""
    if image.mode in ("CMYK", "LAB"):
        return image.mode
    return "L" if Image.getmodebase(image.mode) == "L" else "RGB"


def _to_srgb(image: Image.Image) -> ImageCms.ImageCmsTransform | None:
    """The conversion from the picture's own colour profile, if it has one that fits."""
    if not (profile := image.info.get("icc_profile")):
        return None
    try:
        return ImageCms.buildTransform(
            io.BytesIO(profile), ImageCms.createProfile("sRGB"), _ink_mode(image), "RGB"
        )
    except ImageCms.PyCMSError:  # Viewers ignore a broken profile too.
        return None


def _white(image: Image.Image) -> float:
    """The value that stands for white. Greys of 32 bits, whole or floating, have no fixed one."""
    if image.mode in ("I", "F"):
        values = np.asarray(image)
        return float(values.max(initial=1, where=np.isfinite(values)))
    return 65535 if image.mode.startswith("I;16") else 255


def _colours(strip: Image.Image, transform: ImageCms.ImageCmsTransform | None, white: float) -> Pixels:
    if white != 255:  # Pillow would clip such greys instead of scaling them.
        grey = np.nan_to_num(np.asarray(strip)).clip(0, white) * (255 / white)
        strip = Image.fromarray(np.rint(grey).astype(np.uint8))
    if strip.mode == "P":  # Pillow warns when a palette with transparency goes straight to RGB.
        strip = strip.convert("RGBA")
    strip = strip.convert(_ink_mode(strip))
    return np.asarray(transform.apply(strip) if transform else strip.convert("RGB"))
