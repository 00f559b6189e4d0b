"""A K-means run, one step at a time: the picture, the sentence and the table."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import streamlit as st

from algos.clusters.kmeans import Clustering
from algos.clusters.steps import MeasuredStep, center_distances
from algos.fast.arrays import Floats
from algos.plane import cells, window_on
from ui.charts import curves
from ui.charts.base import GREY, look, xy
from ui.charts.plane import WIDE, dot_size, paths, plane
from ui.charts.spec import Spec
from ui.results import clusters
from ui.results.cache import cached
from ui.results.clusters import Grouping, Overview
from ui.text import count, listing, number, percent, point, when
from ui.widgets import show
from ui.widgets.settings import SCALINGS

MOST_TABLE_ROWS = 50
MOST_TABLE_FEATURES = 6


def names(k: int) -> list[show.Tagged]:
    return show.tagged([f"cluster {n}" for n in range(1, k + 1)])


@cached()
def picture(
    grouping: Grouping, start: Floats, shown: int | None = None, *, pick: bool = False
) -> tuple[Spec, Floats]:
    """The plane after the first `shown` steps, or all of them, and its corners."""
    view = clusters.overview(grouping.data, grouping.columns, grouping.scaling)
    done = clusters.steps(grouping, start, view.rows)[:shown]
    flatten, k, width = view.projection.apply, len(start), len(grouping.columns)
    to_chart = view.scaler.invert if width == 2 else np.asarray
    flat = flatten(view.points)
    window = window_on(flat, WIDE, flatten(start))
    corners = to_chart(window.corners)
    history = flatten(np.vstack([start, *(step.centers for step in done if step.kind == "update")]))
    style = look(done[-1].labels) if done else {"color": np.array(GREY), "shape": np.array("circle")}
    shaded: dict[str, Any] = {}
    if width <= 2:  # In a projection the nearest centre on the screen need not be the nearest one.
        borders, owners = cells(history[-k:], window)
        shaded["cells"] = paths(to_chart(borders), owners) | {"color": look(owners)["color"]}
    spec = plane(
        corners,
        _axis_titles(grouping, view),
        pick=pick,
        **shaded,
        points=xy(to_chart(flat)) | style | {"size": dot_size(len(flat))},
        trails=paths(to_chart(history), np.arange(len(history)) % k),
        starts=xy(to_chart(history[:k])),
        centers=xy(to_chart(history[-k:])) | look(np.arange(k)) | {"size": 300},
    )
    return spec, corners


def _axis_titles(grouping: Grouping, view: Overview) -> list[str]:
    features, shares = grouping.features, view.projection.shares
    if len(features) == 1:
        return [
            features[0] + when(grouping.scaling != "none", f" ({SCALINGS[grouping.scaling].lower()})"),
            " ",
        ]
    if len(features) == 2 or not shares.any():
        return features[:2]
    return [f"principal component {n} ({percent(share)} of variance)" for n, share in enumerate(shares, 1)]


def sentence(steps: Sequence[MeasuredStep], shown: int, fit: Clustering) -> str:
    if shown == 0:
        return f"**Start.** {count(len(fit.start), 'centre')} placed, and no point belongs to one yet."
    step = steps[shown - 1]
    inertia = number(step.inertia, 2)
    if shown == len(steps):
        ending = (
            "No point changes cluster, so K-means stops" if fit.converged else "K-means reaches its limit"
        )
        return (
            f"**{ending}** in iteration {fit.iterations}, with inertia {inertia}: the sum of the squared "
            "distances from the points to their centres. Press Play to watch it get here."
        )
    change = f"Inertia is {inertia}."
    if shown > 1 and (before := number(steps[shown - 2].inertia, 2)) != inertia:
        change = f"Inertia falls from {before} to {inertia}."
    if step.kind == "assign":
        moved = when(shown > 1, f"; {step.changed:,} change{when(step.changed == 1, 's')} cluster")
        return f"**Iteration {step.iteration}, assign.** Each point joins its nearest centre{moved}. {change}"
    empty = "".join(
        f" Cluster {cluster + 1} was empty, so its centre moves to the point farthest from its own centre."
        for cluster in step.relocated
    )
    return f"**Iteration {step.iteration}, update.** Each centre moves to its points' mean.{empty} {change}"


def show_iteration(grouping: Grouping, view: Overview, steps: Sequence[MeasuredStep], shown: int) -> None:
    """The iteration that the step on show belongs to."""
    place = max(shown - 1, 0) // 2 * 2
    assign, update = steps[place], steps[place + 1] if place + 1 < len(steps) else None
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.markdown(f"**Iteration {assign.iteration}: distances and assignments**")
        _show_distances(grouping, view, assign)
    with right:
        st.markdown("**New means**" if update else "**The centres stay where they are**")
        centers: dict[str, Sequence[str]] = {
            "Centre": names(len(assign.centers)),
            "Was": _points(view, assign.centers),
        }
        show.table(centers | ({"Moves to": _points(view, update.centers)} if update else {}))
        falling = curves.series(np.arange(1, len(steps) + 1), ([step.inertia for step in steps], curves.MAIN))
        spec = curves.curves(
            ("step", "inertia"), height=220, x_format="d", lines=falling, dots=falling, here={"x": shown}
        )
        show.chart(spec, "Inertia, step by step")


def _points(view: Overview, scaled: Floats) -> list[str]:
    more = ", …)" if scaled.shape[1] > MOST_TABLE_FEATURES else ")"
    return [point(row[:MOST_TABLE_FEATURES])[:-1] + more for row in view.scaler.invert(scaled)]


def _show_distances(grouping: Grouping, view: Overview, assign: MeasuredStep) -> None:
    rows, points, n = view.rows[:MOST_TABLE_ROWS], view.points[:MOST_TABLE_ROWS], len(grouping.data.points)
    clusters_ = names(len(assign.centers))
    distances = center_distances(points, assign.centers).T
    show.table(
        [
            ("Row", grouping.data.rows[rows] + 1),
            ("Point", _points(view, points)),
            *((show.Tagged(f"to {code + 1}", code), column) for code, column in enumerate(distances)),
            ("Joins", [clusters_[label] for label in assign.labels[:MOST_TABLE_ROWS]]),
        ]
    )
    notes = [f"{len(rows)} of the {n:,} rows"] if n > len(rows) else []
    if grouping.scaling != "none":
        notes.append("points in their own units, distances after scaling")
    if notes:
        st.caption(f"Shown: {listing(notes)}.")
