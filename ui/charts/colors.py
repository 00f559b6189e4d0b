"""Pixels as points in colour space, with the palette's centres among them."""

from functools import cache

from algos.fast.arrays import Pixels
from ui.charts.base import hex_codes
from ui.charts.spec import INK, ON_CANVAS, Spec, amount, as_given, fill, finish, layer, mark

CHANNELS = ("red", "green", "blue")


def color_space(pixels: Pixels, palette: Pixels, axes: tuple[int, int]) -> Spec:
    """Two of the three channels. Fully transparent pixels have no colour to show."""

    def rows(colors: Pixels) -> dict[str, object]:
        visible = colors[(colors[:, 3:] > 0).all(axis=1), :3]
        return {"x": visible[:, axes[0]], "y": visible[:, axes[1]], "color": hex_codes(visible)}

    return fill(_spec(axes), pixels=rows(pixels), centers=rows(palette))


@cache
def _spec(axes: tuple[int, int]) -> Spec:
    scale, ticks = {"domain": [-8, 263], "nice": False}, {"values": [0, 64, 128, 192, 255], "grid": False}
    encoding = as_given("color") | {
        name: amount(name, title=f"{CHANNELS[axis]} (0 to 255)", scale=scale, axis=ticks)
        for name, axis in zip("xy", axes, strict=True)
    }
    # A faint edge keeps white pixels in sight on a light page, and black ones on a dark page.
    dot = mark("circle", size=16, opacity=0.8, stroke=INK, strokeWidth=0.15)
    diamond = mark("point", shape="diamond", filled=True, size=130, opacity=1, stroke=INK, strokeWidth=1.2)
    layers = [layer("pixels", dot, **encoding), layer("centers", diamond, **encoding)]
    return finish(layers, height=320, **ON_CANVAS)
