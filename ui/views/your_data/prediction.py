"""Predicting a column: the controls, and beside them the answer and its details."""

from streamlit.delta_generator import DeltaGenerator

from ui.frame.analysis import Analysis
from ui.frame.page import contained
from ui.results import predictions
from ui.views.scripts.prediction import show_script
from ui.views.your_data.answer import show_answer
from ui.views.your_data.model_choice import choose_plan
from ui.views.your_data.new_rows import show_new_rows
from ui.views.your_data.scored_rows import show_test_rows
from ui.views.your_data.why import show_why
from ui.widgets import controls, picker

NEEDS = picker.Needs((), ("classes", "regression"), rows=3)
VIEWS = {"new": "3. Predict new rows", "test": "Test rows", "why": "Why this prediction?", "script": "Script"}


def show_prediction(analysis: Analysis, panel: DeltaGenerator, stage: DeltaGenerator) -> None:
    if reason := NEEDS.unmet_by(analysis.data):
        stage.info(f"There is nothing to predict. {reason} Choose the column to predict under **Label**.")
        return
    with panel:
        plan = choose_plan(analysis)
    with stage:
        trial = predictions.trial(plan)
        show_answer(plan, trial)
        view, container = controls.tabs(VIEWS, "view")
    with container, contained():
        if view == "new":
            show_new_rows(analysis, plan)
        else:
            {"test": show_test_rows, "why": show_why, "script": show_script}[view](analysis, plan, trial)
