"""What scaling does to distances: a raw and a scaled model side by side, on one row."""

from typing import NamedTuple

import numpy as np
import streamlit as st

from algos.fast.arrays import Floats, Ints
from algos.neighbors.scaling import fit_scaler
from algos.plane import window_on
from algos.splits import sample_rows
from algos.working import Working
from ui.charts import bars, scenes
from ui.charts.base import xy
from ui.charts.plane import plane
from ui.charts.spec import Spec
from ui.frame import modes
from ui.results import knn
from ui.results.cache import cached
from ui.results.knn import Model
from ui.text import bold, literal, percent, when
from ui.views.knn import regions, scoring
from ui.views.knn.words import answer, called
from ui.widgets import controls, show
from ui.widgets.settings import SCALINGS

MOST_DOTS = 700


class Subject(NamedTuple):
    """What is asked about: a row of the table, which is not its own neighbour, or a new case."""

    name: str
    values: Floats
    row: int | None = None

    def working(self, model: Model, k: int) -> Working:
        return knn.working(model, self.values, k, None if model.test_share else self.row)


def title(model: Model) -> str:
    return "Raw" if model.scaling == "none" else SCALINGS[model.scaling]


def choose_row(raw: Model, scaled: Model) -> Subject:
    """A test row or, of typed points, any."""
    data, tested = raw.data, bool(raw.test_share)
    rows = raw.split.test if tested else raw.split.train
    label, hint = f"{'Test row' if tested else 'Row'} to follow", "The row whose neighbours are shown."
    first = _telling_row(raw, scaled) if tested else 0
    row = int(rows[controls.whole(label, "row", first + 1, 1, len(rows), help=hint) - 1])
    truth = when(data.target_name, f" Its true class is {bold(answer(data, data.target[row]))}.")
    st.caption(f"That is {literal(data.name_of(row))} in the table.{when(not modes.asking(), truth)}")
    return Subject(data.name_of(row), raw.values(row), row)


@cached()
def _telling_row(raw: Model, scaled: Model) -> int:
    """The place of the first test row that only the scaled model gets right, if there is one."""
    k = min(3, len(raw.split.train))
    mended = raw.scored[np.setdiff1d(knn.marks(raw, k).wrong, knn.marks(scaled, k).wrong)]
    return int(np.searchsorted(raw.split.test, mended[0])) if len(mended) else 0


def show_side(model: Model, k: int, subject: Subject, order: Ints) -> None:
    """A model's score, the subject's neighbours, and the shares of the features in the given order."""
    headline, neighbors, shares = _side(model, k, subject, order)
    st.metric(*headline)
    show.chart(neighbors, f"{title(model)}: the neighbours of one row")
    show.chart(shares, f"{title(model)}: shares of the distance")


@cached()
def _side(model: Model, k: int, subject: Subject, order: Ints) -> tuple[tuple[str, str], Spec, Spec]:
    neighbors = subject.working(model, k).indices
    headline = f"{title(model)}: nearest to {literal(subject.name)}", called(model.data, neighbors)
    if model.test_share:
        marks = knn.marks(model, k)
        wrong = f":small[:gray[{len(marks.wrong):,} of {len(marks.truth):,} wrong]]"
        headline = f"{title(model)}: accuracy at k = {k}", f"{percent(marks.score)} {wrong}"
    shares = bars.shares(model.features, knn.shares(model), order)
    return headline, _picture(model, neighbors, subject, order[:2]), shares


def _picture(model: Model, neighbors: Ints, subject: Subject, axes: Ints) -> Spec:
    data, train = model.data, model.split.train
    rows = train[sample_rows(len(train), MOST_DOTS)]
    hub = model.encoder.fill(subject.values)[axes]
    places, ends = (regions.places(model, some)[:, axes] for some in (rows, neighbors))
    return plane(
        _corners(np.vstack([places, hub]), ends),
        regions.axis_titles(data, [model.columns[axis] for axis in axes]),
        aspect=2.0 if model.test_share else 1.3,  # Beside the box of typed points, the charts are narrow.
        points=scenes.dots(data, rows, places, 26 if model.test_share else None),
        spokes=scenes.spokes(hub, ends),
        centers=scenes.dots(data, neighbors, ends, 170),
        query=xy(hub),
        names=regions.name_tags(data, regions.places(model, regions.named_rows(data))[:, axes]),
    )


def _corners(places: Floats, also: Floats) -> Floats:
    """No ball is drawn here, so each axis fills its side."""
    scaler = fit_scaler(places, "minmax")
    window = window_on(scaler.apply(places), 1.0, scaler.apply(also), margin=0.08)
    return scaler.invert(window.corners)


@cached()
def finding(raw: Model, scaled: Model, k: int) -> str:
    shares = knn.shares(raw)
    largest = bold(raw.features[shares.argmax()])
    ruler = when(shares.any(), f"Raw, {largest} makes up {percent(shares.max())} of the squared distance. ")
    if not raw.test_share:
        after = percent(knn.shares(scaled)[shares.argmax()])
        return (
            when(ruler, f"{ruler}After {title(scaled).lower()} scaling it makes up {after}.")
            or "No feature varies."
        )
    sampled = len(knn.rows_for_shares(raw))
    errors = {name: percent(knn.marks(raw._replace(scaling=name), k).error_rate) for name in SCALINGS}
    return (
        f"{ruler}The error rate is **{errors['none']}** raw, **{errors['minmax']}** with min-max and "
        f"**{errors['zscore']}** with z-scores; always answering the commonest class gives "
        f"{percent(knn.baseline(raw).error_rate)}. {scoring.sample_note(raw)}"
        + when(
            sampled < len(raw.split.train), f" The shares are those of a seeded sample of {sampled:,} rows."
        )
    )
