"""What scaling does to distances: raw and scaled models side by side, on one row and on a new case."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from algos.fast.arrays import Floats, Ints
from algos.neighbors.scaling import fit_scaler
from algos.plane import window_on
from algos.splits import sample_rows
from ui.charts import bars, scenes
from ui.charts.base import xy
from ui.charts.plane import plane
from ui.charts.spec import Spec
from ui.results import knn
from ui.results.cache import cached
from ui.results.knn import Model
from ui.text import bold, number, percent, point, when
from ui.views.knn import working
from ui.views.knn.regions import answer
from ui.widgets import show
from ui.widgets.query import query_form
from ui.widgets.settings import SCALINGS

ASPECT = 2.0
MOST_DOTS = 700
MOST_FIELDS = 32
FORMULAS = {"minmax": ("Minimum", "Range (max − min)"), "zscore": ("Mean", "Standard deviation")}


def title(model: Model) -> str:
    return "Raw" if model.scaling == "none" else SCALINGS[model.scaling]


@cached()
def telling_row(raw: Model, scaled: Model, k: int) -> int:
    """The first test row that only the scaled model gets right, if there is one."""
    mended = np.setdiff1d(knn.marks(raw, k).wrong, knn.marks(scaled, k).wrong)
    return int(mended[0]) if len(mended) else 0


@cached()  # Streamlit keeps the elements and sends them again, which spares a busy server.
def show_side(model: Model, k: int, query: Floats, order: Ints) -> None:
    """A model's score, the query's neighbours, and the shares of the features in the given order."""
    marks, (neighbors, shares) = knn.marks(model, k), _charts(model, k, query, order)
    st.metric(
        f"{title(model)}: accuracy at k = {k}",
        f"{percent(marks.score)} :small[:gray[{len(marks.wrong):,} of {len(marks.truth):,} wrong]]",
    )
    show.chart(neighbors, f"{title(model)}: the neighbours of one test row")
    show.chart(shares, f"{title(model)}: shares of the distance")


def _charts(model: Model, k: int, query: Floats, order: Ints) -> tuple[Spec, Spec]:
    train, axes = knn.holdout(model).split.train, order[:2]
    rows, neighbors = train[sample_rows(len(train), MOST_DOTS)], train[knn.working(model, query, k).indices]
    places, ends = model.values(rows)[:, axes], model.values(neighbors)[:, axes]
    picture = plane(
        _corners(np.vstack([places, query[axes]]), ends),
        [model.features[axis] for axis in axes],
        aspect=ASPECT,
        points=scenes.dots(model.data, rows, places, 26),
        spokes=scenes.spokes(query[axes], ends),
        centers=scenes.dots(model.data, neighbors, ends, 170),
        query=xy(query[axes]),
    )
    return picture, bars.shares(model.features, knn.shares(model), order)


def _corners(places: Floats, also: Floats) -> Floats:
    """No ball is drawn here, so each axis fills its side."""
    scaler = fit_scaler(places, "minmax")
    window = window_on(scaler.apply(places), 1.0, scaler.apply(also))
    return scaler.invert(window.corners)


@cached()
def finding(raw: Model, k: int) -> str:
    shares = knn.shares(raw)
    errors = {name: percent(knn.marks(raw._replace(scaling=name), k).error_rate) for name in SCALINGS}
    largest = bold(raw.features[shares.argmax()])
    ruler = f"Raw, {largest} makes up {percent(shares.max())} of the squared distance. "
    return (
        when(shares.any(), ruler) + f"The error rate is **{errors['none']}** raw, "
        f"**{errors['minmax']}** with min-max and **{errors['zscore']}** with z-scores."
    )


def show_neighbors(models: Sequence[Model], k: int, query: Floats, subject: str) -> None:
    for column, model in zip(st.columns(2, gap="large"), models, strict=True):
        with column:
            _show_neighbors_in(model, k, query, subject)


@cached()
def _show_neighbors_in(model: Model, k: int, query: Floats, subject: str) -> None:
    held, work = knn.holdout(model), knn.working(model, query, k)
    sentences = [working.verdict(model, work, subject), *working.ties(model, held, work)]
    st.markdown(f"**{title(model)}.** {' '.join(sentences)}")
    values = model.values(held.split.train[work.indices])
    show.table(
        [
            ("Row", working.row_numbers(model, held, work.indices)),
            (model.data.target_name, [answer(model.data, code) for code in held.target[work.indices]]),
            ("Distance", work.distances),
            *zip(model.features[:MOST_FIELDS], values.T, strict=False),
        ]
    )


def show_formula(model: Model, values: Floats) -> None:
    scaler, (offset, spread) = knn.holdout(model).scaler, FORMULAS[model.scaling]
    st.markdown(
        f"Scaled value = (value − {offset.lower()}) / {spread.lower()}. Both come from the training rows "
        "alone."
    )
    worked = [
        "constant, so 0"
        if constant
        else f"({number(value)} − {number(low)}) / {number(size)}".replace("− −", "+ ")
        for value, low, size, constant in zip(
            values, scaler.offset, scaler.spread, scaler.constant, strict=True
        )
    ]
    show.table(
        {
            "Feature": model.features,
            "Value": values,
            "Scaled": [number(value, 5) for value in scaler.apply(values)],
            "Worked out": worked,
            offset: scaler.offset,
            spread: np.where(scaler.constant, 0, scaler.spread),
        }
    )


def show_new_case(models: Sequence[Model], k: int) -> None:
    data, columns = models[0].data, models[0].columns
    if len(columns) > MOST_FIELDS:
        st.markdown(
            f"The form has room for {MOST_FIELDS} features. Choose fewer, or use Your data for whole files."
        )
        return
    case = query_form("case", data, columns)
    scaled = knn.holdout(models[1]).scaler.apply(case)
    st.markdown(f"Scaled by the training rows, the new case is {point(scaled)}.")
    show_neighbors(models, k, case, "the new case")
