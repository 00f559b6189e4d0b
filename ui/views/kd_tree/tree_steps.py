"""The build and the search of a kd-tree, one sentence a step."""

import math
from collections.abc import Sequence

import numpy as np
import streamlit as st

from algos.fast.arrays import Floats
from algos.fast.ties import TIE
from algos.neighbors.kdtrace import SearchStep
from ui.results.trees import Search, Tree
from ui.text import count, listing, literal, number, point, when
from ui.widgets import show

STEPS_LISTED = 30


def build_sentence(tree: Tree, levels: int, axes: Sequence[str]) -> str:
    n, nodes = len(tree.points), tree.nodes
    if levels == 0:
        return f"{count(n, 'point')}, and no cut yet."
    newest = np.flatnonzero(nodes.depth == levels - 1)
    axis, places = literal(axes[nodes.axis[newest[0]]]), tree.places[newest]
    pivots = listing(map(point, places)) if len(newest) <= 4 else f"{len(newest):,} points"
    if levels == tree.levels:
        return f"**Level {levels}.** The last cells hold one point each: {pivots}. The tree is complete."
    cells = (
        f"Sort all {n:,} points" if levels == 1 else f"In each of the {len(newest):,} cells, sort the points"
    )
    return (
        f"**Level {levels}.** {cells} by {axis} and cut through the median, the upper one of two: {pivots}."
    )


def search_sentence(tree: Tree, step: SearchStep, query: Floats, axes: Sequence[str]) -> str:
    """In plain text."""
    place, axis, nodes = tree.points[tree.nodes.row[step.node]], tree.nodes.axis[step.node], tree.nodes
    if step.kind == "enter":
        side = "left" if step.gap < 0 else "right"
        comparison = f"{number(query[axis])} {'<' if step.gap < 0 else '≥'} {number(place[axis])}"
        onward = f"go {side}" if step.child >= 0 else f"it would go {side}, where there is nothing"
        is_leaf = nodes.stop[step.node] - nodes.start[step.node] == 1
        return f"Enter {point(place)}: {_keeping(step)}. " + (
            "It is a leaf." if is_leaf else f"On {axes[axis]}, {comparison}, so {onward}."
        )
    back = f"Back at {point(place)}: its cut is {number(abs(step.gap))} from the query"
    if step.kind == "prune":
        beyond = count(nodes.stop[step.child] - nodes.start[step.child], "point")
        return f"{back}, beyond the radius {number(step.radius)}, so prune the far side and its {beyond}."
    if math.isinf(step.radius):
        return f"{back}. Fewer than k points are found, so search the far side too."
    return f"{back}, within the radius {number(step.radius)}, so search the far side too."


def _keeping(step: SearchStep) -> str:
    away, radius = f"it is {number(step.distance)} away", number(step.radius_before)
    if math.isinf(step.radius_before):
        return f"{away}, and is kept, as fewer than k were found"
    if math.isclose(step.distance, step.radius_before, rel_tol=TIE):
        return (
            f"{away}, a tie with the radius; the lower row wins, so it is {when(not step.kept, 'not ')}kept"
        )
    return (
        f"{away}, inside the radius {radius}, so it is kept"
        if step.kept
        else f"{away}, outside the radius {radius}"
    )


def result_sentence(tree: Tree, search: Search) -> str:
    trace, n = search.trace, len(tree.points)
    found = [
        f"**{point(tree.points[row])}** at {number(distance)}"
        for row, distance in zip(trace.indices, trace.distances, strict=True)
    ]
    return (
        f"Nearest to {point(search.query)}: {listing(found, 3)}. The search entered "
        f"**{len(trace.entered):,} of {count(n, 'node')}** and computed "
        f"{count(trace.n_distances, 'distance')}. A full scan computes {n:,}, and "
        f"{'finds the same' if search.agrees else 'DISAGREES, which is a bug'}."
    )


def show_steps(tree: Tree, search: Search, axes: Sequence[str], shown: int) -> None:
    """`shown` is the number of the step to highlight."""
    steps = search.trace.steps
    first = max(min(shown - STEPS_LISTED // 2, len(steps) - STEPS_LISTED), 0)
    listed = steps[first : first + STEPS_LISTED]
    columns = {
        "Step": range(first + 1, first + len(listed) + 1),
        "Radius": [step.radius for step in listed],
        "What happens": [search_sentence(tree, step, search.query, axes) for step in listed],
    }
    st.caption(
        "The radius is the distance to the k-th best point so far."
        + when(
            len(listed) < len(steps),
            f" These are {len(listed)} of the {len(steps):,} steps, around the one on show.",
        )
    )
    show.table(columns, mark=shown - first - 1, prose=True)


def show_neighbors(tree: Tree, search: Search) -> None:
    found = search.trace.indices
    show.table(
        {
            "Rank": range(1, len(found) + 1),
            "Row": tree.rows[found] + 1,
            "Point": map(point, tree.points[found]),
            "Distance": [number(distance, 7) for distance in search.trace.distances],
        }
    )
