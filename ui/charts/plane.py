"""The chart of points on a plane, with one scale on both axes, that can be clicked and dragged in."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import altair as alt
import numpy as np

from algos.fast.arrays import Array, Floats, Pixels
from data.pictures.encoding import indexed_png
from ui.charts.base import COLORS, GREY, png_url, rgb, xy
from ui.charts.pointer import pointer_layers
from ui.charts.spec import (
    COLOR,
    ENDS,
    INK,
    ON_CANVAS,
    OPACITY,
    SHAPE,
    WIDTH,
    Rows,
    Spec,
    fill,
    source,
    titled,
)

WIDE = 1.6  # width over height
MOST_DOTS = 1500  # More would paint slowly, so charts of larger tables show a sample.
GRID = (224, 140)  # Pixels of a shaded ground, in the proportion WIDE.
QUERY_SIZE = 620
CROSSHAIR = "M-1,0H-.3M.3,0H1M0,-1V-.3M0,.3V1M-.62,0A.62,.62 0 1 0 .62,0A.62,.62 0 1 0 -.62,0"


def plane(
    corners: Floats,
    titles: Sequence[str],
    *,
    aspect: float = WIDE,
    pick: bool = False,
    ground: str = "",
    **given: Rows | None,
) -> Spec:
    """`corners` (2, 2) bound the view. `given` has rows for some of the `_layers`, bottom first."""
    layers = {name: rows for name, rows in given.items() if rows is not None}
    (x, y), (x2, y2) = corners
    box = {"x": x, "y": y, "x2": x2, "y2": y2}
    if ground:
        layers = {"ground": box | {"url": ground}} | layers
    frame = box | {"xTitle": titles[0], "yTitle": titles[1]}
    # A layer's marks share one size. Sent once, and not as a column, it spares the browser some reading.
    frame |= {f"{name}Size": rows["size"] for name, rows in layers.items() if "size" in rows}
    layers = {name: {key: rows[key] for key in rows if key != "size"} for name, rows in layers.items()}
    return fill(_spec(tuple(layers), aspect, pick), frame=frame, **layers)


def shading(codes: Array, palette: Pixels | None = None, opacity: int = 62) -> str:
    """One small see-through image, from a colour number for each pixel of GRID. Rects paint far slower."""
    colors = rgb(COLORS) if palette is None else palette
    see_through = np.column_stack([colors, np.full(len(colors), opacity, np.uint8)])
    indices = (codes % len(colors)).astype(np.uint8).reshape(GRID[::-1])
    return png_url(indexed_png(see_through, indices))


def paths(places: Floats, path: Array | int = 0) -> Rows:
    """Rows for lines or polygons through the places, in their order. Those of one `path` are joined."""
    return xy(places) | {"order": np.arange(len(places)), "path": path}


def dot_size(n: int) -> int:
    return 110 if n <= 30 else 55 if n <= 200 else 30 if n <= 1000 else 12


def _size(size: object) -> alt.ExprRef:
    """Marks shrink with a small chart, so that they do not bury one another on a phone."""
    return alt.ExprRef(f"({size}) * clamp(height / 340, 0.45, zoom * zoom)")


def _points(name: str, **style: Any) -> alt.Chart:
    size = style.pop("size", f"frame.{name}Size")
    return source(name).mark_point(clip=True, size=_size(size), **style)


def _lines(name: str, **style: Any) -> alt.Chart:
    return source(name).mark_line(clip=True, **style).encode(alt.Order("order:Q"), alt.Detail("path:N"))


@cache
def _layers() -> dict[str, alt.Chart]:
    return {
        "ground": source("ground").mark_image(clip=True, aspect=False).encode(*ENDS, alt.Url("url:N")),
        "cells": _lines("cells", filled=True, opacity=0.17).encode(COLOR),
        "boxes": source("boxes").mark_rect(clip=True).encode(*ENDS, COLOR, OPACITY),
        "cuts": source("cuts").mark_rule(clip=True).encode(*ENDS, COLOR, WIDTH),
        "spokes": source("spokes").mark_rule(clip=True, color=INK, opacity=0.55).encode(*ENDS),
        "points": _points("points", filled=True, opacity=0.9).encode(COLOR, SHAPE),
        "hollow": _points("hollow", strokeWidth=1.3, opacity=0.9).encode(COLOR, SHAPE),
        "rings": _points("rings", color=INK, strokeWidth=1.2, opacity=0.9),
        "ball": _lines("ball", color=INK, strokeWidth=1.5, strokeDash=[5, 3]),
        "trails": _lines("trails", color=INK, strokeWidth=1.3, opacity=0.7),
        "starts": _points("starts", filled=True, size="frame.startsSize || 26", color=INK, opacity=0.7),
        "centers": _points("centers", filled=True, opacity=1, stroke=INK, strokeWidth=2).encode(COLOR, SHAPE),
        "names": source("names")
        .mark_text(clip=True, color=INK, align="left", dx=9, dy=-9)
        .encode(alt.Text("text:N")),
        "query": _points("query", shape=CROSSHAIR, size=QUERY_SIZE, color=INK, opacity=1),
    }


def _axis(length: str, **extent: Any) -> alt.Axis:
    return alt.Axis(
        title=None,
        tickCount=alt.ExprRef(f"max(3, {length} / 70 / zoom)"),
        grid=False,
        domain=True,
        domainColor=GREY,
        ticks=True,
        tickColor=GREY,
        labelFlush=True,
        labelExpr="abs(datum.value) >= 1e5 ? format(datum.value, '~s') : datum.label",
        **extent,
    )


def _scale(name: str) -> alt.Scale:
    return alt.Scale(domain=alt.ExprRef(f"[frame.{name}, frame.{name}2]"), nice=False, zero=False)


@cache
def _spec(names: tuple[str, ...], aspect: float, pick: bool) -> Spec:
    x = alt.X("x:Q", scale=_scale("x"), axis=_axis("width"))
    # A fixed gutter keeps the plot still when the labels change.
    gutter = dict.fromkeys(["labelLimit", "minExtent", "maxExtent"], alt.ExprRef("42 * zoom"))
    y = alt.Y("y:Q", scale=_scale("y"), axis=_axis("height", **gutter))
    return titled(
        [*(_layers()[name] for name in names), *(pointer_layers(CROSSHAIR, QUERY_SIZE) if pick else [])],
        alt.param("height", expr=f"width / {aspect}"),
        encoding={"x": x, "y": y},
        autosize=alt.AutoSizeParams(type="fit-x", contains="padding"),
        usermeta=ON_CANVAS,
    )
