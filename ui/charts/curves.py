"""The chart of one quantity against another: lines, with bands and marks of interest."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from ui.charts.base import ACCENT
from ui.charts.spec import (
    INK,
    PAPER,
    Rows,
    Spec,
    amount,
    as_given,
    category,
    fill,
    finish,
    from_frame,
    layer,
    mark,
)

# These are not class colours: a curve is no class.
MAIN, SECOND = ACCENT, "#b0764f"


def curves(
    titles: Sequence[str],
    *,
    height: int = 280,
    x_format: str = "~g",
    y_format: str = ",~r",
    log_x: bool = False,
    **layers: Rows,
) -> Spec:
    """`layers` gives rows to some of those in `_layers`, bottom first."""
    spec = _spec(tuple(layers), height, x_format, y_format, log_x)
    return fill(spec, frame={"xTitle": titles[0], "yTitle": titles[1]}, **layers)


def series(x: ArrayLike, *lines: tuple[ArrayLike, str]) -> Rows:
    """Rows for lines over the same x, each given by its values and its colour. Gaps are left out."""
    x, y = np.asarray(x, float), np.concatenate([np.asarray(values, float) for values, _ in lines])
    colors = np.repeat([color for _, color in lines], len(x))
    known = np.isfinite(y)
    dashed = colors != lines[0][1]
    return {
        "x": np.tile(x, len(lines))[known],
        "y": y[known],
        "color": colors[known],
        "dashed": dashed[known],
    }


def _layers(x: Spec, y: Spec) -> dict[str, Spec]:
    color, place = as_given("color"), "scale('x', datum.x)"
    formats = x["axis"]["format"], y["axis"]["format"].replace("~%", ".1%")
    across, up = f"format(datum.x, '{formats[0]}')", f"format(datum.y, '{formats[1]}')"
    tip = {"expr": f"frame.xTitle + ' = ' + {across} + '; ' + frame.yTitle + ' = ' + {up}"}
    dash = category("dashed", scale={"domain": [False, True], "range": [[1, 0], [5, 3]]}, legend=None)
    align = {"expr": f"{place} > width - 60 ? 'right' : {place} < 60 ? 'left' : 'center'"}
    lettering = mark("text", fontSize=12, fontWeight=600, dy=-15, align=align)
    # A thick copy, in the page's colour, keeps a name clear of the lines behind it.
    copies = (
        lettering | {"stroke": PAPER, "strokeWidth": 5, "strokeJoin": "round"},
        lettering | {"color": INK},
    )
    return {
        "span": layer("span", mark("rect", color="#009e73", opacity=0.14), x=x, x2={"field": "x2"}),
        "band": layer("band", mark("area", color=MAIN, opacity=0.2), x=x, y=y, y2={"field": "y2"}),
        "lines": layer("lines", mark("line"), x=x, y=y, strokeDash=dash, **color),
        "dots": layer("dots", mark("circle", size=34, opacity=1, tooltip=tip), x=x, y=y, **color),
        "level": layer("level", mark("rule", color=INK, opacity=0.5, strokeDash=[2, 3]), y=y),
        "here": layer("here", mark("rule", color=INK, opacity=0.6), x=x),
        "rings": layer("rings", mark("point", size=170, color=INK, opacity=1), x=x, y=y),
        "names": {"layer": [layer("names", copy, x=x, y=y, text=category("text")) for copy in copies]},
    }


@cache
def _spec(names: tuple[str, ...], height: int, x_format: str, y_format: str, log_x: bool) -> Spec:
    across = {"title": from_frame("xTitle"), "format": x_format, "grid": False, "ticks": True}
    if x_format == "d":
        across["tickMinStep"] = 1
    up = {"title": from_frame("yTitle"), "format": y_format, "tickCount": 5, "titleLimit": height - 30}
    x_scale: Spec = {"type": "log", "base": 2} if log_x else {"zero": False}
    x = amount("x", axis=across | {"labelOverlap": True}, scale=x_scale | {"nice": False, "padding": 12})
    y = amount("y", axis=up, scale={"zero": False, "nice": False, "padding": 24})
    known = _layers(x, y)
    return finish([known[name] for name in names], height=height, framed=True)
