"""Tells the ink from the paper in a photo of one digit."""

import numpy as np
from PIL import Image

from algos.checks import Floats
from data.encoding import flatten
from data.images import read_image


def find_ink(content: bytes) -> Floats:
    image = Image.fromarray(flatten(read_image(content))).convert("L")
    image.thumbnail((128, 128))
    grey = np.asarray(image) / 255
    ink = np.abs(grey - np.median(grey))
    return ink / max(ink.max(), 1e-9)
