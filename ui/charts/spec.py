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
_ZOOM = alt.param("zoom", value=1)  # See `enlarged`.
_FRAME = alt.param("frame", expr="data('frame')[0] || {x: 0, x2: 1, y: 0, y2: 1, yTitle: ''}")
_SMALL, _LARGE = alt.ExprRef("12 * zoom"), alt.ExprRef("13 * zoom")
_CONFIG = alt.Config(
    # Streamlit's own tooltip lists our field names and colour codes, and is worked out for every mark.
    mark=alt.MarkConfig(aria=False, invalid=None, tooltip=False),
    text=alt.MarkConfig(fontSize=_SMALL),
    axis=alt.AxisConfig(
        labelColor=INK,
        labelFontSize=_SMALL,
        labelPadding=4,
        titleColor=INK,
        titleFontSize=_LARGE,
        titlePadding=6,
    ),
    title=alt.TitleConfig(
        color=INK, fontSize=_LARGE, fontWeight=400, anchor="middle", align="center", frame="group", offset=4
    ),
)


def source(name: str) -> alt.Chart:
    """A chart of the rows that `fill` supplies under this name.

    Encode with channels, such as alt.Text("text:N"). Altair takes 5 ms over each plain string or alt.value.
    """
    return alt.Chart(alt.NamedData(name))


def finish(chart: alt.Chart | alt.LayerChart, *params: alt.Parameter) -> Spec:
    """The spec of a chart, in the app's style. The tests validate it, so that visitors need not wait."""
    spec = chart.to_dict(validate=False)
    # Altair would copy every layer to add these.
    added = [param.param.to_dict() for param in (_INK, _ZOOM, *params)]
    return spec | {"config": _CONFIG.to_dict(), "params": [*added, *spec.get("params", [])]}


def titled(layers: Sequence[alt.Chart | alt.LayerChart], *params: alt.Parameter, **properties: Any) -> Spec:
    """Layers whose axes are named by `xTitle` and `yTitle`, in the one row of the data set `frame`.

    An axis takes only a fixed title. As data, users' text is safe, and a new title needs no new spec.
    """
    across = source("frame").mark_text(
        color=INK, fontSize=_LARGE, dy=alt.ExprRef("34 * zoom"), limit=alt.ExprRef("width")
    )
    across = across.encode(alt.XValue(alt.ExprRef("width / 2")), alt.YValue("height"), alt.Text("xTitle:N"))
    up = alt.Title(alt.ExprRef("frame.yTitle"), orient="left", limit=alt.ExprRef("height + 40"))
    return finish(alt.LayerChart(layer=[*layers, across], title=up, **properties), _FRAME, *params)


def fill(spec: Spec, height: int = 0, /, **datasets: Rows) -> Spec:
    """A copy of the spec with its rows. When only rows change, the browser redraws in place."""
    sized = spec | {"height": height} if height else spec
    return sized | {"datasets": {name: _arrow(rows) for name, rows in datasets.items()}}


def enlarged(spec: Spec) -> Spec:
    """For a projector: type, marks and a fixed height grow with the window, like the page's text."""
    grown = [alt.param("zoom", expr="clamp(min(windowSize()[0] / 940, windowSize()[1] / 535), 1, 2)")]
    if "height" in spec:
        plot = spec["height"] - 45  # Without its axis.
        grown.append(alt.param("height", expr=f"{plot} * max(0.7, windowSize()[1] / 768)"))
    kept = [param for param in spec["params"] if param["name"] != "zoom"]
    fitted = {"autosize": {"type": "fit-x", "contains": "padding"}}
    return fitted | spec | {"params": [*(param.param.to_dict() for param in grown), *kept]}


def rows_of(spec: Spec, name: str) -> pa.Table:
    """The rows that `fill` attached under this name."""
    return pa.ipc.open_stream(spec["datasets"][name]).read_all()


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
