"""The plane and the tree side by side, at one step of the build or of a search."""

from collections.abc import Sequence

import streamlit as st

from algos.plane import Window, window_around, window_on
from ui.charts import tree as charts
from ui.results.trees import Search, Tree
from ui.text import literal
from ui.views.kd_tree.tree_steps import build_sentence, result_sentence, search_sentence
from ui.widgets import show
from ui.widgets.query import move_query


def window(tree: Tree, search: Search, *, zoom: bool) -> Window:
    n = len(tree.points)
    room_for_names = 0.16 if n <= charts.MOST_NAMED else 0.04
    whole = window_on(tree.points, charts.ASPECT, search.query, margin=room_for_names)
    return window_around(search.query, search.trace.distances[-1], whole, n) if zoom else whole


def show_build(tree: Tree, levels: int, view: Window, axes: Sequence[str], note: str) -> None:
    at = charts.building(tree.nodes, levels)
    _legend(axes, "grey: not yet placed", note)
    left, right = st.columns(2)
    with left:
        show.chart(charts.partition(tree.nodes, tree.places, at, view, axes), "The cells of the tree")
    with right:
        _show_diagram(tree, at)
    show.finding(build_sentence(tree, levels, axes))


def show_search(tree: Tree, search: Search, shown: int, view: Window, axes: Sequence[str], note: str) -> None:
    """Step 0 is the start, and the step after the search's last one is its result."""
    steps = search.trace.steps
    at = charts.searching(tree.nodes, steps[:shown], finished=shown > len(steps))
    _legend(axes, "grey: pruned; outlined: best so far; thick: entered", note)
    left, right = st.columns(2)
    with left:
        spec = charts.partition(tree.nodes, tree.places, at, view, axes, search.query, search.p)
        show.clickable(spec, "The cells of the tree and the query", view.corners, move_query)
    with right:
        _show_diagram(tree, at)
    if shown > len(steps):
        show.finding(result_sentence(tree, search))
    elif shown:
        show.finding(literal(search_sentence(tree, steps[shown - 1], search.query, axes)))
    else:
        show.finding("The search starts at the root.")


def _legend(axes: Sequence[str], *notes: str) -> None:
    show.legend(show.tagged([f"cuts on {axis}" for axis in axes]), *notes)


def _show_diagram(tree: Tree, at: charts.Progress) -> None:
    show.chart(charts.diagram(tree.nodes, tree.places, at), "The tree")
    if len(tree.points) > charts.WHOLE_TREE:
        part = (
            "the nodes met, and each pruned part's size"
            if len(at.entered)
            else f"the top {charts.TOP_LEVELS}"
        )
        cuts = " The plane omits the finest cuts." if len(tree.points) > charts.MOST_CUTS else ""
        st.caption(f"The tree has {tree.levels} levels. Drawn: {part}.{cuts}")
