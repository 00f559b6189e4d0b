"""Predictions for a second file of new rows."""

import numpy as np
import pandas as pd
import streamlit as st

from algos.fast.arrays import Array
from data.export.results import with_results
from data.tables import Options
from data.tables.read import unique_names
from ui.frame.analysis import Analysis
from ui.results import datasets, knn
from ui.results.knn import Model
from ui.text import count, literal, when
from ui.views.your_data.corrections import MARKS
from ui.views.your_data.own_table import ROWS_PREVIEWED, preview, show_strays
from ui.widgets import downloads, uploads


def show_predictions(analysis: Analysis, model: Model, k: int) -> None:
    hint = "Its columns are matched by name, in any order. It needs no label."
    file = uploads.uploader(
        "A second file, of new rows",
        uploads.NEW_ROWS,
        hint,
        lambda new: datasets.table(datasets.Reading(new, like=analysis.reading)),
    )
    if not file:
        return
    mark = st.selectbox("Its decimal mark", MARKS, format_func=MARKS.__getitem__, width=200)
    reading = datasets.Reading(file, Options(decimal=mark or None), analysis.reading)
    table, (rows, predicted, shares) = datasets.table(reading), knn.predict_file(model, k, reading)
    results: dict[str, Array] = {"prediction": predicted}
    if not model.regression:
        results = {"prediction": np.array(model.data.classes, object)[predicted], "vote share": shares}
    gaps = len(table.frame) - len(rows)
    st.markdown(
        f"**{count(len(rows), 'row')}** of {literal(file.name)} predicted from all "
        f"{len(model.data.points):,} known rows, on {count(len(model.columns), 'feature')}."
        + when(gaps > 0, f" Left without a prediction, for a gap: {count(gaps, 'row')}.")
    )
    show_strays(table)
    downloads.offer("new", {"predictions": lambda: with_results(table, rows, results)})
    first = table.raw.head(ROWS_PREVIEWED)
    columns = [
        pd.Series(values[:ROWS_PREVIEWED], rows[:ROWS_PREVIEWED]).reindex(range(len(first)))
        for values in results.values()
    ]
    preview(
        pd.concat([*columns, first], axis=1).set_axis(unique_names([*results, *first]), axis=1),
        len(table.raw),
    )
