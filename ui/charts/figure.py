"""A chart as a file that stands alone: on white, with its title, legend and notes."""

import json
import subprocess
import sys
import textwrap
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import altair as alt

from ui.charts.base import GLYPHS, SHAPES
from ui.charts.spec import INK, Spec, rows_of, source

WIDTH = 640
_RENDER = Path(__file__).with_name("render.py")
_ONE_AT_A_TIME = threading.Lock()  # A whole class may press the button at once.
_LINES = {"━": "M-1.4,-.2h2.8v.4h-2.8z", "╍": "M-1.4,-.2h1.1v.4h-1.1zM.3,-.2h1.1v.4h-1.1z"}
_SHAPES = dict(zip(GLYPHS, SHAPES.tolist(), strict=True)) | _LINES
# On a page, Streamlit's theme does this.
_PLAIN = {
    "view": {"stroke": None},
    "axisBand": {"domain": False, "ticks": False},
    "font": "Arial, sans-serif",
}


class Entry(NamedTuple):
    """A line of a legend. `glyph` is one of GLYPHS, or ━ or ╍ for a line."""

    text: str
    color: str
    glyph: str = "●"


def svg(spec: Spec, title: str, legend: Sequence[Entry] = (), notes: Sequence[str] = ()) -> str:
    return _render(_figure(spec, title, legend, notes), "svg").decode()


def png(spec: Spec, title: str, legend: Sequence[Entry] = (), notes: Sequence[str] = ()) -> bytes:
    return _render(_figure(spec, title, legend, notes), "png")


def _render(figure: Spec, kind: str) -> bytes:
    # JSON has no NaN or infinity.
    plain = json.loads(json.dumps(figure), parse_constant=lambda _: None)
    with _ONE_AT_A_TIME:
        return subprocess.check_output(
            [sys.executable, "-P", _RENDER, kind], input=json.dumps(plain).encode()
        )


def _figure(spec: Spec, title: str, legend: Sequence[Entry], notes: Sequence[str]) -> Spec:
    heading = textwrap.wrap(title, 75)
    rows = {name: rows_of(spec, name).to_pylist() for name in spec["datasets"]}
    rows["legend entries"] = [entry._asdict() for entry in legend]
    rows["words"] = [{"title": heading, "notes": textwrap.wrap("; ".join(filter(None, notes)), 110)}]
    unit = {key: spec[key] for key in ("mark", "transform") if key in spec}
    extras = [*_words(len(heading)), *([_legend(legend)] if legend else [])]
    return {key: value for key, value in spec.items() if key not in unit} | {
        "layer": [*spec.get("layer", [unit]), alt.layer(*extras).to_dict(validate=False)],
        "datasets": rows,
        "resolve": {"scale": {"fill": "independent", "shape": "independent"}},
        "config": spec["config"] | _PLAIN,
        "width": WIDTH,
        "autosize": "pad",
        "padding": 16,
    }


def _words(title_lines: int) -> list[alt.Chart]:
    words = source("words").encode(x=alt.value(0))
    title = words.mark_text(align="left", color=INK, fontSize=16, fontWeight=700, dy=-18 * title_lines)
    notes = words.mark_text(align="left", color=INK, dy=60)
    return [title.encode(y=alt.value(0), text="title:N"), notes.encode(y=alt.value("height"), text="notes:N")]


def _legend(entries: Sequence[Entry]) -> alt.Chart:
    """Unseen marks, one for each entry, from which Vega-Lite makes the legend."""
    look = alt.Legend(
        title=None, symbolSize=130, symbolOpacity=1, symbolStrokeWidth=0, labelFontSize=13, labelLimit=320
    )
    colors, shapes = [each.color for each in entries], [_SHAPES.get(each.glyph, "M0,0") for each in entries]
    return (
        source("legend entries")
        .mark_point(size=0, strokeWidth=0)
        .encode(
            alt.Fill("text:N", sort=None, legend=look).scale(range=colors),
            alt.Shape("text:N", sort=None, legend=look).scale(range=shapes),
            x=alt.value(0),
            y=alt.value(0),
        )
    )
