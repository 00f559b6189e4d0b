"""How a model did on the test rows, beside a guess that ignores the features."""

import numpy as np
import streamlit as st

from algos.fast.arrays import Floats
from algos.fast.ties import at_least, at_most
from algos.neighbors.scores import Confusion, Marks
from algos.splits import sample_rows
from algos.words import count
from data.sets.dataset import Dataset
from ui.charts import curves, matrix
from ui.charts.plane import MOST_DOTS
from ui.results import knn
from ui.results.knn import Model
from ui.text import listing, literal, percent, when
from ui.views.knn.words import answer, score_name, score_text
from ui.widgets import show


def show_score(model: Model, k: int) -> None:
    """In brief, beside a chart."""
    data, marks = model.data, knn.marks(model, k)
    st.metric(f"Test {score_name(data)}", score_text(data, marks.score), help=score_help(data, marks))
    st.caption(baseline_note(model, marks))


def baseline_note(model: Model, marks: Marks) -> str:
    guess = knn.baseline(model)
    lead = "**No better than the baseline**" if _is_useless(model.data, marks, guess) else "Baseline"
    return f"{lead}: {score_text(model.data, guess.score)}. {sample_note(model)}"


def show_test(model: Model, k: int) -> None:
    title = f"Test {score_name(model.data)} at k = {k}"
    show_marks(model.data, knn.marks(model, k), knn.baseline(model), title, note=sample_note(model))


def sample_note(model: Model) -> str:
    scored, n = len(knn.baseline(model).truth), len(model.split.test)
    return when(scored < n, f"Scored on a seeded sample of {scored:,} of the {n:,} test rows.")


def show_marks(
    data: Dataset, marks: Marks, guess: Marks, title: str, *, balanced: bool = False, note: str = ""
) -> None:
    """`guess` is the baseline. A model that aims at every class is `balanced`, and is judged so."""
    if warning := shortcomings(data, marks, guess, balanced=balanced):
        st.warning(warning)
    kind = "mean" if data.task == "regression" else "commonest class"
    left, right = st.columns(2, gap="large")
    with left:
        with st.container(horizontal=True):
            st.metric(title, score_text(data, marks.score))
            st.metric(f"Baseline {score_name(data)}", score_text(data, guess.score))
        st.caption(
            f"{score_help(data, marks)} {note} The baseline always answers "
            f"{literal(answer(data, guess.predicted[0]))}, the {kind} of the training rows."
        )
        if data.task != "regression":
            _show_classes(data, _confusion(data, marks))
    with right:
        if data.task == "regression":
            _show_misses(data, marks)
        else:
            show.chart(matrix.confusion(_confusion(data, marks).counts, data.classes), "Confusion matrix")
            st.caption(f"The confusion matrix. Off its diagonal: {count(len(marks.wrong), 'mistake')}.")


def score_help(data: Dataset, marks: Marks) -> str:
    if data.task == "regression":
        return f"The root of the mean squared miss on {len(marks.truth):,} test rows, in the target's units."
    return f"{marks.n_right:,} of {len(marks.truth):,} test rows get their true class."


def shortcomings(data: Dataset, marks: Marks, guess: Marks, *, balanced: bool = False) -> str:
    """Whether the model is no better than the baseline, and which classes it never finds."""
    useless = when(
        _is_useless(data, marks, guess, balanced=balanced),
        "**This model is no better than the baseline**, which ignores the features. ",
    )
    if data.task == "regression":
        return useless
    confusion = _confusion(data, marks)
    missed = [
        f"{literal(data.classes[code])} (0 of {confusion.n_true[code]:,})"
        for code in np.flatnonzero(confusion.recall == 0)
    ]
    return useless + when(missed, f"It finds no test row of {listing(missed)}.")


def _is_useless(data: Dataset, marks: Marks, guess: Marks, *, balanced: bool = False) -> bool:
    if data.task == "regression":
        return bool(at_least(marks.score, guess.score))
    if balanced:
        return bool(
            at_most(_confusion(data, marks).balanced_accuracy, _confusion(data, guess).balanced_accuracy)
        )
    return bool(at_most(marks.score, guess.score))


def _confusion(data: Dataset, marks: Marks) -> Confusion:
    return knn.confusion(marks.truth, marks.predicted, len(data.classes))


def _show_classes(data: Dataset, confusion: Confusion) -> None:
    def shares(values: Floats, otherwise: str) -> list[str]:
        return [otherwise if np.isnan(value) else percent(value) for value in values]

    show.table(
        {
            "Class": show.tagged(data.classes),
            "Test rows": [f"{n:,}" for n in confusion.n_true],
            "Recall": shares(confusion.recall, "no test rows"),
            "Precision": shares(confusion.precision, "never predicted"),
        }
    )
    st.caption(
        "Recall is the share of a class that is found, and precision the share of its predictions that are "
        f"right. The mean recall, or balanced accuracy, is {percent(confusion.balanced_accuracy)}."
    )


def _show_misses(data: Dataset, marks: Marks) -> None:
    rows, ends = sample_rows(len(marks.truth), MOST_DOTS), [marks.truth.min(), marks.truth.max()]
    spec = curves.curves(
        (f"true {data.target_name}", f"predicted {data.target_name}"),
        x_format=",~r",
        lines=curves.series(ends, (ends, curves.SECOND)),
        dots={"x": marks.truth[rows], "y": marks.predicted[rows], "color": curves.MAIN},
    )
    show.chart(spec, "Predicted against true values")
    show.legend([], "on the line, a prediction is exact", show.sample_note(len(marks.truth), MOST_DOTS))
