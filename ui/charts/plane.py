"""The chart of points on a plane, with one scale on both axes, that can be clicked and dragged in."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from algos.fast.arrays import Array, Floats, Pixels
from data.pictures.encoding import indexed_png
from ui.charts.base import COLORS, GREY, png_url, rgb, xy
from ui.charts.spec import (
    CLICKABLE,
    ENDS,
    INK,
    ON_CANVAS,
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
    selection,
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
_PATH = {"order": amount("order"), "detail": category("path")}
_LAYERS: dict[str, tuple[Spec, Spec]] = {
    "ground": (mark("image", aspect=False), ENDS | {"url": category("url")}),
    "cells": (mark("line", filled=True, opacity=0.17), _PATH | as_given("color")),
    "boxes": (mark("rect"), ENDS | as_given("color", "opacity")),
    "cuts": (mark("rule"), ENDS | as_given("color", "width")),
    "spokes": (mark("rule", color=INK, opacity=0.55), ENDS),
    "points": (mark("point", filled=True, opacity=0.9), _LOOK),
    "hollow": (mark("point", strokeWidth=1.3, opacity=0.9), _LOOK),
    "rings": (mark("point", color=INK, strokeWidth=1.2, opacity=0.9), {}),
    "ball": (mark("line", color=INK, strokeWidth=1.5, strokeDash=[5, 3]), _PATH),
    "trails": (mark("line", color=INK, strokeWidth=1.3, opacity=0.7), _PATH),
    "starts": (mark("circle", size=26, color=INK, opacity=0.7), {}),
    "centers": (mark("point", filled=True, opacity=1, stroke=INK, strokeWidth=2), _LOOK),
    "names": (mark("text", color=INK, align="left", dx=9, dy=-9), {"text": category("text")}),
    "query": (mark("point", shape=CROSSHAIR, size=QUERY_SIZE, color=INK, opacity=1), {}),
}


def _layer(name: str) -> Spec:
    marks, encoding = _LAYERS[name]
    # Marks shrink with a small chart, so that they do not bury one another on a phone.
    if marks["type"] in ("point", "circle"):
        size = marks.get("size", f"frame.{name}Size")
        marks = marks | {"size": {"expr": f"{size} * shrink"}}
    return layer(name, marks | {"clip": True}, **encoding)


def _axis(name: str, length: str, gutter: int) -> Spec:
    axis = {
        "title": from_frame(f"{name}Title"),
        "titleLimit": {"expr": length},
        "tickCount": {"expr": f"max(3, {length} / 70)"},
        "grid": False,
        "domain": True,
        "domainColor": GREY,
        "ticks": True,
        "tickColor": GREY,
        "labelFlush": True,
        "labelExpr": "abs(datum.value) >= 1e5 ? format(datum.value, '~s') : datum.label",
        "labelLimit": gutter if name == "y" else 120,
        # A fixed gutter keeps the plot still when the labels change.
        "minExtent": gutter,
        "maxExtent": gutter,
    }
    scale = {"domain": [from_frame(name), from_frame(f"{name}2")], "nice": False, "zero": False}
    return amount(name, scale=scale, axis=axis)


@cache
def _spec(names: tuple[str, ...], aspect: float, pick: bool) -> Spec:
    return finish(
        [*map(_layer, names), *(_pointer_layers() if pick else [])],
        {"name": "height", "expr": f"width / {aspect}"},
        {"name": "shrink", "expr": "clamp(height / 340, 0.45, 1)"},
        *(_POINTER if pick else []),
        framed=True,
        encoding={"x": _axis("x", "width", 20), "y": _axis("y", "height", 42)},
        autosize={"type": "fit-x", "contains": "padding"},
        **ON_CANVAS,
    )


_DRAG = "pointerdown, [pointerdown, window:pointerup] > pointermove"
_PLACE = "invert('x', clamp(x(), 0, width)), invert('y', clamp(y(), 0, height))"
# `on` is Vega's own key. The time makes a second click on the same spot count as a change.
_POINTER: list[Spec] = [
    {"name": "pointer", "value": [0, 0, 0], "on": [{"events": _DRAG, "update": f"[{_PLACE}, now()]"}]},
    {
        "name": "dragging",
        "value": 0,
        "on": [{"events": "pointerdown", "update": "1"}, {"events": "window:pointerup", "update": "0"}],
    },
    # A canvas learns of a tap from touchend alone.
    selection(["x", "y", "n"], on="pointerup, touchend, pointerout[event.buttons]"),
]


def _pointer_layers() -> list[Spec]:
    """A marker that follows the pointer, under an invisible sheet whose datum is the pointer's place."""
    pointer = {
        "data": {"sequence": {"start": 0, "stop": 1}},
        "transform": [{"calculate": f"pointer[{i}]", "as": field} for i, field in enumerate("xyn")],
    }
    marker = _LAYERS["query"][0] | {"clip": True, "opacity": {"expr": "dragging"}}
    whole = {"x": {"value": 0}, "x2": {"value": "width"}, "y": {"value": 0}, "y2": {"value": "height"}}
    sheet = CLICKABLE | {"mark": mark("rect", opacity=0, cursor="crosshair"), "encoding": whole}
    return [pointer | {"mark": marker}, pointer | sheet]
