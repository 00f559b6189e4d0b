"""One KNN prediction in words and numbers: the neighbours, their distances, and the vote or the mean."""

import math

import numpy as np
import streamlit as st

from algos.fast.arrays import Floats
from algos.neighbors.holdout import Holdout
from algos.working import Working
from ui.results.knn import Model
from ui.text import bold, count, listing, literal, number, point, when
from ui.views.knn.regions import answer
from ui.widgets import show
from ui.widgets.settings import SCALINGS


def row_numbers(model: Model, held: Holdout, positions: np.ndarray) -> list[int]:
    """Where some training rows stand in their source, counting from 1."""
    return (model.data.rows[held.split.train[positions]] + 1).tolist()


def verdict(model: Model, work: Working, subject: str) -> str:
    """The prediction in one sentence."""
    k, result = len(work.indices), bold(answer(model.data, work.prediction))
    if k == 1:
        return f"The nearest neighbour of {subject} {'has the value' if model.regression else 'is'} {result}."
    weighted = model.weights == "distance"
    if model.regression:
        return (
            f"The {k} nearest neighbours of {subject} have a {when(weighted, 'weighted ')}mean of {result}."
        )
    if len(work.classes) == 1:
        return f"The {k} nearest neighbours of {subject} are all {result}."
    totals = " to ".join(number(total, 2) for total in work.totals)
    if len(work.totals) > 4:
        totals = f"{number(work.totals[0], 2)} of {number(work.totals.sum(), 2)}"
    return (
        f"The {k} nearest neighbours of {subject} vote for {result}, {when(weighted, 'by weight ')}{totals}."
    )


def ties(model: Model, held: Holdout, work: Working) -> list[str]:
    """Each tie, with the rule that settled it."""
    notes = []
    if len(work.tied_classes):
        names = listing(literal(model.data.classes[code]) for code in work.tied_classes)
        rule = (
            "their nearest members are equally near too, so the lower row wins"
            if work.tie_by_row
            else "the class with the nearest member wins"
        )
        notes.append(f"**Tied vote** between {names}: {rule}.")
    if len(work.tied_rows):
        others, [last] = row_numbers(model, held, work.tied_rows), row_numbers(model, held, work.indices[-1:])
        subject = f"row {others[0]} is" if len(others) == 1 else f"rows {listing(others)} are"
        notes.append(
            f"**Tie in distance:** {subject} also {number(work.distances[-1])} away, like row {last}, "
            "the last neighbour: the lower row wins."
        )
    return notes


def formula(a: Floats, b: Floats, p: float) -> str:
    """The distance from a to b, with the numbers put in."""
    gaps = [f"{_term(x)} − {_term(y, bracket=True)}" for x, y in zip(a, b, strict=True)]
    if p == 2:
        return f"√({' + '.join(f'({gap})²' for gap in gaps)})"
    if p == math.inf:
        return f"max({', '.join(f'|{gap}|' for gap in gaps)})"
    if p == 1:
        return " + ".join(f"|{gap}|" for gap in gaps)
    return f"({' + '.join(f'|{gap}|^{p:g}' for gap in gaps)})^(1/{p:g})"


def show_working(model: Model, held: Holdout, work: Working, query: Floats) -> None:
    scaled = held.scaler.apply(query)
    if model.scaling != "none":
        st.markdown(
            f"Distances are measured after {SCALINGS[model.scaling].lower()} scaling, "
            f"which takes the query from {point(query)} to {point(scaled)}."
        )
    columns = [
        ("Rank", range(1, len(work.indices) + 1)),
        ("Row", row_numbers(model, held, work.indices)),
        ("Point", map(point, model.values(held.split.train[work.indices]))),
        (model.data.target_name, [answer(model.data, value) for value in held.target[work.indices]]),
        ("Distance", work.distances),
        *([("Weight", work.weights)] if model.weights == "distance" else []),
        ("Worked out", [formula(neighbor, scaled, model.p) for neighbor in held.points[work.indices]]),
    ]
    show.table(columns, prose=True)
    if work.exact_match:
        st.markdown("The query lies on a training point. Exact matches take all the weight.")
    st.markdown(_mean(model, held, work) if model.regression else _tally(model, held, work))


def _term(value: float, *, bracket: bool = False) -> str:
    text = number(value).replace(",", "")
    return f"({text})" if bracket and value < 0 else text


def _tally(model: Model, held: Holdout, work: Working) -> str:
    def total(code: int, amount: float) -> str:
        if model.weights == "uniform":
            return count(int(amount), "vote")
        terms = [number(weight) for weight in work.weights[held.target[work.indices] == code]]
        return " + ".join(terms) + when(len(terms) > 1, f" = {number(amount)}")

    pairs = zip(work.classes, work.totals, strict=True)
    totals = "; ".join(
        f"{literal(model.data.classes[code])}: {total(code, amount)}" for code, amount in pairs
    )
    return f"**The vote.** {totals}. The prediction is {bold(model.data.classes[work.prediction])}."


def _mean(model: Model, held: Holdout, work: Working) -> str:
    values = [_term(value, bracket=True) for value in held.target[work.indices]]
    if model.weights == "uniform":
        sum_, divisor = " + ".join(values), str(len(values))
    else:
        weights = [_term(weight) for weight in work.weights]
        sum_ = " + ".join(f"{weight} × {value}" for weight, value in zip(weights, values, strict=True))
        divisor = f"({' + '.join(weights)})"
    return f"**The mean.** ({sum_}) / {divisor} = **{number(work.prediction)}**"
