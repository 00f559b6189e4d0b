"""The search of a kd-tree, one sentence a step."""

import math
from functools import partial

from algos.fast.arrays import Floats
from algos.fast.ties import tied
from algos.neighbors.kdtrace import SearchStep
from algos.words import count, listing
from ui.results.trees import Search, Tree
from ui.text import bold, number, point, when
from ui.views.kd_tree.steps import called, show_table
from ui.widgets import show
from ui.widgets.show import Columns


def step_sentence(tree: Tree, step: SearchStep, query: Floats) -> str:
    """In plain text."""
    node = called(tree, tree.nodes.row[step.node])
    if step.kind == "enter":
        return f"Down to {node}. {_onward(tree, step, query)}"
    if step.kind == "measure":
        return f"{'Measure' if _size(tree, step.node) == 1 else 'Back at'} {node}: {_keeping(step)}."
    gap, radius = f"The cut through {node} is {number(abs(step.gap))} from the query", number(step.radius)
    if step.kind == "prune":
        beyond = count(_size(tree, step.child), "point")
        return f"{gap}, beyond the radius {radius}, so prune the far side and its {beyond}."
    if math.isinf(step.radius):
        return f"{gap}. Fewer than k points are found, so search the far side too."
    if tied(abs(step.gap), step.radius):
        return f"{gap}, just the radius. An earlier row there could tie, so search the far side too."
    return f"{gap}, within the radius {radius}, so search the far side too."


def _size(tree: Tree, node: int) -> int:
    return int(tree.nodes.stop[node] - tree.nodes.start[node])


def _onward(tree: Tree, step: SearchStep, query: Floats) -> str:
    if _size(tree, step.node) == 1:
        return "It is a leaf."
    axis, side = tree.nodes.axis[step.node], "left" if step.gap < 0 else "right"
    cut = tree.points[tree.nodes.row[step.node], axis]
    sign = "<" if step.gap < 0 else ">" if step.gap > 0 else "="
    rule = when(step.gap == 0, ", and a tie goes right")
    onward = f"go {side}" if step.child >= 0 else f"it would go {side}, where there is nothing"
    return f"On {tree.features[axis]}, {number(query[axis])} {sign} {number(cut)}{rule}, so {onward}."


def _keeping(step: SearchStep) -> str:
    away, radius = f"it is {number(step.distance)} away", number(step.radius_before)
    if math.isinf(step.radius_before):
        return f"{away}, and is kept, as fewer than k were found"
    if tied(step.distance, step.radius_before):
        outcome = "kept" if step.kept else "not kept"
        return f"{away}, a tie with the radius; the earlier row wins, so it is {outcome}"
    if step.kept:
        return f"{away}, inside the radius {radius}, so it is kept"
    return f"{away}, outside the radius {radius}"


def result_sentence(tree: Tree, search: Search) -> str:
    trace, n = search.trace, len(tree.points)
    found = [
        f"{bold(called(tree, row))} at {number(distance)}"
        for row, distance in zip(trace.indices, trace.distances, strict=True)
    ]
    return (
        f"Nearest to {point(search.query)}: {listing(found, 3)}. The search entered "
        f"**{len(trace.entered):,} of {count(n, 'node')}** and computed "
        f"{count(trace.n_distances, 'distance')}. A full scan computes {n:,}, and "
        f"{'finds the same' if search.agrees else 'DISAGREES, which is a bug'}."
        + when(
            trace.n_tied, f" Left out, though as near: {count(trace.n_tied, 'point')}. The earlier row wins."
        )
    )


def show_steps(tree: Tree, search: Search, shown: int) -> None:
    """`shown` is the number of the step to highlight."""
    note = "The radius is the distance to the k-th best point so far."
    show_table(partial(_columns, tree, search), len(search.trace.steps), [shown - 1], note)


def _columns(tree: Tree, search: Search, places: range) -> Columns:
    steps = [search.trace.steps[place] for place in places]
    return {
        "Step": [place + 1 for place in places],
        "Radius": [step.radius for step in steps],
        "What happens": [step_sentence(tree, step, search.query) for step in steps],
    }


def show_neighbors(tree: Tree, search: Search) -> None:
    found, data = search.trace.indices, tree.plan.data
    show.table(
        {
            "Rank": range(1, len(found) + 1),
            "Point": map(data.name_of, tree.rows[found]),
            "Coordinates": map(point, tree.points[found]),
            "Distance": [number(distance, 7) for distance in search.trace.distances],
        }
    )
