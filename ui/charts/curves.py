"""The chart of one quantity against another: lines, with bands and marks of interest."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from ui.charts.base import ACCENT
from ui.charts.spec import COLOR, INK, PAPER, Rows, Spec, fill, source, titled

# These are not class colours: a curve is no class.
MAIN, SECOND = ACCENT, "#b0764f"
DASH = alt.StrokeDash("dashed:N").scale(domain=[False, True], range=[[1, 0], [5, 3]]).legend(None)


def curves(
    titles: Sequence[str],
    *,
    height: int = 280,
    x_format: str = "~g",
    y_format: str = ",~r",
    log_x: bool = False,
    y_range: tuple[float, float] | None = None,
    **given: Rows | None,
) -> Spec:
    """`given` has rows for "names" and any `_layer`, bottom first. `y_range` fixes the y axis."""
    layers = {name: rows for name, rows in given.items() if rows is not None}
    spec = _spec(tuple(layers), x_format, y_format, log_x, y_range)
    return fill(spec, height, frame={"xTitle": titles[0], "yTitle": titles[1]}, **layers)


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


def _names(x: alt.X, y: alt.Y) -> alt.LayerChart:
    place = "scale('x', datum.x)"
    align = alt.ExprRef(f"{place} > width - 60 ? 'right' : {place} < 60 ? 'left' : 'center'")
    names = source("names").encode(x, y, alt.Text("text:N"))
    lettering: dict[str, Any] = {"fontWeight": 600, "dy": alt.ExprRef("-15 * zoom"), "align": align}
    # A thick copy, in the page's colour, keeps a name clear of the lines behind it.
    halo = names.mark_text(stroke=PAPER, strokeWidth=5, strokeJoin="round", **lettering)
    return halo + names.mark_text(color=INK, **lettering)


def _layer(name: str, x: alt.X, y: alt.Y, tip: alt.ExprRef) -> alt.Chart:
    rows = source(name)
    layers = {
        "span": lambda: rows.mark_rect(color="#009e73", opacity=0.14).encode(x, alt.X2("x2")),
        "band": lambda: rows.mark_area(color=MAIN, opacity=0.2).encode(x, y, alt.Y2("y2")),
        "lines": lambda: rows.mark_line().encode(x, y, COLOR, DASH),
        "dots": lambda: rows.mark_circle(size=34, opacity=1, tooltip=tip).encode(x, y, COLOR),
        "level": lambda: rows.mark_rule(color=INK, opacity=0.5, strokeDash=[2, 3]).encode(y),
        "here": lambda: rows.mark_rule(color=INK, opacity=0.6).encode(x),
        "rings": lambda: rows.mark_point(size=170, color=INK, opacity=1).encode(x, y),
    }
    return layers[name]()


@cache
def _spec(
    names: tuple[str, ...], x_format: str, y_format: str, log_x: bool, y_range: tuple[float, float] | None
) -> Spec:
    step = 1 if x_format == "d" else alt.Undefined
    kind: dict[str, Any] = {"type": "log", "base": 2} if log_x else {"zero": False}
    x = alt.X("x:Q").scale(nice=False, padding=12, **kind)
    x = x.axis(title=None, format=x_format, grid=False, ticks=True, labelOverlap=True, tickMinStep=step)
    y = alt.Y("y:Q").axis(title=None, format=y_format, tickCount=5)
    y = y.scale(domain=y_range, nice=False) if y_range else y.scale(zero=False, nice=False, padding=24)
    across, up = f"format(datum.x, '{x_format}')", f"format(datum.y, '{y_format.replace('~%', '.1%')}')"
    tip = alt.ExprRef(f"frame.xTitle + ' = ' + {across} + '; ' + frame.yTitle + ' = ' + {up}")
    return titled([_names(x, y) if name == "names" else _layer(name, x, y, tip) for name in names])
