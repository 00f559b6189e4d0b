"""Tells the ink from the paper in a photo of one digit."""

import numpy as np
from PIL import Image
from scipy import ndimage

from algos.fast.arrays import Array, Floats, Pixels
from data.pictures.encoding import flatten

WORKING_SIDE = 640
LARGEST_SIDE = 128
LEAST_CONTRAST = 0.04
NOISE_MARGIN = 8  # ink must stand out so many times more than the paper's grain


def find_ink(pixels: Pixels) -> Floats:
    """A square around the digit, from 0 for paper to 1 for ink. All 0 if nothing stands out."""
    grey = _grey(pixels)
    contrast = _contrast(grey)
    contrast -= np.median(contrast)
    grain = np.median(np.abs(np.diff(contrast[::3, ::3], append=0)))
    stands_out = contrast > max(LEAST_CONTRAST, NOISE_MARGIN * grain)
    if stands_out.sum() <= max(grey.shape) // 32:  # too little for a stroke
        return np.zeros((1, 1))
    ink = contrast * _digit_mask(contrast)
    image = Image.fromarray(_square(((ink / ink.max() - 0.15) / 0.45).clip(0, 1)))
    image.thumbnail((LARGEST_SIDE, LARGEST_SIDE), Image.Resampling.BOX)
    square = np.asarray(image, np.float64)
    return square / square.max()


def _grey(pixels: Pixels) -> Array:
    """From 0 to 1, at the working size, with the grain smoothed."""
    # On a transparent ground, whatever shows is ink, even if it is white.
    is_cut_out = pixels.shape[2] == 4 and (pixels[:, :, 3] < 128).mean() > 0.5
    image = Image.fromarray(pixels[:, :, 3] if is_cut_out else flatten(pixels)).convert("L")
    image.thumbnail((WORKING_SIDE, WORKING_SIDE), Image.Resampling.BOX)
    return ndimage.gaussian_filter(np.asarray(image, np.float32) / 255, max(image.size) / WORKING_SIDE)


def _contrast(grey: Array) -> Array:
    """How far each pixel is from the ground around it, which is what remains when strokes are wiped out."""
    # What runs along the edge of a photo is a shadow or the desk. In a small, tight crop it is a stroke.
    is_photo = max(grey.shape) > LARGEST_SIDE
    window = max(grey.shape) // (8 if is_photo else 5) * 2 + 1
    padded = np.pad(grey, window, "edge" if is_photo else "symmetric")
    top_hat = ndimage.white_tophat if _has_light_ink(grey) else ndimage.black_tophat
    return top_hat(padded, window)[window:-window, window:-window]


def _has_light_ink(grey: Array) -> bool:
    """Whether the sharp edges belong to things that are lighter than most of their surroundings."""
    small = np.asarray(Image.fromarray(grey).resize((48, 48), Image.Resampling.NEAREST))
    ground = Image.fromarray(ndimage.median_filter(small, 25))
    above = grey - np.asarray(ground.resize(grey.shape[::-1], Image.Resampling.BILINEAR))
    edges = ndimage.morphological_gradient(grey, 3)
    return bool((above * edges**3).sum() > 0)


def _digit_mask(contrast: Array) -> Array:
    """The heaviest patch of ink with the sizeable ones near it. Specks drop out."""
    patches, n_patches = ndimage.label(contrast > 0.25 * contrast.max(), np.ones((3, 3)))
    masses = ndimage.sum_labels(contrast**2, patches, range(1, n_patches + 1))
    rows, columns = box = ndimage.find_objects(patches)[masses.argmax()]
    reach = max(rows.stop - rows.start, columns.stop - columns.start) // 2
    near = patches[tuple(slice(max(side.start - reach, 0), side.stop + reach) for side in box)]
    kept = np.intersect1d(near, np.flatnonzero(masses > masses.max() / 25) + 1)
    return ndimage.binary_dilation(np.isin(patches, kept))


def _square(ink: Array) -> Array:
    (box,) = ndimage.find_objects((ink > 0).astype(np.uint8))
    margins = max(ink[box].shape) * 9 // 8 + 2 - np.array(ink[box].shape)
    return np.pad(ink[box], [(margin // 2, margin - margin // 2) for margin in margins])
