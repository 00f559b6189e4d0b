"""How a model did on the test rows, beside a guess that ignores the features."""

import streamlit as st

from algos.neighbors.scores import baseline, confusion
from algos.splits import sample_rows
from ui.charts import curves, matrix
from ui.charts.plane import MOST_DOTS
from ui.results import knn
from ui.results.knn import Model
from ui.text import count, literal
from ui.views.knn.regions import answer, score_help, score_name, score_text
from ui.widgets import show


def show_test(model: Model, k: int) -> None:
    held, marks = knn.holdout(model), knn.marks(model, k)
    guess, guess_score = baseline(held.target, held.test_target, regression=model.regression)
    kind = "mean" if model.regression else "commonest class"
    left, right = st.columns([2, 3], gap="large")
    with left:
        st.metric(f"Test {score_name(model)} at k = {k}", score_text(model, marks.score))
        st.caption(score_help(model, marks))
        st.metric(f"Baseline {score_name(model)}", score_text(model, guess_score))
        st.caption(f"Always answering {literal(answer(model.data, guess))}, the {kind} of the training rows.")
    with right:
        if model.regression:
            rows = sample_rows(len(marks.truth), MOST_DOTS)
            ends = [marks.truth.min(), marks.truth.max()]
            name = model.data.target_name
            spec = curves.curves(
                (f"true {name}", f"predicted {name}"),
                x_format=",~r",
                lines=curves.series(ends, (ends, curves.SECOND)),
                dots={"x": marks.truth[rows], "y": marks.predicted[rows], "color": curves.MAIN},
            )
            show.chart(spec, "Predicted against true values")
            show.legend(
                [], "on the line, a prediction is exact", show.sample_note(len(marks.truth), MOST_DOTS)
            )
        else:
            counts = confusion(marks.truth, marks.predicted, len(model.data.classes))
            show.chart(matrix.confusion(counts, model.data.classes), "Confusion matrix")
            st.caption(f"The confusion matrix. Off its diagonal: {count(len(marks.wrong), 'mistake')}.")
