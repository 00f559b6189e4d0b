"""The chart of points on a plane, with one scale on both axes, that can be clicked and dragged in."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import altair as alt
import numpy as np

from algos.checks import Array, Floats, Pixels
from data.encoding import indexed_png
from ui.charts.base import (
    COLORS,
    GREY,
    INK,
    ON_CANVAS,
    Rows,
    Spec,
    as_given,
    fill,
    finish,
    from_frame,
    png_url,
    rgb,
    xy,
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
    **layers: Rows,
) -> Spec:
    """`corners` (2, 2) bound the view. `layers` gives rows to some of those in `_LAYERS`, bottom first."""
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


# Each layer's mark, and its encodings besides x and y.
_LOOK = as_given("color", "shape")
_ENDS = [alt.X2("x2"), alt.Y2("y2")]
_PATH = [alt.Order("order:Q"), alt.Detail("path:N")]
_LAYERS: dict[str, tuple[dict[str, Any], list[Any]]] = {
    "ground": ({"type": "image", "aspect": False}, [alt.Url("url:N"), *_ENDS]),
    "cells": ({"type": "line", "filled": True, "opacity": 0.17}, [*as_given("color"), *_PATH]),
    "boxes": ({"type": "rect"}, [*as_given("color", "opacity"), *_ENDS]),
    "cuts": ({"type": "rule"}, [*as_given("color", "width"), *_ENDS]),
    "spokes": ({"type": "rule", "color": INK, "opacity": 0.55}, _ENDS),
    "points": ({"type": "point", "filled": True, "opacity": 0.9}, _LOOK),
    "hollow": ({"type": "point", "strokeWidth": 1.3, "opacity": 0.9}, _LOOK),
    "rings": ({"type": "point", "color": INK, "strokeWidth": 1.2, "opacity": 0.9}, []),
    "ball": ({"type": "line", "color": INK, "strokeWidth": 1.5, "strokeDash": [5, 3]}, _PATH),
    "trails": ({"type": "line", "color": INK, "strokeWidth": 1.3, "opacity": 0.7}, _PATH),
    "starts": ({"type": "circle", "size": 26, "color": INK, "opacity": 0.7}, []),
    "centers": ({"type": "point", "filled": True, "opacity": 1, "stroke": INK, "strokeWidth": 2}, _LOOK),
    "names": ({"type": "text", "color": INK, "align": "left", "dx": 9, "dy": -9}, [alt.Text("text:N")]),
    "query": ({"type": "point", "shape": CROSSHAIR, "size": QUERY_SIZE, "color": INK, "opacity": 1}, []),
}


def _layer(name: str) -> alt.Chart:
    mark, encodings = _LAYERS[name]
    # Marks shrink with a small chart, so that they do not bury one another on a phone.
    if mark["type"] in ("point", "circle"):
        size = mark.get("size", f"frame.{name}Size")
        mark = mark | {"size": {"expr": f"{size} * shrink"}}
    return alt.Chart(alt.NamedData(name), mark=alt.MarkDef(clip=True, **mark)).encode(*encodings)


def _axis(channel: type, name: str, length: str, gutter: int) -> Any:
    axis = alt.Axis(
        titleLimit={"expr": length},
        tickCount={"expr": f"max(3, {length} / 70)"},
        grid=False,
        domain=True,
        domainColor=GREY,
        ticks=True,
        tickColor=GREY,
        labelFlush=True,
        labelExpr="abs(datum.value) >= 1e5 ? format(datum.value, '~s') : datum.label",
        labelLimit=gutter if name == "y" else 120,
        # A fixed gutter keeps the plot still when the labels change.
        minExtent=gutter,
        maxExtent=gutter,
    )
    scale = alt.Scale(domain=[from_frame(name), from_frame(f"{name}2")], nice=False, zero=False)
    return channel(f"{name}:Q", scale=scale, axis=axis)


@cache
def _spec(names: tuple[str, ...], aspect: float, pick: bool) -> Spec:
    axes = [_axis(alt.X, "x", "width", 20), _axis(alt.Y, "y", "height", 42)]
    layers = [_layer(name) for name in names]
    if pick:
        layers += _pointer_layers()
    spec = finish(alt.layer(*layers).encode(*axes), framed=True)
    spec["autosize"] = {"type": "fit-x", "contains": "padding"}
    sizes = [
        {"name": "height", "expr": f"width / {aspect}"},
        {"name": "shrink", "expr": "clamp(height / 340, 0.45, 1)"},
    ]
    spec["params"] = [*sizes, *(_POINTER if pick else []), *spec["params"]]
    return spec | ON_CANVAS


_DRAG = "pointerdown, [pointerdown, window:pointerup] > pointermove"
_PLACE = "invert('x', clamp(x(), 0, width)), invert('y', clamp(y(), 0, height))"
# `on` is Vega's own key. The time makes a second click on the same spot count as a change.
_POINTER = [
    {"name": "pointer", "value": [0, 0, 0], "on": [{"events": _DRAG, "update": f"[{_PLACE}, now()]"}]},
    {
        "name": "dragging",
        "value": 0,
        "on": [{"events": "pointerdown", "update": "1"}, {"events": "window:pointerup", "update": "0"}],
    },
]


def _pointer_layers() -> list[alt.Chart]:
    """A marker that follows the pointer, under an invisible sheet whose datum is the pointer's place."""
    pointer = alt.Chart(alt.sequence(0, 1)).transform_calculate(
        x="pointer[0]", y="pointer[1]", n="pointer[2]"
    )
    release = (
        "pointerup, touchend, pointerout[event.buttons]"  # A canvas learns of a tap from touchend alone.
    )
    pick = alt.selection_point("pick", fields=["x", "y", "n"], toggle=False, clear=False, on=release)
    marker = pointer.mark_point(
        clip=True, shape=CROSSHAIR, size=QUERY_SIZE, color=INK, opacity={"expr": "dragging"}
    )
    sheet = pointer.mark_rect(opacity=0, cursor="crosshair").encode(
        x=alt.value(0), x2=alt.value("width"), y=alt.value(0), y2=alt.value("height")
    )
    return [marker, sheet.add_params(pick)]
