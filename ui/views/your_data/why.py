"""Why this prediction? One row's neighbours, their votes, and the columns that made them near."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from algos.fast.arrays import Floats, Ints
from algos.neighbors.reasons import Reasons
from algos.words import count, listing
from data.sets.dataset import Dataset
from ui.charts import nearness
from ui.frame.analysis import Analysis
from ui.results import knn, predictions
from ui.results.predictions import Plan, Trial
from ui.text import bold, number, percent, when
from ui.views.knn.words import answer
from ui.views.your_data.answer import RETUNED
from ui.views.your_data.row_choice import Query, choose_row
from ui.widgets import show

MOST_BARS = 10
MOST_COLUMNS = 30
MOST_CLASSES = 8


def show_why(analysis: Analysis, plan: Plan, trial: Trial) -> None:
    query, setup = choose_row(analysis, plan, trial), plan.setup
    reasons, rows, boosts = predictions.reasons(plan, query.values, final=query.truth is None)
    st.markdown(f"{_verdict(setup.data, reasons, query)} {_nearness(setup, reasons)}")
    _show_neighbors(plan, reasons, rows, query)
    left, right = st.columns([2, 3], gap="large")
    with left:
        if boosts is None:
            st.markdown(_how_numbers_count(plan))
        else:
            _show_votes(setup.data, reasons, boosts)
    with right:
        _show_nearness(setup, reasons)


def _verdict(data: Dataset, reasons: Reasons, query: Query) -> str:
    [value], [confidence] = reasons.prediction.answers, reasons.prediction.confidence
    voters = f"its {count(len(reasons.shares), 'neighbour')}"
    if data.classes:
        tie = when(
            reasons.prediction.tied[0], " The vote is tied, so the class with the nearest member wins."
        )
        basis = f"with {percent(confidence)} of the vote of {voters}.{tie}"
    else:
        basis = f"from {voters}, with a spread of {number(confidence, 2)}."
    truth = "" if query.truth is None else f" In your table it is {bold(answer(data, query.truth))}."
    return f"The prediction is {bold(answer(data, value))}, {basis}{truth}"


def _nearness(setup: knn.Model, reasons: Reasons) -> str:
    names = [bold(setup.features[column]) for column in reasons.chief_columns]
    return when(names, f"Its neighbours are near mostly because of {listing(names)}.")


def _show_neighbors(plan: Plan, reasons: Reasons, rows: Ints, query: Query) -> None:
    setup, known = plan.setup, plan.setup.data
    labels = show.tagged(known.classes, known.target[rows]) if known.classes else known.target[rows].tolist()
    adjusted = [("Adjusted", ["", *(number(offer, 2) for offer in reasons.offers)])]
    places = reasons.sources
    cells = [
        (known.features[column], [query.texts(place), *(known.text(row, column) for row in rows)])
        for place, column in zip(places[:MOST_COLUMNS], np.take(setup.columns, places), strict=False)
    ]
    columns = [
        ("Row", ["This row", *map(known.name_of, rows)]),
        ("Distance", ["", *(number(distance, 3) for distance in reasons.distances)]),
        ("Weight", ["", *map(percent, reasons.shares)]),
        (known.target_name, ["", *labels]),
        *(adjusted if plan.tuned and setup.regression else []),
    ]
    show.table([*columns, *cells], mark=0)
    some = when(len(places) > MOST_COLUMNS, f" These are {MOST_COLUMNS} of {len(places):,} columns.")
    st.caption(
        f"Every neighbour is in this table, nearest first. The columns that made them near lead.{some} "
        + when(plan.tuned and query.truth is None, RETUNED)
    )


def _how_numbers_count(plan: Plan) -> str:
    if not plan.tuned:
        return "The prediction is the weighted mean of the neighbours' numbers."
    return (
        "The prediction is the weighted mean of the **adjusted** numbers. Each neighbour's own number is "
        "adjusted for how that row differs from this one, as a valuer adjusts comparable sales."
    )


def _show_votes(data: Dataset, reasons: Reasons, boosts: Floats) -> None:
    votes = reasons.votes(len(boosts))
    counted = votes * boosts
    leaders = np.argsort(-counted, kind="stable")[: min(np.count_nonzero(votes), MOST_CLASSES)]
    columns: dict[str, Sequence[str]] = {
        "Class": show.tagged(data.classes, leaders),
        "Vote": [percent(vote) for vote in votes[leaders]],
    }
    if is_boosted := np.ptp(boosts[leaders]) > 0:
        columns["Boost"] = [f"× {number(boost, 2)}" for boost in boosts[leaders]]
        columns["Counts as"] = [number(100 * total, 1) for total in counted[leaders]]
    show.table(columns)
    if is_boosted:
        st.caption("A rarer class has fewer rows to vote for it, so its votes get a boost.")


def _show_nearness(setup: knn.Model, reasons: Reasons) -> None:
    shown = slice(MOST_BARS)
    names = [setup.features[place] for place in reasons.sources[shown]]
    show.key([("█ to its neighbours", nearness.NEAR), ("█ to any training row", nearness.USUAL)])
    show.chart(
        nearness.nearness(names, reasons.near[shown], reasons.usual[shown]), "What made the neighbours near"
    )
    if reasons.near[shown].min() < 0:
        st.caption("A part is below zero where a difference in one column makes up for those in others.")
