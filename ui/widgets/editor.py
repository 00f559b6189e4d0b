"""A small editable table whose cells travel in the link."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from data.sets import typed
from ui.frame import link
from ui.frame.page import ASSETS


def editor(
    key: str,
    headings: Sequence[str],
    default: str = "",
    *,
    hidden: Sequence[str] = (),
    also: Callable[[typed.Cells], dict[str, Any]] = lambda rows: {},
) -> typed.Cells:
    """The cells under the link's `key`. An edit makes the changes that `also` gives too."""
    st.html(ASSETS / "editor.css")
    width = len(headings)
    rows = typed.decode(link.get(key, default), width)
    # The widget holds its edits apart from the cells that it began with, so those must stay as they
    # are. Only when the link changes by other means does it begin anew.
    version, start, shown = st.session_state.get(f"{key} editor", (0, None, None))
    if shown != (rows, headings) or f"{key} {version}" not in st.session_state:
        version, start, shown = version + 1, rows, (rows, headings)
    st.session_state[f"{key} editor"] = (version, start, shown)
    edited = _grid(f"{key} {version}", start or [[""] * width] * 2, headings, hidden)
    if rows:
        st.button(
            "Clear the table",
            f"clear {key}",
            type="tertiary",
            icon=":material/delete:",
            on_click=lambda: link.update(**{key: ""}),
        )
    laid_out = typed.spread(edited)
    cells = typed.decode(typed.encode(laid_out), width)
    typed.check_size(cells)
    if cells != rows:
        st.session_state[f"{key} editor"] = (
            version,
            start,
            (cells, headings) if laid_out == edited else None,
        )
        link.update(**{key: typed.encode(cells)}, **also(cells))
        st.rerun()
    return rows


def _grid(key: str, rows: typed.Cells, headings: Sequence[str], hidden: Sequence[str]) -> typed.Cells:
    # Text columns, since a number column reads a pasted 1,5 as 15.
    config = {
        str(place): None
        if heading in hidden
        else st.column_config.TextColumn(heading, width=60 if len(heading) < 7 else None)
        for place, heading in enumerate(headings)
    }
    edited = st.data_editor(
        pd.DataFrame(rows, columns=list(config), dtype="str"),
        column_config=config,
        num_rows="dynamic",
        hide_index=True,
        row_height=28,
        placeholder="",
        key=key,
        alt="Points to type or paste",
    )
    return edited.fillna("").to_numpy().tolist()
