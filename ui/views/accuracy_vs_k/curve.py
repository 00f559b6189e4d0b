"""The curve of cross-validated scores, and the k that it recommends."""

import streamlit as st

from algos.fast.arrays import Floats
from ui.charts.curves import MAIN, SECOND, curves, series
from ui.charts.spec import Rows
from ui.results.knn import Model
from ui.results.validation import VERY_LARGE_K, Study
from ui.text import when
from ui.views.knn.words import score_name, score_text
from ui.widgets import show

FEW_ROWS = 20
BRIER = (
    "The Brier score is the squared distance of a vote's shares from a sure, right vote, so lower is better. "
    "Unlike accuracy, it does not jump when a single vote tips."
)


def y_format(model: Model) -> str:
    return ",~r" if model.regression else "~%"


def recommended(study: Study, heights: Floats) -> Rows:
    """The mark on the recommended k, on a curve of these `heights`."""
    k = study.choice.recommended
    return {"x": k, "y": heights[k - 1], "text": "recommended"}


def band(study: Study) -> Rows:
    return {"x": study.choice.band - 0.5, "x2": study.choice.band + 0.5}


def show_curve(model: Model, study: Study, k: int) -> None:
    curve, by_fold = study.curve, not study.leaves_one_out  # A fold of one row is all right or all wrong.
    line = "━ cross-validated, with the range over folds" if by_fold else "━ leave-one-out"
    show.key([(line, MAIN), ("╍ training rows", SECOND)], "green band: as good as the recommended k")
    spread = {"x": curve.ks, "y": curve.scores.min(axis=0), "y2": curve.scores.max(axis=0)}
    spec = curves(
        ("neighbours, k", score_name(model.data)),
        height=470 if model.test_share else 340,
        x_format="d",
        y_format=y_format(model),
        span=band(study),
        band=spread if by_fold else None,
        lines=series(curve.ks, (curve.mean, MAIN), (study.training, SECOND)),
        dots=series(curve.ks, (curve.mean, MAIN)),
        here={"x": k},
        rings=recommended(study, curve.mean),
        names=recommended(study, curve.mean),
    )
    show.chart(spec, "Training and cross-validated scores for each k")


def show_numbers(model: Model, study: Study, k: int) -> None:
    data, curve = model.data, study.curve
    rule = (
        "The k with the lowest error." if model.regression else f"The k with the lowest Brier score. {BRIER}"
    )
    st.metric("Recommended k", study.choice.recommended, help=rule)
    error = f" Its standard error is {score_text(data, curve.standard_error[k - 1])}."
    st.metric(
        f"Cross-validated, k = {k}",
        score_text(data, curve.mean[k - 1]),
        help=f"The {score_name(data)} on rows that were held out.{when(not study.leaves_one_out, error)}",
    )
    st.metric(
        f"Training rows, k = {k}",
        score_text(data, study.training[k - 1]),
        help="Each row counts itself among its neighbours, so this flatters a small k.",
    )
    guess = "their mean" if model.regression else "the commonest class"
    st.caption(f"Baseline, always answering {guess}: {score_text(data, study.baseline)}.")


def finding(model: Model, study: Study, k: int) -> str:
    curve, choice = study.curve, study.choice
    best = score_text(model.data, curve.mean[choice.best - 1])
    judge = "That" if model.regression else "The Brier score, which also counts how clear each vote is,"
    others = f"; the {len(choice.band)} values of k in the band are about as good"
    sentences = [
        f"The best cross-validated {score_name(model.data)} is {best}, first reached at k = {choice.best}.",
        f"{judge} recommends **k = {choice.recommended}**{when(len(choice.band) > 1, others)}.",
    ]
    if len(study.rows) < FEW_ROWS or choice.recommended == study.limits.largest_k:
        sentences.append("There are too few rows to trust it.")
    elif choice.recommended == curve.ks[-1] < VERY_LARGE_K:
        sentences.append("That is the largest k tried; More lets you go further.")
    return " ".join([*sentences, f"Your k = {k} is {'in' if k in choice.band else 'outside'} the band."])


def method(model: Model, study: Study, folds: int | None) -> str:
    limits, rows = study.limits, f"{study.n_train:,} training rows"
    if len(study.rows) < study.n_train:
        rows = f"a seeded sample of {len(study.rows):,} of the {rows}"
    if folds is None:
        return f"Leave-one-out on {rows}: each row in turn is predicted from the others."
    cause = (
        "the smallest class has only that many rows" if limits.stratify else "there are only that many rows"
    )
    return (
        f"{limits.folds} folds of {rows}: each fold in turn is predicted from the others."
        + when(limits.folds < folds, f" Not {folds} folds, since {cause}.")
        + when(
            not limits.stratify and not model.regression,
            " The folds are not stratified, since a class has one row.",
        )
    )
