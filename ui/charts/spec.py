"""From an Altair chart to a spec that is cached, and how rows are attached to it."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import altair as alt
import numpy as np
import pyarrow as pa

from algos.fast.arrays import Array

Spec: TypeAlias = dict[str, Any]
Rows: TypeAlias = dict[str, Any]  # Columns by name. A single value fills its column.

INK = alt.ExprRef("ink")  # The colour of the page's text.
PAPER = alt.ExprRef("background")
# Hundreds of SVG marks would slow every redraw of the page, not only that of their chart.
ON_CANVAS = {"embedOptions": {"renderer": "canvas"}}

# Encodings whose fields already hold what is to be drawn.
COLOR = alt.Color("color:N").scale(None)
SHAPE = alt.Shape("shape:N").scale(None)
SIZE = alt.Size("size:Q").scale(None)
OPACITY = alt.FillOpacity("opacity:Q").scale(None)
WIDTH = alt.StrokeWidth("width:Q").scale(None)
ENDS = alt.X2("x2"), alt.Y2("y2")  # The far corner of a box, or end of a rule.

# Only the browser knows whether the theme is light or dark.
_INK = alt.param("ink", expr="luminance(background) < 0.3 ? '#e4ebee' : '#1c2a30'")
_FRAME = alt.param("frame", expr="data('frame')[0] || {x: 0, x2: 1, y: 0, y2: 1, yTitle: ''}")
_CONFIG = alt.Config(
    # Streamlit's own tooltip lists our field names and colour codes, and is worked out for every mark.
    mark=alt.MarkConfig(aria=False, invalid=None, tooltip=False),
    axis=alt.AxisConfig(labelColor=INK, labelPadding=4, titleColor=INK, titleFontSize=13, titlePadding=6),
    title=alt.TitleConfig(
        color=INK, fontSize=13, fontWeight=400, anchor="middle", align="center", frame="group", offset=4
    ),
)


def source(name: str) -> alt.Chart:
    """A chart of the rows that `fill` supplies under this name."""
    return alt.Chart(alt.NamedData(name))


def finish(chart: alt.Chart | alt.LayerChart, *params: alt.Parameter) -> Spec:
    """The spec of a chart, in the app's style. The tests validate it, so that visitors need not wait."""
    spec = chart.to_dict(validate=False)
    # Altair would copy every layer to add these.
    added = [param.param.to_dict() for param in (_INK, *params)]
    return spec | {"config": _CONFIG.to_dict(), "params": [*added, *spec.get("params", [])]}


def titled(
    layers: Sequence[alt.Chart | alt.LayerChart], *params: alt.Parameter, **properties: object
) -> Spec:
    """Layers whose axes are named by `xTitle` and `yTitle`, in the one row of the data set `frame`.

    An axis takes only a fixed title. As data, users' text is safe, and a new title needs no new spec.
    """
    across = source("frame").mark_text(color=INK, fontSize=13, dy=34, limit=alt.ExprRef("width"))
    across = across.encode(x=alt.value(alt.ExprRef("width / 2")), y=alt.value("height"), text="xTitle:N")
    up = alt.Title(alt.ExprRef("frame.yTitle"), orient="left", limit=alt.ExprRef("height + 40"))
    return finish(alt.layer(*layers, across, title=up, **properties), _FRAME, *params)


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
