"""The working of K-means, to check homework against: one iteration, and one point's silhouette."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import streamlit as st

from algos.clusters.by_hand import center_distances, nearest_ties
from algos.clusters.steps import MeasuredStep
from algos.fast.arrays import Floats
from algos.words import listing
from data.sets.typed import MOST_FEATURES, MOST_ROWS
from ui.charts import curves
from ui.results import clusters
from ui.results.clusters import Grouping, Overview
from ui.text import when
from ui.views.kmeans.lloyd import Run, tie_words, update_words
from ui.views.kmeans.one_silhouette import show_one_silhouette
from ui.views.kmeans.picture import row_names
from ui.views.knn.words import value_text
from ui.views.segments.method import category_words
from ui.widgets import show
from ui.widgets.copying import offer_copy
from ui.widgets.show import Columns
from ui.widgets.stepper import stepper

MOST_SIDE_BY_SIDE = 3  # features
MOST_MEMBERS = 12

Table = list[tuple[str, Sequence[object]]]


def show_working(run: Run, shown: int) -> None:
    """The iteration that the step on show belongs to."""
    view, place = clusters.overview(run.grouping), max(shown - 1, 0) // 2 * 2
    assign, update = run.steps[place], run.steps[place + 1] if place + 1 < len(run.steps) else None
    stepper(len(run.steps), "tab")
    is_narrow = len(run.grouping.columns) <= MOST_SIDE_BY_SIDE
    left, right = st.columns([3, 2], gap="large") if is_narrow else (st.container(), st.container())
    with left:
        parts = _show_assignment(run, view, assign)
    with right:
        parts += _show_means(run, view, assign, update)
    left, right = st.columns([3, 2], gap="large")
    with left:
        parts += show_one_silhouette(run, view.places[:MOST_ROWS])
        offer_copy(*parts)
    with right:
        _show_inertia(run.steps, shown)


def _show_assignment(run: Run, view: Overview, assign: MeasuredStep) -> list[str | Columns]:
    grouping = run.grouping
    kind = "Manhattan distances" if grouping.p == 1 else "distances"
    title = f"**Iteration {assign.iteration}, assign:** {kind} to the centres."
    rows, points, tagged = view.rows[:MOST_ROWS], view.points[:MOST_ROWS], run.names
    distances = center_distances(points, assign.centers, grouping.p)
    table: Table = [
        ("Name" if len(grouping.data.row_names) else "Row", row_names(grouping.data, rows)),
        ("Point", _in_brackets(grouping, grouping.data.points[rows].take(grouping.columns, axis=1))),
        *((show.Tagged(f"to {code + 1}", code), column.tolist()) for code, column in enumerate(distances.T)),
        ("Joins", [tagged[label] for label in assign.labels[:MOST_ROWS]]),
    ]
    if (tied := nearest_ties(distances).any(axis=1)).any():
        table.append(("Tie", np.where(tied, "tie", "").tolist()))
    st.markdown(title)
    show.table(table)
    notes = f"{tie_words(grouping, assign.centers)} {_what_is_shown(grouping, len(rows))}".strip()
    st.caption(notes)
    return [title, table, notes]


def _what_is_shown(grouping: Grouping, n_shown: int) -> str:
    data, columns = grouping.data, list(grouping.columns)
    return (
        when(n_shown < len(data.points), f"Shown: {n_shown} of the {len(data.points):,} rows. ")
        + when(grouping.scaling != "none", "Points are in their own units, and distances are after scaling. ")
        + when(
            data.categorical[columns].any(),
            f"{category_words(grouping)} A centre blends its points' categories, and shows the commonest.",
        )
    )


def _show_means(
    run: Run, view: Overview, assign: MeasuredStep, update: MeasuredStep | None
) -> list[str | Columns]:
    title = f"**Update.** {update_words(update)}" if update else "**The centres stay where they are.**"
    k, grouping, data = len(assign.centers), run.grouping, run.grouping.data
    table: Table = [("Centre", run.names)]
    if len(data.points) <= MOST_ROWS:
        members = (row_names(data, view.rows[assign.labels == cluster]) for cluster in range(k))
        table.append(("Points", [listing(each, MOST_MEMBERS) or "none" for each in members]))
    for heading, step in (("Was", assign), ("Moves to", update)):
        if step:
            table.append((heading, _in_brackets(grouping, view.encoder.invert(step.centers))))
    st.markdown(title)
    show.table(table)
    return [title, table]


def _show_inertia(steps: Sequence[MeasuredStep], shown: int) -> None:
    line = curves.series(np.arange(1, len(steps) + 1), ([step.inertia for step in steps], curves.MAIN))
    spec = curves.curves(
        ("step", "inertia"), height=220, x_format="d", lines=line, dots=line, here={"x": shown}
    )
    show.chart(spec, "Inertia, step by step")


def _in_brackets(grouping: Grouping, values: Floats) -> list[str]:
    """Rows of values in the table's own terms."""
    cell, columns = partial(value_text, grouping.data), grouping.columns[:MOST_FEATURES]
    more = when(len(grouping.columns) > MOST_FEATURES, ", …")
    return [f"({', '.join(map(cell, columns, row))}{more})" for row in values]
