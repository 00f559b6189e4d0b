"""Predictions as columns, for the page and for the downloads."""

import numpy as np
import pandas as pd
import streamlit as st

from algos.fast.arrays import Array, Ints
from algos.neighbors.model import Predictions
from algos.words import count
from data.export.results import with_results
from data.sets.dataset import Dataset
from data.tables import Table
from data.tables.table import unique_names
from ui.text import when
from ui.views.your_data.own_table import ROWS_PREVIEWED, preview
from ui.widgets import downloads

NEIGHBORS = "neighbours, nearest first"


def show_results(
    stem: str, table: Table, rows: Ints, predictions: Predictions, known: Dataset, voters: Ints
) -> None:
    """The predictions for some `rows` of a table. `voters` are the rows of `known` that the model holds."""

    def columns(part: slice = slice(None)) -> dict[str, Array]:
        return _columns(predictions, part, known, voters)

    downloads.offer(stem, {"predictions": lambda: with_results(table, rows, columns())})
    first, cells = columns(slice(ROWS_PREVIEWED)), table.written.iloc[rows[:ROWS_PREVIEWED]]
    neighbors = pd.Series(first.pop(NEIGHBORS))
    shown = pd.concat([pd.DataFrame(first), cells.reset_index(drop=True), neighbors], axis=1)
    preview(shown.set_axis(unique_names([*first, *cells, NEIGHBORS]), axis=1), len(rows))
    st.caption(_key(predictions, known))


def _columns(predictions: Predictions, part: slice, known: Dataset, voters: Ints) -> dict[str, Array]:
    answers, confidence = predictions.answers[part], predictions.confidence[part]
    neighbors = _listed(known, voters[predictions.neighbors[part]])
    if known.task == "regression":
        return {"prediction": answers, "spread": confidence, NEIGHBORS: neighbors}
    return {
        "prediction": np.array(known.classes, object)[answers],
        "confidence": confidence,
        "tied vote": np.where(predictions.tied[part], "yes", "no"),
        NEIGHBORS: neighbors,
    }


def _listed(known: Dataset, rows: Ints) -> Array:
    """For each line of `rows`, one text with all their names."""
    names = np.empty(len(known.points), object)
    for row in np.flatnonzero(np.bincount(rows.ravel())).tolist():
        names[row] = known.name_of(row)
    return np.array([", ".join(names[line]) for line in rows], object)


def _key(predictions: Predictions, known: Dataset) -> str:
    numbering = when(not len(known.row_names), " Rows are numbered from 1, below the header.")
    if known.task == "regression":
        return f"The spread says how far the neighbours disagree: it is their standard deviation.{numbering}"
    n_tied = int(predictions.tied.sum())
    ties = f" The vote is tied in {count(n_tied, 'row')}, where the class with the nearest member wins."
    return (
        "Confidence is the predicted class's share of the neighbours' vote; **Test rows** shows how often "
        f"each level was right.{when(n_tied, ties)}{numbering}"
    )
