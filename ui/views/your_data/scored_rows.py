"""The test rows: how far the model's confidence can be trusted, and each row's prediction."""

import streamlit as st

from algos.neighbors.confidence import confidence_levels, spread_levels
from ui.frame.analysis import Analysis
from ui.results.predictions import Plan, Trial
from ui.text import number, percent
from ui.views.knn import scoring
from ui.views.your_data.results import show_results
from ui.widgets import show


def show_test_rows(analysis: Analysis, plan: Plan, trial: Trial) -> None:
    known = plan.setup.data
    left, right = st.columns(2, gap="large")
    with left:
        (_show_spreads if plan.setup.regression else _show_confidence)(trial)
    with right:
        scoring.show_mistakes(known, trial.marks)
    show_results(
        "test", analysis.table, known.rows[trial.rows], trial.predictions, known, plan.setup.split.train
    )


def _show_confidence(trial: Trial) -> None:
    levels = confidence_levels(trial.predictions, trial.marks.truth)
    st.markdown("**How often each level of confidence was right**")
    show.table(
        {
            "Confidence": [f"{level.low:.0%} to {level.high:.0%}" for level in levels],
            "Test rows": [f"{level.n:,}" for level in levels],
            "Right": [percent(level.score) for level in levels],
        }
    )


def _show_spreads(trial: Trial) -> None:
    levels = spread_levels(trial.predictions, trial.marks.truth)
    st.markdown("**How large the errors were, by how far the neighbours disagreed**")
    show.table(
        {
            "Spread": [f"{number(level.low, 2)} to {number(level.high, 2)}" for level in levels],
            "Test rows": [f"{level.n:,}" for level in levels],
            "RMSE": [number(level.score, 2) for level in levels],
        }
    )
