"""The curve of cross-validated scores, the k that it recommends, and what other ks do."""

import numpy as np
import streamlit as st

from ui.charts.curves import MAIN, SECOND, curves, series
from ui.charts.plane import plane
from ui.results import knn, validation
from ui.results.knn import Model
from ui.results.validation import VERY_LARGE_K, Study
from ui.text import count, listing, literal, when
from ui.views.knn import regions
from ui.views.knn.regions import score_name, score_text
from ui.widgets import settings, show


def show_curve(model: Model, study: Study, k: int) -> None:
    curve, choice = study.curve, study.choice
    show.key(
        [("━ cross-validated, with the range over folds", MAIN), ("╍ training rows", SECOND)],
        "green band: within one standard error of the best",
    )
    picked = {"x": choice.recommended, "y": curve.mean[choice.recommended - 1], "text": "recommended"}
    spec = curves(
        ("neighbours, k", score_name(model)),
        height=470,
        x_format="d",
        y_format=",~r" if model.regression else "~%",
        span={"x": choice.band - 0.5, "x2": choice.band + 0.5},
        band={"x": curve.ks, "y": curve.scores.min(axis=0), "y2": curve.scores.max(axis=0)},
        lines=series(curve.ks, (curve.mean, MAIN), (study.training, SECOND)),
        dots=series(curve.ks, (curve.mean, MAIN)),
        level={"y": choice.threshold},
        here={"x": k},
        rings=picked,
        names=picked,
    )
    show.chart(spec, "Training and cross-validated scores for each k")


def finding(model: Model, study: Study, k: int) -> str:
    curve, choice = study.curve, study.choice
    best, winner = score_text(model, curve.mean[choice.best - 1]), f"**k = {choice.recommended}**"
    sentences = [
        f"The best cross-validated {score_name(model)} is {best}, first reached at k = {choice.best}."
    ]
    if len(choice.band) > 1:
        sentences.append(
            f"The {len(choice.band)} values of k in the band are about as good; the largest, {winner}, is "
            "the smoothest."
        )
    else:
        sentences.append(f"No other k comes within one standard error, so take {winner}.")
    if choice.recommended == study.limits.largest_k:
        sentences.append("At that k every row counts as a neighbour, so there are too few rows to trust it.")
    elif choice.recommended == curve.ks[-1] < VERY_LARGE_K:
        sentences.append("That is the largest k tried; More lets you go further.")
    return " ".join([*sentences, f"Your k = {k} is {'in' if k in choice.band else 'outside'} the band."])


def method(model: Model, study: Study, folds: int) -> str:
    limits, rows = study.limits, f"{study.n_train:,} training rows"
    if len(study.rows) < study.n_train:
        rows = f"a seeded sample of {len(study.rows):,} of the {rows}"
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


def show_regions(model: Model, study: Study) -> None:
    choice = study.choice
    if len(model.columns) < 2:
        st.markdown("Regions need two features, and one is chosen.")
        return
    with st.container(width=420):
        flat = model._replace(columns=settings.feature_pair(model.data, model.columns))
    held = knn.holdout(flat)
    corners = regions.corners_of(held)
    regions.legend(model.data)
    for column, (k, score) in zip(st.columns(3), validation.extremes(model, study).items(), strict=False):
        worse = score > choice.threshold if model.regression else score < choice.threshold
        side = "too small" if k < choice.recommended else "too large"
        with column:
            verdict = "recommended" if k == choice.recommended else side if worse else "no worse here"
            st.markdown(f"**k = {k}, {verdict}.** Cross-validated: {score_text(model, score)}")
            points, _ = regions.row_dots(flat, held, size=30)
            spec = plane(corners, flat.features, ground=knn.regions(flat, k, corners), points=points)
            show.chart(spec, f"Regions at k = {k}")
    if len(model.columns) > 2:
        st.caption(
            f"The regions are those of a model on {literal(listing(flat.features))} alone. "
            f"The scores use all {len(model.columns):,} features."
        )


def show_lottery(model: Model, study: Study) -> None:
    draws = validation.lottery(model, int(study.curve.ks[-1]))
    low, high, n = draws.best.min(), draws.best.max(), len(draws.seeds)
    spread = f"runs from **{low} to {high}**" if low < high else f"is **{low}** every time"
    tied = np.count_nonzero(draws.tied > 1)
    st.markdown(
        f"Split the rows once, 60% to train, 20% to choose k and 20% to test. Over {n} seeds the “best” k "
        f"{spread}, and its test {score_name(model)} runs from {score_text(model, draws.test.min())} to "
        f"{score_text(model, draws.test.max())}."
        + when(
            tied, f" In {count(int(tied), 'split')}, several k tie for the best, and the smallest is shown."
        )
    )
    jumps = series(draws.seeds, (draws.best, MAIN))
    spec = curves(("seed of the split", "“best” k"), x_format="d", y_format="d", lines=jumps, dots=jumps)
    show.chart(spec, "The best k of a single split, seed by seed")
    if len(model.data.points) > validation.MOST_ROWS:
        st.caption(f"On a seeded sample of {validation.MOST_ROWS:,} rows.")
