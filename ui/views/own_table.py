"""How an uploaded table was read, and the controls that correct it."""

from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from ui import controls, link, show, uploads
from data.dataset import Dataset
from data.tables import Table
from ui.picker import TASKS
from ui.results.datasets import Reading
from ui.text import bold, count, literal
from ui.uploads import TABLE, Columns, OwnTable

ROWS_PREVIEWED = 100
MOST_STRAYS = 10
MARKS = {"": "Find it", ".": "Point: 1.5", ",": "Comma: 1,5"}


def _correcting(name: str, value: object, correct: Any) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and put a corrected table in the session."""
    key = f"correct {name}"
    if st.session_state.get(key, value) != value:
        st.session_state[key] = value

    def on_change() -> None:
        uploads.hold(TABLE, correct(st.session_state[key]))
        link.update(data=link.get("data") or None)  # Features in the link are numbered by the old columns.

    return {"key": key, "on_change": on_change}


def correct_reading(own: OwnTable, table: Table | None) -> None:
    """`table` is None if the file could not be read, which these controls may mend."""
    reading = own.reading
    sheets = table.sheets if table else own.sheets
    if len(sheets) > 1:
        sheet = table.sheet if table else reading.sheet
        arguments = _correcting(
            "sheet", sheet, lambda new: OwnTable(Reading(reading.file, new), sheets=sheets)
        )
        st.selectbox("Sheet", sheets, sheets.index(sheet) if sheet in sheets else None, **arguments)
    row = controls.row()
    header, mark = table.header if table else reading.header, reading.decimal or ""
    row.number_input(
        "Header row",
        0,
        value=header,
        help="The row with the column names, counting only rows that are not empty. 0 means that there is "
        "none.",
        **_correcting("header", header, lambda new: OwnTable(reading._replace(header=new), sheets=sheets)),
    )
    row.selectbox(
        "Decimal mark",
        MARKS,
        list(MARKS).index(mark),
        MARKS.__getitem__,
        **_correcting(
            "mark", mark, lambda new: OwnTable(reading._replace(decimal=new or None), sheets=sheets)
        ),
    )


def correct_columns(own: OwnTable, table: Table) -> None:
    features, label, _ = columns = own.columns

    def with_label(new: str | None) -> OwnTable:
        # A label that was proposed wrongly goes back among the features.
        wanted = {*features, label} if label == table.label and label not in table.left_out else set(features)
        return replace(
            own, chosen=Columns(tuple(name for name in table.numeric if name in wanted - {new}), new)
        )

    def with_features(new: list[str]) -> OwnTable:
        return replace(
            own, chosen=columns._replace(features=tuple(name for name in table.numeric if name in new))
        )

    names = list(table.frame.columns)
    st.selectbox(
        "Label",
        ["", *names],
        names.index(label) + 1 if label else 0,
        lambda name: name or "(none)",
        help="The column that KNN predicts. K-means needs none.",
        **_correcting("label", label or "", lambda new: with_label(new or None)),
    )
    if label in table.numeric and isinstance(own.dataset, Dataset):
        task = own.dataset.task
        arguments = _correcting("task", task, lambda new: replace(own, chosen=columns._replace(task=new)))
        st.segmented_control(
            "Labels are",
            TASKS,
            default=task,
            required=True,
            format_func=TASKS.__getitem__,
            width="stretch",
            **arguments,
        )
    st.multiselect(
        "Features",
        [name for name in table.numeric if name != label],
        list(features),
        help="The columns that distances are measured on.",
        **_correcting("features", list(features), with_features),
    )


def summary(table: Table, data: Dataset) -> str:
    n, gaps = len(table.frame), len(table.frame) - len(data.points)
    label = {
        "none": "no label",
        "classes": f"the label {bold(data.target_name)}, with {count(len(data.classes), 'class', 'classes')}",
        "regression": f"the label {bold(data.target_name)}, a number to predict",
    }[data.task]
    left_out = (
        f"{count(gaps, 'row')} with a gap in the chosen columns {'is' if gaps == 1 else 'are'} left out."
    )
    return (
        f"**{len(data.points):,} of {count(n, 'row')}** in use, with "
        f"**{count(len(data.features), 'feature')}** and {label}. "
        f"{left_out if gaps else 'No row has a gap in the chosen columns.'}"
    )


def show_reading(own: OwnTable, table: Table) -> None:
    header = f"names in row {table.header}" if table.header else "no header"
    st.caption(f"How it was read: {literal('; '.join([*table.notes, header]))}.")
    show_strays(table)
    features, label, _ = own.columns
    unused = [name for name in table.frame.columns if name not in {*features, label}]
    if unused:
        show.table(
            {"Not a feature": unused, "Why": [table.left_out.get(name, "not chosen") for name in unused]}
        )
    preview(table.raw.head(ROWS_PREVIEWED), len(table.raw))


def show_strays(table: Table) -> None:
    if strays := [
        f"“{stray.text}” in {stray.column}, row {stray.row}" for stray in table.strays[:MOST_STRAYS]
    ]:
        st.warning(
            f"{count(len(table.strays), 'word')} among the numbers, read as a gap: "
            f"{literal('; '.join(strays))}{'; and more' * (len(table.strays) > MOST_STRAYS)}."
        )


def preview(first_rows: pd.DataFrame, n: int) -> None:
    st.dataframe(
        first_rows,
        hide_index=True,
        height=min(300, 38 + 35 * len(first_rows)),
        placeholder="",
        alt="First rows",
    )
    if n > len(first_rows):
        st.caption(f"The first {len(first_rows)} of {n:,} rows.")
