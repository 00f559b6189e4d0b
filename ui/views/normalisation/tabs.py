"""Scaling in numbers: one row's neighbours, the formula, and a new case."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from algos.fast.arrays import Floats
from ui.results.knn import Model
from ui.text import literal, number
from ui.views.knn import words
from ui.views.normalisation.sides import Subject, title
from ui.widgets import show
from ui.widgets.copying import offer_copy
from ui.widgets.query import query_form
from ui.widgets.show import Columns

MOST_FIELDS = 32
FORMULAS = {"minmax": ("Minimum", "Range (max − min)"), "zscore": ("Mean", "Standard deviation")}


def show_neighbors(models: Sequence[Model], k: int, subject: Subject) -> None:
    sides = [_neighbors(model, k, subject) for model in models]
    for column, (sentence, columns) in zip(st.columns(2, gap="large"), sides, strict=True):
        with column:
            st.markdown(sentence)
            show.table(columns, mark=range(0 if models[0].test_share else k))
    offer_copy(*sides[0], *sides[1])


def _neighbors(model: Model, k: int, subject: Subject) -> tuple[str, Columns]:
    """The k nearest or, of typed points, all of them in order."""
    data, work = model.data, subject.working(model, k)
    ranked = (
        work if model.test_share else subject.working(model, len(data.points) - (subject.row is not None))
    )
    rows = ranked.indices
    columns = [
        words.row_column(data, rows),
        (data.target_name, [words.answer(data, code) for code in data.target[rows]]),
        ("Distance", ranked.distances),
    ]
    for column in model.columns[:MOST_FIELDS]:
        columns.append(
            (data.features[column], [words.value_text(data, column, x) for x in data.points[rows, column]])
        )
    sentence = f"**{title(model)}.** {words.finding(model, work, literal(subject.name))}"
    return sentence, [(heading, cells) for heading, cells in columns if heading]


def show_formula(model: Model, subject: Subject) -> None:
    offset, spread = (name.lower() for name in FORMULAS[model.scaling])
    source = "the training rows alone" if model.test_share else f"all {len(model.data.points)} rows"
    divisor = " The standard deviation divides by n, not n − 1." * (model.scaling == "zscore")
    parts: list[str | Columns] = [
        f"Scaled value = (value − {offset}) / {spread}. Both come from {source}.{divisor} "
        f"For {literal(subject.name)}:",
        _one_row(model, subject.values),
    ]
    if not model.test_share:
        parts += ["The whole table, scaled:", _every_row(model)]
    for part in parts:
        st.markdown(part) if isinstance(part, str) else show.table(part)
    offer_copy(*parts)


def _one_row(model: Model, values: Floats) -> Columns:
    data, encoder, (offset, spread) = model.data, model.encoder, FORMULAS[model.scaling]
    scaler, filled, scaled = encoder.scaler, encoder.fill(values), model.scaled(values)
    rows = []
    for place, column in enumerate(model.columns):
        low, size = scaler.offset[place], 0.0 if scaler.constant[place] else scaler.spread[place]
        worked = f"({number(filled[place])} − {number(low)}) / {number(size)}".replace("− −", "+ ")
        cells = [number(scaled[place], 5), worked if size else "constant, so 0", low, size]
        cells = ["", "categories are not scaled", "", ""] if data.levels[column] else cells
        rows.append([data.features[column], words.value_text(data, column, values[place]), *cells])
    headings = "Feature", "Value", "Scaled", "Worked out", offset, spread
    return list(zip(headings, zip(*rows, strict=True), strict=True))


def _every_row(model: Model) -> Columns:
    data, scaled = model.data, model.scaled(model.values(model.split.train))
    cells = (
        [words.value_text(data, column, x) for x in scaled[:, place]]
        for place, column in enumerate(model.columns)
    )
    return [words.row_column(data, np.arange(len(scaled))), *zip(model.features, cells, strict=True)]


def show_new_case(models: Sequence[Model], k: int) -> None:
    scaled = models[1]
    if len(scaled.columns) > MOST_FIELDS:
        st.markdown(
            f"The form has room for {MOST_FIELDS} features. Choose fewer, or use Your data for whole files."
        )
        return
    case = query_form("case", scaled.data, scaled.columns)
    point = words.point_text(scaled, case, scaled=True)
    st.markdown(f"Scaled by the training rows, the new case is {literal(point)}.")
    show_neighbors(models, k, Subject("the new case", case))
