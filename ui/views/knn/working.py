"""One KNN prediction in numbers: the distances, ranked, and the vote or the mean."""

import streamlit as st

from algos.fast.arrays import Floats
from algos.words import count
from algos.working import Working
from ui.results import knn
from ui.results.cache import cached
from ui.results.knn import Model
from ui.text import bold, literal, number, when
from ui.views.knn import formulas
from ui.views.knn.formulas import term
from ui.views.knn.words import answer, deciding_digits, finding, point_text, row_column
from ui.widgets import controls, show
from ui.widgets.copying import offer_copy
from ui.widgets.settings import SCALINGS

MOST_RANKED = 1000
RANKED = {"nearest": "The k nearest", "all": "Every point"}
METHODS = {
    "hamming": "The Hamming distance counts the features that differ.",
    "cosine": "The cosine distance is 1 − a·b / (|a| × |b|), which ignores how long a and b are.",
}


def show_working(model: Model, work: Working, query: Floats, ranked: str) -> None:
    """`ranked` is the opening choice among RANKED."""
    k, n = len(work.indices), len(model.split.train)
    actions = st.container(horizontal=True, vertical_alignment="bottom")
    with actions.container(width=260):
        ranked = controls.switch("Distances to", "ranked", RANKED, ranked)
    ranking = knn.working(model, query, min(n, MOST_RANKED)) if ranked == "all" else work
    method = _method(model, query)
    columns = _columns(model, work, ranking, query)
    outcome = _outcome(model, work)
    if method:
        st.markdown(method)
    show.table(columns, mark=range(k if ranked == "all" else 0), prose=True)
    if ranked == "all":
        first = when(n > MOST_RANKED, f" These are the nearest {MOST_RANKED:,} of {n:,} training rows.")
        st.caption(f"The neighbours are highlighted.{first}")
    st.markdown(outcome)
    with actions:
        offer_copy(finding(model, work, literal(point_text(model, query))), method, columns, outcome)


def _method(model: Model, query: Floats) -> str:
    if model.metric.name == "hamming":
        return METHODS["hamming"]
    before, after = point_text(model, query), point_text(model, query, scaled=True)
    scaling = (
        f"Distances are measured after {SCALINGS[model.scaling].lower()} scaling, "
        f"which takes the query from {literal(before)} to {literal(after)}. "
    )
    return when(model.scaling != "none", scaling) + METHODS.get(model.metric.name, "")


def _columns(model: Model, work: Working, ranking: Working, query: Floats) -> list[tuple[str, list[object]]]:
    data, rows, k = model.data, ranking.indices, len(work.indices)
    digits = deciding_digits(ranking.distances[k - 1 :])
    weights = [*work.weights, *[""] * (len(rows) - k)]
    columns = [
        ("Rank", range(1, len(rows) + 1)),
        row_column(data, rows),
        ("Point", [point_text(model, values) for values in model.values(rows)]),
        (data.target_name, [answer(data, value) for value in data.target[rows]]),
        ("Distance", [number(distance, digits) for distance in ranking.distances]),
        (when(model.weights != "uniform" and data.target_name, "Weight"), weights),
        ("Worked out", _worked_out(model, model.values(rows), query)),
    ]
    return [(heading, list(cells)) for heading, cells in columns if heading]


@cached()
def _worked_out(model: Model, values: Floats, query: Floats) -> list[str]:
    encoder, metric = model.encoder, model.metric
    if metric.name == "minkowski":
        b = model.scaled(query)
        return [formulas.minkowski(a, b, metric.p, model.categorical) for a in model.scaled(values)]
    formula, b = formulas.cosine if metric.name == "cosine" else formulas.hamming, encoder.apply(query)
    return [formula(a, b) for a in encoder.apply(values)]


def _outcome(model: Model, work: Working) -> str:
    if not model.data.target_name:
        return "Give the points labels, as in 2, 10, A, and the neighbours will vote."
    exact = when(work.exact_match, "The query lies on a training point. Exact matches take all the weight. ")
    return exact + (_mean(model, work) if model.regression else _tally(model, work))


def _tally(model: Model, work: Working) -> str:
    data, digits = model.data, deciding_digits(work.totals)

    def total(code: int, amount: float) -> str:
        if model.weights == "uniform":
            return count(int(amount), "vote")
        terms = [number(weight, digits) for weight in work.weights[data.target[work.indices] == code]]
        return " + ".join(terms) + when(len(terms) > 1, f" = {number(amount, digits)}")

    pairs = zip(work.classes, work.totals, strict=True)
    totals = "; ".join(f"{literal(data.classes[code])}: {total(code, amount)}" for code, amount in pairs)
    return f"**The vote.** {totals}. The prediction is {bold(answer(data, work.prediction))}."


def _mean(model: Model, work: Working) -> str:
    values = [term(value, bracket=True) for value in model.data.target[work.indices]]
    if model.weights == "uniform":
        sum_, divisor = " + ".join(values), str(len(values))
    else:
        weights = [term(weight) for weight in work.weights]
        sum_ = " + ".join(f"{weight} × {value}" for weight, value in zip(weights, values, strict=True))
        divisor = f"({' + '.join(weights)})"
    return f"**The mean.** ({sum_}) / {divisor} = **{answer(model.data, work.prediction)}**"
