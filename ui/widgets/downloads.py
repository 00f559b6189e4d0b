"""Buttons for result tables. A file is written only when its button is pressed."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from algos.fast.arrays import Array
from data.export.results import plain_sheet, to_csv, with_results
from data.export.sheet import Sheet
from data.export.xlsx import to_xlsx
from data.sets.dataset import Dataset
from ui.frame import analysis

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def rows_of(name: str, data: Dataset) -> Callable[[dict[str, Array]], Sheet]:
    """A function that adds result columns to the data set's source. It runs later, outside the session."""
    if file := analysis.of(name):
        table = file.table
        return lambda results: with_results(table, data.rows, results)
    columns = list(zip(data.features, data.points.T, strict=True))
    if data.task != "none":
        labels = np.array(data.classes)[data.target] if data.classes else data.target
        columns.append((data.target_name, labels))
    return lambda results: plain_sheet([*columns, *results.items()])


def offer(stem: str, sheets: Mapping[str, Callable[[], Sheet]], csv: Sequence[str] = ()) -> DeltaGenerator:
    """A row of buttons: a workbook of all the sheets, and a CSV file of each, or of those in `csv`."""

    def workbook() -> bytes:
        return to_xlsx({name: make() for name, make in sheets.items()})

    row = st.container(horizontal=True, gap="xsmall")
    with row:
        button("Workbook (.xlsx)", f"{stem}.xlsx", XLSX, workbook)
        for name in csv or sheets:
            label = f"{name.capitalize()} (.csv)"
            button(label, f"{stem}_{name}.csv", "text/csv", lambda make=sheets[name]: to_csv(make()))
    return row


def button(label: str, file_name: str, mime: str, write: Callable[..., bytes]) -> None:
    st.download_button(
        label, write, file_name, mime, key=file_name, on_click="ignore", icon=":material/download:"
    )
