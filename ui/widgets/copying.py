"""The button that gives a working as Markdown or LaTeX."""

import streamlit as st

from data.export.working import Rows, to_latex, to_markdown
from ui.text import number
from ui.widgets.show import Columns, as_rows

FORMS = {"Markdown": to_markdown, "LaTeX": to_latex}


def offer_copy(*parts: str | Columns) -> None:
    """`parts` are Markdown sentences, and tables as `show.table` takes them. Give lists, not generators."""
    popover = st.popover("Copy the working", icon=":material/content_copy:", key="copy", on_change="rerun")
    if popover.open:
        texts = [part if isinstance(part, str) else _rows(part) for part in parts if part]
        for tab, (name, write) in zip(popover.tabs(list(FORMS)), FORMS.items(), strict=True):
            tab.code(write(texts), language=name.lower(), height=300)


def _rows(columns: Columns) -> Rows:
    return [
        [number(cell) if isinstance(cell, float) else " ".join(str(cell).split()) for cell in row]
        for row in as_rows(columns)
    ]
