"""The controls that say which model predicts, and what it aims at."""

import streamlit as st

from algos.neighbors.tuned.tuning import MANHATTAN
from ui.frame.analysis import MODELS, Analysis
from ui.results import knn, predictions
from ui.results.predictions import Plan
from ui.widgets import controls, settings

AIMS = {"rows": "Most rows right", "classes": "Find every class"}
MODEL_HELP = (
    "Tuned: the training rows decide how much each column counts, k and the weights of the vote. "
    "By hand: the textbook's KNN, with the settings of the other pages."
)
AIM_HELP = (
    "To find every class, a vote counts as many times more as its class is rarer. That costs false alarms."
)


def choose_plan(analysis: Analysis) -> Plan:
    data, columns = analysis.data.labelled, analysis.columns
    is_tuned = controls.switch("Model", "model", MODELS, analysis.model, help=MODEL_HELP) == "tuned"
    by_hand, aim = st.container(gap="xsmall"), st.container()
    with st.expander("More"):
        test_share, seed = settings.split()
    setup = knn.Model(data, columns, "none", MANHATTAN, test_share=test_share, seed=seed)
    with by_hand:
        plan = Plan(analysis.file, setup) if is_tuned else Plan(analysis.file, *_by_hand(setup))
    with aim:
        return plan if setup.regression else plan._replace(balanced=_choose_aim(plan))


def _by_hand(setup: knn.Model) -> tuple[knn.Model, int]:
    k, metric = settings.neighbors(5, len(setup.split.train)), settings.distance()
    weights, scaling = settings.weights_and_scaling(setup.data)
    return setup._replace(scaling=scaling, metric=metric, weights=weights), k


def _choose_aim(plan: Plan) -> bool:
    """A model that she set by hand stays as she set it, even if it misses a class."""
    default = "classes" if plan.tuned and predictions.tuned(plan.file, plan.setup).missed else "rows"
    return controls.switch("Aim", "aim", AIMS, default, help=AIM_HELP) == "classes"
