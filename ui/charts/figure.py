"""A chart as a file that stands alone: on white, with its title, legend and notes."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

import altair as alt

from ui.charts.base import GLYPHS, SHAPES
from ui.charts.spec import INK, Spec, rows_of

WIDTH = 640
PNG_SCALE = 3  # Sharp on a full-screen slide.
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
    import vl_convert  # It starts a JavaScript engine, which most visits never need.

    return vl_convert.vegalite_to_svg(_figure(spec, title, legend, notes), allowed_base_urls=[])


def png(spec: Spec, title: str, legend: Sequence[Entry] = (), notes: Sequence[str] = ()) -> bytes:
    import vl_convert

    return vl_convert.svg_to_png(svg(spec, title, legend, notes), scale=PNG_SCALE)


def _figure(spec: Spec, title: str, legend: Sequence[Entry], notes: Sequence[str]) -> Spec:
    extras = [
        _text(textwrap.wrap(title, 75), alt.value(-16), fontSize=16, fontWeight=700, above=True),
        _text(textwrap.wrap("; ".join(filter(None, notes)), 110), alt.value(alt.ExprRef("height + 60"))),
        *([_legend(legend)] if legend else []),
    ]
    layers = spec.get("layer") or [{key: spec[key] for key in ("mark", "transform") if key in spec}]
    return {key: value for key, value in spec.items() if key not in ("mark", "transform")} | {
        "layer": [*layers, *(extra.to_dict(context={"top_level": False}) for extra in extras)],
        "datasets": {name: rows_of(spec, name).to_pylist() for name in spec["datasets"]},
        "resolve": {"scale": {"fill": "independent", "shape": "independent"}},
        "config": spec["config"] | _PLAIN,
        "width": WIDTH,
        "autosize": "pad",
        "padding": 16,
    }


def _text(lines: list[str], y: object, *, above: bool = False, **style: object) -> alt.Chart:
    """Lines that run down from `y`, or up to it."""
    rise = 18 * (len(lines) - 1) if above else 0
    text = alt.Chart({"values": [{"lines": lines}]}).mark_text(align="left", color=INK, dy=-rise, **style)
    return text.encode(x=alt.value(0), y=y, text="lines:N")


def _legend(entries: Sequence[Entry]) -> alt.Chart:
    """Unseen marks, one for each entry, from which Vega-Lite makes the legend."""
    look = alt.Legend(title=None, symbolSize=130, symbolOpacity=1, labelFontSize=13, labelLimit=320)
    marks = alt.Chart({"values": [entry._asdict() for entry in entries]}).mark_point(size=0, strokeWidth=0)
    return marks.encode(
        alt.Fill("text:N", sort=None, legend=look).scale(range=[entry.color for entry in entries]),
        alt.Shape("text:N", sort=None, legend=look).scale(
            range=[_SHAPES.get(entry.glyph, "M0,0") for entry in entries]
        ),
        x=alt.value(0),
        y=alt.value(0),
    )
