"""The charts of this run, each with its legend, and their downloads."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import streamlit as st

from ui.charts.figure import Entry, png, svg
from ui.charts.spec import Spec, rows_of
from ui.text import literal

FORMATS: dict[str, tuple[Callable[..., str | bytes], str]] = {
    "svg": (svg, "image/svg+xml"),
    "png": (png, "image/png"),
}


class Figure(NamedTuple):
    spec: Spec
    title: str
    legend: Sequence[Entry]
    notes: Sequence[str]


@dataclass
class _Run:
    figures: list[Figure] = field(default_factory=list)
    legend: tuple[Sequence[Entry], Sequence[str]] = ((), ())  # The latest. It serves the charts after it.


def note_legend(entries: Sequence[Entry], notes: Sequence[str]) -> None:
    _run().legend = entries, notes


def note_chart(spec: Spec, title: str) -> None:
    _run().figures.append(Figure(spec, title[:1].upper() + title[1:], *_run().legend))


def take() -> list[Figure]:
    """The figures so far, which the session then forgets."""
    return st.session_state.pop("figures", _Run()).figures


def offer(figures: Sequence[Figure]) -> None:
    """Two buttons for each. A file is drawn only when its button is pressed."""
    for place, shown in enumerate(figures):
        figure = _with_own_legend(shown, figures[place - 1] if place else None)
        stem = "_".join(re.findall(r"\w+", figure.title.lower()))[:60]
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
            st.markdown(literal(figure.title), width="stretch")
            for suffix, (draw, mime) in FORMATS.items():
                content, key = partial(draw, *figure), f"figure {place} {suffix}"
                st.download_button(
                    suffix.upper(), content, f"{stem}.{suffix}", mime, key=key, on_click="ignore"
                )


def _with_own_legend(figure: Figure, before: Figure | None) -> Figure:
    """A legend belongs to the chart under it, and to later ones only if they use one of its colours."""
    if before is None or before.legend is not figure.legend:
        return figure
    tables = [rows_of(figure.spec, name) for name in figure.spec["datasets"]]
    used = {color for rows in tables if "color" in rows.column_names for color in rows["color"].to_pylist()}
    return (
        figure
        if any(entry.color in used for entry in figure.legend)
        else figure._replace(legend=(), notes=())
    )


def _run() -> _Run:
    return st.session_state.setdefault("figures", _Run())
