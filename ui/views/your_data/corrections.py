"""The controls that correct how an uploaded table is read, and which of its columns are used."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from data.sets.dataset import Dataset
from data.sets.registry import UPLOAD
from data.tables.read import Table
from ui.frame import link
from ui.results.datasets import Reading
from ui.widgets import controls, uploads
from ui.widgets.picker import TASKS
from ui.widgets.uploads import TABLE, Columns, OwnTable

MARKS = {"": "Find it", ".": "Point: 1.5", ",": "Comma: 1,5"}


def undo_all() -> None:
    if own := uploads.held(TABLE):
        uploads.hold(TABLE, OwnTable(Reading(own.reading.file)))


def _correcting(
    own: OwnTable, name: str, value: object, correct: Callable[[Any], OwnTable]
) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and put a corrected table in the session."""
    key = f"correct {name} {own.reading.file.digest}"
    controls.hold_to(key, value)

    def on_change() -> None:
        if uploads.held(TABLE) is own:  # Else a new file has come, and this widget belongs to the old one.
            uploads.hold(TABLE, correct(st.session_state[key]))
            link.update(data=UPLOAD)  # That drops the link's features, which are numbered by the old columns.

    return {"key": key, "on_change": on_change}


def correct_reading(own: OwnTable, table: Table | None) -> None:
    """`table` is None if the file could not be read, which these controls may mend."""
    reading, sheets = own.reading, table.sheets if table else own.sheets
    sheet, header = (table.sheet, table.header) if table else (reading.sheet, reading.header)

    def reread(**changes: Any) -> OwnTable:
        return OwnTable(reading._replace(**changes), own.chosen, sheets)

    if len(sheets) > 1:
        arguments = _correcting(own, "sheet", sheet, lambda new: reread(sheet=new, header=None))
        st.selectbox("Sheet", sheets, sheets.index(sheet) if sheet in sheets else None, **arguments)
    with controls.row():
        hint = "The row with the column names, counting only rows that are not empty. 0 means none."
        arguments = _correcting(own, "header", header, lambda new: reread(header=new))
        st.number_input("Header row", 0, value=header, help=hint, **arguments)
        mark = reading.decimal or ""
        arguments = _correcting(own, "mark", mark, lambda new: reread(decimal=new or None))
        st.selectbox("Decimal mark", MARKS, list(MARKS).index(mark), MARKS.__getitem__, **arguments)


def correct_columns(own: OwnTable, table: Table) -> None:
    features, label, task = own.columns

    def choose(wanted: set[str | None], new_label: str | None, new_task: Any) -> OwnTable:
        in_order = tuple(name for name in table.numeric if name in wanted and name != new_label)
        return replace(own, chosen=Columns(in_order, new_label, new_task))

    # A column that stops being the label goes back among the features, if it is fit for that.
    freed = {*features, *([label] if label not in table.left_out else [])}
    names = ["", *table.frame.columns]
    st.selectbox(
        "Label",
        names,
        names.index(label or ""),
        lambda name: name or "(none)",
        help="The column that KNN predicts. K-means needs none.",
        **_correcting(own, "label", label or "", lambda new: choose(freed, new or None, None)),
    )
    if label in table.numeric and isinstance(own.dataset, Dataset):
        st.segmented_control(
            "Labels are",
            TASKS,
            default=own.dataset.task,
            required=True,
            format_func=TASKS.__getitem__,
            width="stretch",
            **_correcting(own, "task", own.dataset.task, lambda new: choose({*features}, label, new)),
        )
    st.multiselect(
        "Features",
        [name for name in table.numeric if name != label],
        list(features),
        help="The columns that distances are measured on.",
        **_correcting(own, "features", list(features), lambda new: choose({*new}, label, task)),
    )
