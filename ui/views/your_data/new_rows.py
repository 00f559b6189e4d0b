"""Predictions for a second file of new rows, or else for the table's rows that have no label."""

import numpy as np
import streamlit as st

from algos.fast.arrays import Floats
from algos.words import count, listing
from ui.frame.analysis import Analysis
from ui.results import datasets, predictions
from ui.results.datasets import Reading
from ui.results.predictions import Plan
from ui.text import bold, literal, when
from ui.views.your_data.answer import RETUNED, gap_rules
from ui.views.your_data.corrections import second_table
from ui.views.your_data.results import show_results
from ui.widgets import uploads


def show_new_rows(analysis: Analysis, plan: Plan) -> None:
    hint = "Its columns are matched by name, in any order. It needs no label."
    second = second_table(analysis, uploads.NEW_ROWS, "A second file, of new rows", hint)
    if not second and uploads.held(uploads.NEW_ROWS):
        return  # It cannot be read, and the page has said why.
    reading, known = second or analysis.reading, plan.setup.data
    asked = predictions.questions(reading, analysis.data, plan.setup.columns)
    if not len(asked.rows):
        st.caption("Rows of your own table are predicted here too, if their label is empty.")
        return
    predicted = predictions.predict(reading, analysis.data, plan)
    st.markdown(_account(asked.values, second, plan))
    st.caption(f"{when(plan.tuned, RETUNED)} {gap_rules(plan, np.isnan(asked.values).sum(axis=0))}")
    if asked.unseen:
        st.warning(_unseen(asked.unseen))
    show_results("new", datasets.table(reading), asked.rows, predicted, known, np.arange(len(known.points)))


def _account(values: Floats, second: Reading | None, plan: Plan) -> str:
    setup, n_gaps = plan.setup, int(np.isnan(values).any(axis=1).sum())
    origin = f"of {literal(second.file.name)}" if second else "with an empty label"
    return (
        f"**{count(len(values), 'row')}** {origin} predicted from all {len(setup.data.points):,} known "
        f"rows, on {count(len(setup.columns), 'feature')}."
        + when(n_gaps, f" That includes {count(n_gaps, 'row')} with a gap.")
    )


def _unseen(unseen: dict[str, list[str]]) -> str:
    parts = [
        f"{bold(name)}: {literal(listing(f'“{text}”' for text in texts))}" for name, texts in unseen.items()
    ]
    return (
        f"Categories that your table does not have. {'; '.join(parts)}. "
        "Their rows are predicted all the same, by their other columns."
    )
