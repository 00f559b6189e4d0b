"""What all charts share: colours, shapes, and how rows are attached to a cached spec."""

import base64
from typing import Any, TypeAlias

import altair as alt
import numpy as np
import pyarrow as pa

from algos.checks import Array, Floats, Pixels

Spec: TypeAlias = dict[str, Any]
Rows: TypeAlias = dict[str, Any]  # Columns by name. A single value fills its column.

# Okabe and Ito's colours for colour-blind readers, and three more. With seven shapes, 70 pairs differ.
COLORS = np.array(
    [
        "#1f83c4",
        "#e69f00",
        "#009e73",
        "#cc79a7",
        "#d55e00",
        "#56b4e9",
        "#8a6fdf",
        "#b5a800",
        "#8c8c8c",
        "#a0674b",
    ]
)
SHAPES = np.array(["circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "triangle-right"])
GLYPHS = "●■▲◆▼✚►"
RAMP = ("#6a4cb8", "#3b76b0", "#21918c", "#5ec962", "#e8d820")
INK: Any = {"expr": "ink"}  # The colour of the page's text; see `finish`.
PAPER: Any = {"expr": "background"}
GREY = "#8a969c"
ACCENT = "#1b8fa9"
# Hundreds of SVG marks would slow every redraw of the page, not only that of their chart.
ON_CANVAS = {"usermeta": {"embedOptions": {"renderer": "canvas"}}}


def look(codes: Array) -> dict[str, Array]:
    """The colour and shape of each class or cluster, the same on every page."""
    return {"color": COLORS[codes % len(COLORS)], "shape": SHAPES[codes % len(SHAPES)]}


def rgb(colors: Any) -> Pixels:
    return np.array([list(bytes.fromhex(color[1:])) for color in colors], np.uint8)


def hex_codes(colors: Pixels) -> list[str]:
    return [f"#{color.tobytes().hex()}" for color in colors]


def ramp(levels: int) -> Pixels:
    """Colours from low to high, shape (levels, 3)."""
    places = np.linspace(0, len(RAMP) - 1, levels)
    channels = [np.interp(places, range(len(RAMP)), channel) for channel in rgb(RAMP).T]
    return np.column_stack(channels).astype(np.uint8)


def xy(points: Floats, suffix: str = "") -> dict[str, Array]:
    points = np.reshape(points, (-1, 2))
    return {f"x{suffix}": points[:, 0], f"y{suffix}": points[:, 1]}


def png_url(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


def source(name: str) -> alt.Chart:
    return alt.Chart(alt.NamedData(name))


def as_given(*fields: str) -> list[Any]:
    """Encodings whose fields already hold the colour, shape or size to draw."""
    channels = {
        "color": alt.Color("color:N", scale=None),
        "shape": alt.Shape("shape:N", scale=None),
        "size": alt.Size("size:Q", scale=None),
        "opacity": alt.FillOpacity("opacity:Q", scale=None),
        "width": alt.StrokeWidth("width:Q", scale=None),
    }
    return [channels[field] for field in fields]


def from_frame(name: str) -> dict[str, str]:
    """A value from the one row of the data set `frame`. Users' text is safe there, unlike in a spec."""
    return {"expr": f"frame.{name}"}


def finish(chart: Any, height: int | None = None, *, framed: bool = False) -> Spec:
    """The spec of a layered chart. If it is `framed`, its axis titles come from the data set `frame`."""
    spec = chart.to_dict(validate=False)
    spec["config"] = {
        # Streamlit's own tooltip lists our field names and colour codes, and is worked out for every mark.
        "mark": {"aria": False, "invalid": None, "tooltip": False},
        "axis": {"titleFontSize": 13, "titlePadding": 6, "labelPadding": 4},
    }
    # Only the browser knows whether the theme is light or dark.
    ink = {"name": "ink", "expr": "luminance(background) < 0.3 ? '#e4ebee' : '#1c2a30'"}
    spec["params"] = [ink, *spec.get("params", [])]
    if height:
        spec["height"] = height
    if framed:
        _add_frame(spec)
    return spec


def _add_frame(spec: Spec) -> None:
    """Vega takes an expression for a title, but Altair's schema does not know that."""
    for part in (spec, *spec["layer"]):
        for name in "xy":
            if axis := part.get("encoding", {}).get(name, {}).get("axis"):
                axis["title"] = from_frame(f"{name}Title")
    until_rows_arrive = "{x: 0, x2: 1, y: 0, y2: 1, xTitle: 'x', yTitle: 'y'}"
    frame = {"name": "frame", "expr": f"data('frame')[0] || {until_rows_arrive}"}
    spec["params"] = [frame, *spec["params"]]
    # Only a data set that some mark uses is kept.
    spec["layer"].insert(0, {"data": {"name": "frame"}, "mark": {"type": "point", "size": 0}})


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
