"""Pixels as points in colour space, with the palette's centres among them."""

from functools import cache

import altair as alt

from algos.fast.arrays import Pixels
from ui.charts.base import hex_codes
from ui.charts.spec import COLOR, INK, ON_CANVAS, Spec, fill, finish, source

CHANNELS = ("red", "green", "blue")


def color_space(pixels: Pixels, palette: Pixels, axes: tuple[int, int]) -> Spec:
    """Two of the three channels. Fully transparent pixels have no colour to show."""

    def rows(colors: Pixels) -> dict[str, object]:
        visible = colors[(colors[:, 3:] > 0).all(axis=1), :3]
        return {"x": visible[:, axes[0]], "y": visible[:, axes[1]], "color": hex_codes(visible)}

    return fill(_spec(axes), pixels=rows(pixels), centers=rows(palette))


@cache
def _spec(axes: tuple[int, int]) -> Spec:
    scale = alt.Scale(domain=[-8, 263], nice=False)
    ticks = alt.Axis(values=[0, 64, 128, 192, 255], grid=False)
    x = alt.X("x:Q", title=f"{CHANNELS[axes[0]]} (0 to 255)", scale=scale, axis=ticks)
    y = alt.Y("y:Q", title=f"{CHANNELS[axes[1]]} (0 to 255)", scale=scale, axis=ticks)
    # A faint edge keeps white pixels in sight on a light page, and black ones on a dark page.
    pixels = source("pixels").mark_circle(size=16, opacity=0.8, stroke=INK, strokeWidth=0.15)
    centers = source("centers").mark_point(
        shape="diamond", filled=True, size=130, opacity=1, stroke=INK, strokeWidth=1.2
    )
    return finish((pixels + centers).encode(x, y, COLOR).properties(height=320, usermeta=ON_CANVAS))
