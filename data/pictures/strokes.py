"""A drawing as text for a link: each point is four hex digits, x then y, and a full stop ends a stroke."""

import re

import numpy as np
from PIL import Image, ImageDraw

from algos.fast.arrays import Floats

SIDE = 256
PEN = 12
MOST_CHARACTERS = 4000


def draw(text: str) -> Floats | None:
    """The ink, (SIDE, SIDE) from 0 to 1, or None if there is none."""
    strokes = [bytes.fromhex(stroke) for stroke in clean(text).split(".") if stroke]
    image = Image.new("L", (SIDE, SIDE))
    pen = ImageDraw.Draw(image)
    for stroke in strokes:
        points = list(zip(stroke[::2], stroke[1::2], strict=True))
        pen.line(points, 255, PEN)
        for point in points:
            pen.circle(point, PEN / 2 - 0.5, 255)
    return np.asarray(image) / 255 if strokes else None


def clean(text: str) -> str:
    """The strokes in the text, without whatever else a link has picked up."""
    strokes = text[:MOST_CHARACTERS].split(".")
    return ".".join(stroke for stroke in strokes if re.fullmatch("(?:[0-9a-f]{4})+", stroke))
