"""Charts, legends and tables on the page. HTML is built here alone, and escapes all text."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from html import escape
from typing import Any

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from algos.checks import LARGEST_VALUE
from algos.fast.arrays import Floats
from algos.plane import round_to_span
from ui.charts.base import COLORS, GLYPHS, GREY, RAMP
from ui.charts.figure import Entry
from ui.charts.spec import Spec
from ui.frame import figures, modes
from ui.text import number, when

MOST_IN_LEGEND = 20

# Given as pairs, two columns can have one name.
Columns = Mapping[str, Iterable[object]] | Sequence[tuple[str, Iterable[object]]]


def chart(spec: Spec, alt: str, **options: Any) -> None:
    """`alt` says what the chart shows. It is also the title of its download."""
    figures.note_chart(spec, alt)
    if not modes.asking():
        st.vega_lite_chart(spec=modes.sized(spec), alt=alt, **options)


def clickable(spec: Spec, alt: str, corners: Floats, picked: Callable[[float, float], None]) -> None:
    """A plane that calls `picked` with the place of a click, or of the end of a drag."""

    def on_select() -> None:
        for place in st.session_state["plane"].selection.get("pick", []):
            x, y = place.get("across"), place.get("up")
            if all(isinstance(value, int | float) and abs(value) < LARGEST_VALUE for value in (x, y)):
                width, height = corners[1] - corners[0]
                picked(round_to_span(x, width), round_to_span(y, height))

    chart(spec, alt, key="plane", on_select=on_select, selection_mode="pick")


def cells(spec: Spec, alt: str, picked: Callable[[int, int], None]) -> None:
    """A matrix that calls `picked` with the row and column of a click."""

    def on_select() -> None:
        for cell in st.session_state["matrix"].selection.get("pick", []):
            picked(int(cell["i"]), int(cell["j"]))

    chart(spec, alt, key="matrix", on_select=on_select, selection_mode="pick")


def picture_and_numbers() -> tuple[DeltaGenerator, DeltaGenerator]:
    """Room for the main chart under its legend, and beside it for a few numbers."""
    both = st.container(horizontal=True, key="both")
    return both.container(key="picture", gap="xsmall"), both.container(key="numbers", horizontal=True)


def finding(sentence: str) -> None:
    """The sentence under the main chart. It has room for two lines, so the page below stays still."""
    figures.note_legend([], [])  # The charts below it have legends of their own.
    st.container(key="finding").markdown(sentence)


class Tagged(str):
    """The name of a class or cluster, which tables and legends show with its colour and shape."""

    code: int

    def __new__(cls, name: str, code: int) -> "Tagged":
        tagged = super().__new__(cls, name)
        tagged.code = code
        return tagged


def tagged(names: Sequence[str], codes: Iterable[int] | None = None) -> list[Tagged]:
    return [Tagged(names[code], code) for code in (range(len(names)) if codes is None else codes)]


def legend(entries: Sequence[str], *notes: str) -> None:
    more = [f"and {len(entries) - MOST_IN_LEGEND:,} more"] if len(entries) > MOST_IN_LEGEND else []
    entries_legend([entry_of(name) for name in entries[:MOST_IN_LEGEND]], [*more, *notes])


def key(entries: Sequence[tuple[str, str]], *notes: str) -> None:
    """A legend for lines, from each one's colour and its text, which begins with a symbol."""
    entries_legend([Entry(text[1:].strip(), color, text[0]) for text, color in entries], notes)


def sample_note(n: int, most: int, what: str = "rows") -> str:
    return f"drawn: a seeded sample of {most:,} of {n:,} {what}" if n > most else ""


def ramp_legend(title: str, low: float, high: float, *notes: str) -> None:
    bar = f'<i class="ramp" style="background: linear-gradient(90deg, {", ".join(RAMP)})"></i>'
    stops = zip(np.linspace(low, high, len(RAMP)), RAMP, strict=True)
    figures.note_legend([Entry(f"{title}: {number(value, 2)}", color) for value, color in stops], notes)
    _spans([f"{escape(title)}: {number(low, 2)} {bar} {number(high, 2)}"], notes)


def swatches(colors: Sequence[str], notes: Sequence[str]) -> None:
    cells = (
        f'<div><i style="background: {color}"></i><code>{color}</code><span>{escape(note)}</span></div>'
        for color, note in zip(colors, notes, strict=True)
    )
    st.html(f'<div class="swatches">{"".join(cells)}</div>')


def pictures(rows: Iterable[Iterable[tuple[str, str]]]) -> None:
    """Rows of small pictures, each given as its address and its caption. The first of a row stands out."""

    def figure(url: str, caption: str) -> str:
        text = escape(caption)
        return f'<figure><img src="{url}" alt="{text}"><figcaption>{text}</figcaption></figure>'

    groups = ("".join(figure(*picture) for picture in row) for row in rows)
    st.html(f'<div class="pictures">{"".join(f"<div>{group}</div>" for group in groups)}</div>')


def as_rows(columns: Columns) -> list[tuple[object, ...]]:
    """The headings, and then each row."""
    names, cells = zip(*(columns.items() if isinstance(columns, Mapping) else columns), strict=True)
    return [names, *zip(*cells, strict=True)]


def table(columns: Columns, *, mark: int | Collection[int] = (), prose: bool = False) -> None:
    """A light table, with the row or rows `mark` highlighted. With `prose`, the last column wraps."""
    names, *rows = as_rows(columns)
    marked = mark if isinstance(mark, Collection) else [mark]
    head = "".join(f"<th>{_html(name)}</th>" for name in names)
    body = "".join(
        f"<tr{when(place in marked, ' class=marked')}>{_cells(row)}</tr>" for place, row in enumerate(rows)
    )
    markup = (
        f'<table style="--columns: {len(names)}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
    )
    st.html(f'<div class="sheet{when(prose, " prose")}" tabindex="0">{markup}</div>')


def entries_legend(entries: Sequence[Entry], notes: Sequence[str]) -> None:
    figures.note_legend(entries, notes)
    _spans([_marked(entry) for entry in entries], notes)


def _spans(entries: Sequence[str], notes: Sequence[str]) -> None:
    spans = [f"<span>{entry}</span>" for entry in entries]
    spans += [f'<span class="note">{escape(note)}</span>' for note in notes if note]
    st.html(f'<div class="legend">{"".join(spans)}</div>')


def _cells(row: Iterable[object]) -> str:
    return "".join(f"<td>{_html(cell)}</td>" for cell in row)


def entry_of(name: str) -> Entry:
    if not isinstance(name, Tagged):
        return Entry(name, GREY, "")
    return Entry(name, str(COLORS[name.code % len(COLORS)]), GLYPHS[name.code % len(GLYPHS)])


def _marked(entry: Entry) -> str:
    return f'<b style="color: {entry.color}" aria-hidden="true">{entry.glyph}</b> {escape(entry.text)}'


def _html(value: object) -> str:
    if isinstance(value, Tagged):
        return _marked(entry_of(value))
    return escape(number(value) if isinstance(value, float) else str(value))
