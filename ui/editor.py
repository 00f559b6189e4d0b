"""A small editable table whose cells travel in the link."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from ui import link
from data import typed


def editor(
    key: str,
    headings: Sequence[str],
    default: str = "",
    *,
    hidden: Sequence[str] = (),
    also: Callable[[typed.Cells], dict[str, Any]] = lambda rows: {},
) -> typed.Cells:
    """The cells under the link's `key`. An edit makes the changes that `also` gives too."""
    text = link.get(key, default)
    rows = typed.decode(text, len(headings))
    # The widget holds its edits apart from the cells that it began with, so those must stay as they
    # are. Only when the link changes by other means does it begin anew.
    version, start, shown = st.session_state.get(f"{key} editor", (0, None, None))
    if shown != (rows, headings) or f"{key} {version}" not in st.session_state:
        version, start = version + 1, rows[: typed.MOST_ROWS]
        shown = (start, headings)
    # Text columns, since a number column reads a pasted 1,5 as 15.
    config = {
        str(place): None if heading in hidden else st.column_config.TextColumn(heading, width=60)
        for place, heading in enumerate(headings)
    }
    edited = st.data_editor(
        pd.DataFrame(start, columns=list(config), dtype="str"),
        column_config=config,
        num_rows="dynamic",
        hide_index=True,
        row_height=28,
        placeholder="",
        key=f"{key} {version}",
        alt="Points to type or paste",
    )
    cells = typed.decode(typed.encode(edited.fillna("").to_numpy().tolist()), len(headings))
    st.session_state[f"{key} editor"] = (version, start, shown)
    if cells != shown[0]:
        typed.check_size(cells)
        st.session_state[f"{key} editor"] = (version, start, (cells, headings))
        link.update(**{key: typed.encode(cells)}, **also(cells))
        st.rerun()
    if rows:
        st.button(
            "Clear the table", f"clear {key}", type="tertiary", on_click=lambda: link.update(**{key: ""})
        )
    typed.check_size(rows)
    return rows
