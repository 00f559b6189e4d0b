"""A pad to draw a digit on, by mouse or touch. The drawing travels in the link."""

from algos.fast.arrays import Floats
from data.pictures import strokes
from ui.frame import link
from ui.widgets.component import component


def pad() -> Floats | None:
    """The ink on the pad, or None while it is empty."""
    ink = strokes.clean(link.get("ink"))
    component("pad", "ink", ink, pen=strokes.PEN, most=strokes.MOST_CHARACTERS)
    return strokes.draw(ink)
