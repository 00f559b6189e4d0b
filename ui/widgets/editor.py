"""A plain text box, a point to a line, whose cells travel in the link."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import streamlit as st

from algos import InputError
from algos.fast.arrays import Floats
from algos.words import listing
from data.sets import lines, typed
from data.sets.dataset import Dataset
from data.sets.lines import Cells
from ui.frame import link
from ui.text import literal
from ui.widgets import controls

Changes = dict[str, object]
HELP = "A point to a line, typed or pasted. Click outside the box, or press Ctrl+Enter, to apply it."


def text_box(
    label: str,
    key: str,
    default: str = "",
    *,
    also: Callable[[Cells], Changes] = lambda rows: {},
    example: str = "",
    height: int = 100,
    help: str = HELP,
) -> Cells:
    """The cells under the link's `key`. An edit makes the changes that `also` gives too."""
    rows = lines.decode(link.get(key, default))
    text, arguments = bound_text(key, rows, also)
    st.text_area(label, text, height, placeholder=example, help=help, **arguments)
    return rows


def bound_text(
    key: str, rows: Cells, also: Callable[[Cells], Changes] = lambda rows: {}
) -> tuple[str, dict[str, Any]]:
    """A box's text and arguments. The text stays as it was typed, while it says what the link says."""

    def changes(text: str) -> Changes:
        st.session_state[f"{key} as typed"], edited = text, lines.split(text)
        return {key: lines.encode(edited)} | also(edited)

    text = as_typed(key) if lines.split(as_typed(key)) == rows else lines.join(rows)
    return text, controls.bound(key, text, changes)


def as_typed(key: str) -> str:
    return st.session_state.get(f"{key} as typed", "")


def centers(data: Dataset, columns: Sequence[int], also: Callable[[int], Changes]) -> Floats:
    """Typed centres, shape (n, d), in the data's own units. `also` is told their number after an edit."""

    def points(rows: Cells) -> Floats:
        return np.array([typed.to_point(row, data, columns) for row in rows]).reshape(-1, len(columns))

    def counted(rows: Cells) -> Changes:
        try:
            return also(int(np.isfinite(points(rows)).all(axis=1).sum()))
        except InputError:  # The page is about to say why.
            return {}

    example = ", ".join(data.describe(data.middle[column], column) for column in columns)
    hint = f"{HELP} Give {literal(listing(data.names(columns)))}, or the name of a typed point."
    given = points(text_box("Centres", "centres", also=counted, example=example, help=hint))
    finished = np.isfinite(given).all(axis=1)
    if not finished.all():
        st.caption(f"Left out, as unfinished: centre {listing(np.flatnonzero(~finished) + 1)}.")
    return given[finished]
