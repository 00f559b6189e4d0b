"""The parts of a Vega-Lite spec, and how rows are attached to a cached one."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa

from algos.fast.arrays import Array

Spec: TypeAlias = dict[str, Any]
Rows: TypeAlias = dict[str, Any]  # Columns by name. A single value fills its column.

INK = {"expr": "ink"}  # The colour of the page's text; see `finish`.
PAPER = {"expr": "background"}
ENDS = {"x2": {"field": "x2"}, "y2": {"field": "y2"}}  # The far corner of a box, or end of a rule.
CLICKABLE = {"name": "sheet"}  # Marks the one layer that `selection` listens to.
# Hundreds of SVG marks would slow every redraw of the page, not only that of their chart.
ON_CANVAS: Spec = {"usermeta": {"embedOptions": {"renderer": "canvas"}}}


def amount(field: str, **options: Any) -> Spec:
    return {"field": field, "type": "quantitative", **options}


def category(field: str, **options: Any) -> Spec:
    return {"field": field, "type": "nominal", **options}


def as_given(*fields: str) -> Spec:
    """Encodings whose fields already hold the colour, shape or size to draw."""
    channels = {
        "color": category("color", scale=None),
        "shape": category("shape", scale=None),
        "size": amount("size", scale=None),
        "fillOpacity": amount("opacity", scale=None),
        "strokeWidth": amount("width", scale=None),
    }
    return {channel: encoding for channel, encoding in channels.items() if encoding["field"] in fields}


def mark(kind: str, **style: Any) -> Spec:
    return {"type": kind, **style}


def layer(rows: str, marks: Spec, **encoding: Spec) -> Spec:
    """Marks for the data set named `rows`, which `fill` supplies."""
    return {"data": {"name": rows}, "mark": marks, "encoding": encoding}


def selection(fields: Sequence[str], **options: str) -> Spec:
    """The parameter `pick`, which tells the page the `fields` of a clicked mark in the CLICKABLE layer."""
    select = {"type": "point", "fields": list(fields), "toggle": False, "clear": False, **options}
    return {"name": "pick", "select": select, "views": [CLICKABLE["name"]]}


def from_frame(name: str) -> dict[str, str]:
    """A value from the one row of the data set `frame`. Users' text is safe there, unlike in a spec."""
    return {"expr": f"frame.{name}"}


def finish(layers: Sequence[Spec], *params: Spec, framed: bool = False, **options: Any) -> Spec:
    """The spec of a chart, from its layers, bottom first. One that is `framed` can use `from_frame`."""
    config = {
        # Streamlit's own tooltip lists our field names and colour codes, and is worked out for every mark.
        "mark": {"aria": False, "invalid": None, "tooltip": False},
        "axis": {"titleFontSize": 13, "titlePadding": 6, "labelPadding": 4},
    }
    # Only the browser knows whether the theme is light or dark.
    shared = [{"name": "ink", "expr": "luminance(background) < 0.3 ? '#e4ebee' : '#1c2a30'"}]
    if framed:
        until_rows_arrive = "{x: 0, x2: 1, y: 0, y2: 1, xTitle: 'x', yTitle: 'y'}"
        shared.append({"name": "frame", "expr": f"data('frame')[0] || {until_rows_arrive}"})
        # Only a data set that some mark uses is kept.
        layers = [layer("frame", mark("point", size=0)), *layers]
    return {"layer": list(layers), "params": [*shared, *params], "config": config, **options}


def fill(spec: Spec, **datasets: Rows) -> Spec:
    """A copy of the spec with its rows. When only rows change, the browser redraws in place."""
    return spec | {"datasets": {name: _arrow(rows) for name, rows in datasets.items()}}


def _column(values: Array) -> Any:
    if values.dtype.kind == "U":  # As a dictionary, so that the browser decodes each text once.
        return pa.array(values.tolist(), pa.string()).dictionary_encode()
    # Vega cannot do arithmetic on the BigInts that 64-bit integers become.
    return values.astype(float) if values.dtype.kind in "iu" else values


def _arrow(rows: Rows) -> bytes:
    columns = np.broadcast_arrays(*map(np.atleast_1d, rows.values()))
    table = pa.table([_column(values) for values in columns], list(rows))
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table)
    return sink.getvalue().to_pybytes()
