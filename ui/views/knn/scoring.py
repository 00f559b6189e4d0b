"""How a model did on the test rows, beside a guess that ignores the features."""

import numpy as np
import streamlit as st

from algos.fast.arrays import Floats
from algos.neighbors.scores import Confusion, Marks, lead
from algos.splits import sample_rows
from algos.words import count, listing
from data.sets.dataset import Dataset
from ui.charts import curves, matrix
from ui.charts.plane import MOST_DOTS
from ui.results import knn
from ui.results.knn import Model
from ui.text import literal, percent, when
from ui.views.knn.words import answer, score_name, score_text
from ui.widgets import show

LUCK = 2  # A lead of fewer standard errors may not last.


def show_score(model: Model, k: int) -> None:
    """In brief, beside a chart."""
    data, marks = model.data, knn.marks(model, k)
    st.metric(f"Test {score_name(data)}", score_text(data, marks.score), help=score_help(data, marks))
    st.caption(baseline_note(model, marks))


def baseline_note(model: Model, marks: Marks) -> str:
    guess = knn.baseline(model)
    ahead, _ = lead(marks, guess, regression=model.regression)
    name = "**No better than the baseline**" if ahead <= 0 else "Baseline"
    return f"{name}: {score_text(model.data, guess.score)}. {sample_note(model)}"


def show_test(model: Model, k: int) -> None:
    title = f"Test {score_name(model.data)} at k = {k}"
    show_marks(model.data, knn.marks(model, k), knn.baseline(model), title, note=sample_note(model))


def sample_note(model: Model) -> str:
    scored, n = len(knn.baseline(model).truth), len(model.split.test)
    return when(scored < n, f"Scored on a seeded sample of {scored:,} of the {n:,} test rows.")


def show_marks(data: Dataset, marks: Marks, guess: Marks, title: str, *, note: str = "") -> None:
    """`guess` is the baseline."""
    if warning := shortcomings(data, marks, guess):
        st.warning(warning)
    left, right = st.columns(2, gap="large")
    with left:
        show_scores(data, marks, guess, title, note=note)
    with right:
        show_mistakes(data, marks)


def show_scores(
    data: Dataset, marks: Marks, guess: Marks, title: str, *, balanced: bool = False, note: str = ""
) -> None:
    """A model that aims at every class is `balanced`, and is judged so."""
    with st.container(horizontal=True):
        if balanced:
            st.metric("Balanced accuracy", percent(_confusion(data, marks).balanced_accuracy))
            st.metric("Baseline, balanced", percent(_confusion(data, guess).balanced_accuracy))
        else:
            st.metric(title, score_text(data, marks.score))
            st.metric(f"Baseline {score_name(data)}", score_text(data, guess.score))
    kind = "mean" if data.task == "regression" else "commonest class"
    st.caption(
        f"{score_help(data, marks)} {note} The baseline always answers "
        f"{literal(answer(data, guess.predicted[0]))}, the {kind} of the training rows"
        f"{when(balanced, f', and gets {guess.n_right:,} right')}."
    )
    if data.task != "regression":
        _show_classes(data, _confusion(data, marks))


def show_mistakes(data: Dataset, marks: Marks) -> None:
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
    useless = _uselessness(data, marks, guess, balanced=balanced)
    if data.task == "regression":
        return useless
    confusion = _confusion(data, marks)
    missed = [
        f"{literal(data.classes[code])} (0 of {confusion.n_true[code]:,})"
        for code in np.flatnonzero(confusion.recall == 0)
    ]
    return useless + when(missed, f"It finds no test row of {listing(missed)}.")


def _uselessness(data: Dataset, marks: Marks, guess: Marks, *, balanced: bool) -> str:
    ahead, luck = lead(marks, guess, regression=data.task == "regression", balanced=balanced)
    if ahead <= 0:
        return "**This model is no better than the baseline**, which ignores the features. "
    rows = count(len(marks.truth), "test row")
    return when(
        ahead < LUCK * luck,
        f"**This model may be no better than the baseline**: on {rows}, its lead could be luck. ",
    )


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
