"""Behind the curve: how one k is scored, what other ks do, and what a single split would say."""

import numpy as np
import streamlit as st

from algos.neighbors.lottery import Draw
from algos.words import count, listing
from ui.charts.curves import MAIN, SECOND, curves, series
from ui.charts.plane import plane
from ui.results import regions as shading
from ui.results import validation
from ui.results.knn import Model
from ui.results.validation import Study
from ui.text import literal, when
from ui.views.accuracy_vs_k.curve import BRIER, band, recommended, y_format
from ui.views.knn import regions
from ui.views.knn.words import answer, row_column, score_name, score_text
from ui.widgets import controls, settings, show
from ui.widgets.copying import offer_copy
from ui.widgets.show import Columns

MOST_LISTED = 8  # neighbours in a cell


def show_working(model: Model, study: Study, k: int) -> None:
    sentence, columns = (
        _row_by_row(model, study, k) if study.leaves_one_out else _fold_by_fold(model, study, k)
    )
    left, right = (st.container(), None) if model.regression else st.columns(2, gap="large")
    with left:
        st.markdown(sentence)
        show.table(columns)
        offer_copy(sentence, columns)
    if right:
        with right:
            _show_brier(study, k)


def _fold_by_fold(model: Model, study: Study, k: int) -> tuple[str, Columns]:
    data, scores = model.data, study.curve.scores[:, k - 1]
    columns = {
        "Fold": range(1, len(scores) + 1),
        score_name(data): [score_text(data, score) for score in scores],
    }
    brier = {} if model.regression else {"Brier score": study.curve.losses[:, k - 1].tolist()}
    mean = score_text(data, study.curve.mean[k - 1])
    return f"At k = {k}, the mean {score_name(data)} of the folds is **{mean}**.", columns | brier


def _row_by_row(model: Model, study: Study, k: int) -> tuple[str, Columns]:
    data, works = model.data, validation.left_out(model, study.rows, k)
    truth, predicted = data.target[study.rows], np.array([work.prediction for work in works])
    ties = [when(len(work.tied_classes) or len(work.tied_rows), ", after a tie") for work in works]
    results = [
        f"{'right' if hit else 'wrong'}{tie}" for hit, tie in zip(truth == predicted, ties, strict=True)
    ]
    columns = [
        row_column(data, study.rows),
        (data.target_name, [answer(data, value) for value in truth]),
        ("Neighbours", [listing(row_column(data, work.indices)[1], MOST_LISTED) for work in works]),
        ("Prediction", [answer(data, value) for value in predicted]),
        ("Miss", (predicted - truth).tolist()) if model.regression else ("Result", results),
    ]
    right = f"**{np.count_nonzero(truth == predicted)} of {len(truth)}** are right"
    error = f"the {score_name(data)} is **{score_text(data, study.curve.mean[k - 1])}**"
    rule = " The earlier row wins a tie in distance, and the class with the nearest member a tied vote."
    return (
        f"Each row is left out in turn. At k = {k}, {error if model.regression else right}."
        + when(any(ties), rule),
        columns,
    )


def _show_brier(study: Study, k: int) -> None:
    loss = study.curve.losses.mean(axis=0)
    line = series(study.curve.ks, (loss, MAIN))
    spec = curves(
        ("neighbours, k", "Brier score"),
        x_format="d",
        span=band(study),
        lines=line,
        dots=line,
        level={"y": study.choice.threshold},
        here={"x": k},
        rings=recommended(study, loss),
        names=recommended(study, loss),
    )
    show.chart(spec, "The Brier score for each k")
    st.caption(f"{BRIER} A k in the band is within a standard error of the lowest, and about as accurate.")


def show_regions(model: Model, study: Study) -> None:
    if len(model.columns) < 2:
        st.markdown("Regions need two features, and one is chosen.")
        return
    with st.container(width=420):
        flat = model._replace(columns=settings.feature_pair(model.data, model.columns))
    corners, titles = shading.corners_of(flat), regions.axis_titles(flat.data, flat.columns)
    regions.legend(model.data, *regions.sample_notes(flat))
    points, recommended = regions.row_dots(flat, size=30)[0], study.choice.recommended
    for column, (k, (score, as_good)) in zip(
        st.columns(3), validation.extremes(model, study).items(), strict=False
    ):
        side = "too small" if k < recommended else "too large"
        with column:
            verdict = "recommended" if k == recommended else "no worse here" if as_good else side
            st.markdown(f"**k = {k}, {verdict}.** Cross-validated: {score_text(model.data, score)}")
            spec = plane(corners, titles, ground=shading.regions(flat, k, corners), points=points)
            show.chart(spec, f"Regions at k = {k}")
    alone = (
        f"The regions are those of a model on {literal(listing(flat.features))} alone. "
        f"The scores use all {len(model.columns):,} features. "
    )
    st.caption(
        when(len(model.columns) > 2, alone)
        + when(not model.regression, "The verdicts go by the Brier score.")
    )


def show_lottery(model: Model, study: Study) -> None:
    data, draws = model.data, validation.lottery(model, int(study.curve.ks[-1]))
    best, tests = [int(draw.best[0]) for draw in draws], [draw.test for draw in draws]
    spread = (
        f"runs from **{min(best)} to {max(best)}**" if len(set(best)) > 1 else f"is **{best[0]}** every time"
    )
    tied, n_rows = sum(len(draw.best) > 1 for draw in draws), len(validation.lottery_rows(model))
    st.markdown(
        f"Split the rows once, 60% to train, 20% to choose k and 20% to test. Over {len(draws)} seeds the "
        f"“best” k {spread}, and its test {score_name(data)} runs from {score_text(data, min(tests))} to "
        f"{score_text(data, max(tests))}."
        + when(tied, f" In {count(tied, 'split')}, several k tie for the best, and the smallest is shown.")
        + when(n_rows < len(data.points), f" The splits are of a seeded sample of {n_rows:,} rows.")
    )
    with st.container(width=200):
        seed = controls.whole("Seed of the split", "split", 0, 0, len(draws) - 1, help="The split on show.")
    left, right = st.columns(2, gap="large")
    with left:
        _show_one_split(model, study, seed, draws[seed])
    with right:
        show.key([("━ the “best” k of each split", MAIN)])
        jumps = series(validation.LOTTERY_SEEDS, (best, MAIN))
        titles = "seed of the split", "“best” k"
        spec = curves(titles, x_format="d", y_format="d", lines=jumps, dots=jumps, here={"x": seed})
        show.chart(spec, "The best k of a single split, seed by seed")


def _show_one_split(model: Model, study: Study, seed: int, draw: Draw) -> None:
    ks = study.curve.ks[: len(draw.scores)]
    show.key([(f"━ one split, with seed {seed}", MAIN), ("╍ cross-validated", SECOND)])
    best = {"x": draw.best[0], "y": draw.scores[draw.best[0] - 1], "text": "“best”"}
    lines = series(ks, (draw.scores, MAIN), (study.curve.mean[: len(ks)], SECOND))
    titles = "neighbours, k", score_name(model.data)
    spec = curves(titles, x_format="d", y_format=y_format(model), lines=lines, rings=best, names=best)
    show.chart(spec, "The score of one split for each k, beside the cross-validated curve")
