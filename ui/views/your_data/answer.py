"""The answer at a glance: how good the model is, what it relies on, and how it was made."""

import numpy as np
import streamlit as st

from algos.fast.arrays import Ints
from algos.words import count, listing
from ui.charts import bars
from ui.results import predictions
from ui.results.predictions import Plan, Trial
from ui.text import bold, when
from ui.views.knn import scoring
from ui.views.knn.words import score_name
from ui.widgets import show

RETUNED = "For new rows the model is tuned again, with the test rows too."
MOST_BARS = 9
LEAST_NAMED = 0.1  # A column with a smaller share is not one that the model relies on "most".


def show_answer(plan: Plan, trial: Trial) -> None:
    setup, data = plan.setup, plan.setup.data
    if warning := scoring.shortcomings(data, trial.marks, trial.baseline, balanced=plan.balanced):
        st.warning(warning)
    if plan.tuned and (missed := predictions.tuned(plan.file, setup).missed):
        st.info(_rare_classes(plan, missed))
    left, right = st.columns(2, gap="large")
    with left:
        title, note = f"Test {score_name(data)}", _sample_note(plan, trial)
        scoring.show_scores(data, trial.marks, trial.baseline, title, balanced=plan.balanced, note=note)
    with right:
        order = np.argsort(-trial.importances, kind="stable")
        spec = bars.shares(setup.features, trial.importances, order, "how much each column counts", MOST_BARS)
        show.chart(spec, "What the model relies on")
        st.caption(f"{_making(plan, trial)} {gap_rules(plan, data.gaps.take(setup.columns))}")
    show.finding(_reliance(plan, trial, order))


def _reliance(plan: Plan, trial: Trial, order: Ints) -> str:
    label = bold(plan.setup.data.target_name)
    if not plan.tuned:
        return f"Set by hand, a column counts by its spread, whether or not it helps to predict {label}."
    chief = [
        bold(plan.setup.features[place]) for place in order[:3] if trial.importances[place] >= LEAST_NAMED
    ]
    reliance = f"most on {listing(chief)}" if chief else "on no one column much"
    return f"To predict {label}, the model relies {reliance}."


def _sample_note(plan: Plan, trial: Trial) -> str:
    n = len(plan.setup.split.test)
    return when(len(trial.rows) < n, f"They are a seeded sample of the {n:,} test rows.")


def _making(plan: Plan, trial: Trial) -> str:
    n_train = len(plan.setup.split.train)
    if not plan.tuned:
        return f"The textbook's KNN with your settings, k = {trial.k}, on {count(n_train, 'training row')}."
    n_tuning = predictions.tuned(plan.file, plan.setup).n_rows
    sample = when(n_tuning < n_train, f"a seeded sample of {n_tuning:,} of ")
    return (
        f"Tuned on {sample}the {count(n_train, 'training row')}, without the test rows: k = {trial.k}, and "
        "nearer neighbours count more."
    )


def gap_rules(plan: Plan, n_gaps: Ints) -> str:
    """How gaps are handled, given the number of them in each of the model's columns."""
    is_category = plan.setup.categorical[n_gaps > 0]
    sign = when(plan.tuned, " and, where gaps are common, as a sign in itself")
    return (
        when(len(is_category), "Gaps lose no row.")
        + when(not is_category.all(), f" A missing number counts as the training rows' median{sign}.")
        + when(is_category.any(), " A missing category is a category of its own.")
    )


def _rare_classes(plan: Plan, missed: dict[int, tuple[int, int]]) -> str:
    classes = plan.setup.data.classes
    parts = [
        f"{bold(classes[code])} (it found {found:,} of {size:,})" for code, (found, size) in missed.items()
    ]
    remedy = "So the aim is to find every class" if plan.balanced else "Aiming at every class would find more"
    return f"In training, a vote for most rows right all but missed {listing(parts)}. {remedy}."
