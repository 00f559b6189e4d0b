"""Buttons for result tables. A file is written only when its button is pressed."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import streamlit as st

from algos.fast.arrays import Array
from data.export.results import plain_sheet, to_csv, to_xlsx, with_results
from data.export.sheet import Sheet
from data.sets.dataset import Dataset
from data.tables.table import unique_names
from ui.frame import analysis

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def rows_of(name: str, data: Dataset) -> Callable[[dict[str, Array]], Sheet]:
    """A function that adds result columns to the data set's source. It runs later, outside the session."""
    if file := analysis.of(name):
        table = file.table
        return lambda results: with_results(table, data.rows, results)
    columns = list(zip(data.features, data.points.T, strict=True))
    if data.task != "none":
        columns.append(
            (data.target_name, np.array(data.classes)[data.target] if data.classes else data.target)
        )

    def add(results: dict[str, Array]) -> Sheet:
        names, values = zip(*columns, *results.items(), strict=True)
        return plain_sheet(dict(zip(unique_names(names), values, strict=True)))

    return add


def offer(stem: str, sheets: Mapping[str, Callable[[], Sheet]], csv: Sequence[str] = ()) -> None:
    """One workbook with all the sheets, and a CSV file of each, or of those named in `csv`."""
    with st.container(horizontal=True, gap="xsmall"):
        button(
            "Workbook (.xlsx)",
            f"{stem}.xlsx",
            XLSX,
            lambda: to_xlsx({name: make() for name, make in sheets.items()}),
        )
        for name in csv or sheets:
            button(
                f"{name.capitalize()} (.csv)",
                f"{stem}_{name}.csv",
                "text/csv",
                lambda make=sheets[name]: to_csv(make()),
            )


def button(label: str, file_name: str, mime: str, write: Callable[..., bytes]) -> None:
    st.download_button(
        label, write, file_name, mime, key=file_name, on_click="ignore", icon=":material/download:"
    )
