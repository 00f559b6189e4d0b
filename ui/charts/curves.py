"""The chart of one quantity against another: lines, with bands and marks of interest."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from ui.charts.base import ACCENT, INK, PAPER, Rows, Spec, as_given, fill, finish, source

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


def _layers(x: alt.X, y: alt.Y) -> dict[str, Any]:
    [color] = as_given("color")
    place = "scale('x', datum.x)"
    formats = x["axis"]["format"], y["axis"]["format"].replace("~%", ".1%")
    across, up = f"format(datum.x, '{formats[0]}')", f"format(datum.y, '{formats[1]}')"
    tip: Any = {"expr": f"frame.xTitle + ' = ' + {across} + '; ' + frame.yTitle + ' = ' + {up}"}
    dash = alt.StrokeDash(
        "dashed:N", scale=alt.Scale(domain=[False, True], range=[[1, 0], [5, 3]]), legend=None
    )
    names = source("names").encode(x, y, text="text:N")
    align = {"expr": f"{place} > width - 60 ? 'right' : {place} < 60 ? 'left' : 'center'"}
    lettering: dict[str, Any] = {"fontSize": 12, "fontWeight": 600, "dy": -15, "align": align}
    return {
        "span": source("span").mark_rect(color="#009e73", opacity=0.14).encode(x, x2="x2"),
        "band": source("band").mark_area(color=MAIN, opacity=0.2).encode(x, y, y2="y2"),
        "lines": source("lines").mark_line().encode(x, y, color=color, strokeDash=dash),
        "dots": source("dots").mark_circle(size=34, opacity=1, tooltip=tip).encode(x, y, color=color),
        "level": source("level").mark_rule(color=INK, opacity=0.5, strokeDash=[2, 3]).encode(y),
        "here": source("here").mark_rule(color=INK, opacity=0.6).encode(x),
        "rings": source("rings").mark_point(size=170, color=INK, opacity=1).encode(x, y),
        # The thick copy, in the page's colour, keeps a name clear of the lines behind it.
        "names": alt.layer(
            names.mark_text(stroke=PAPER, strokeWidth=5, strokeJoin="round", **lettering),
            names.mark_text(color=INK, **lettering),
        ),
    }


@cache
def _spec(names: tuple[str, ...], height: int, x_format: str, y_format: str, log_x: bool) -> Spec:
    across = alt.Axis(format=x_format, grid=False, ticks=True, labelOverlap=True)
    if x_format == "d":
        across.tickMinStep = 1
    x_scale = (
        alt.Scale(type="log", base=2, nice=False, padding=12)
        if log_x
        else alt.Scale(zero=False, nice=False, padding=12)
    )
    x = alt.X("x:Q", axis=across, scale=x_scale)
    y = alt.Y(
        "y:Q",
        axis=alt.Axis(format=y_format, tickCount=5, titleLimit=height - 30),
        scale=alt.Scale(zero=False, nice=False, padding=24),
    )
    known = _layers(x, y)
    return finish(alt.layer(*(known[name] for name in names)), height, framed=True)
