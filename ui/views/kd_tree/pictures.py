"""The plane and the tree side by side, at one step of the build or of a search."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import streamlit as st

from algos.plane import Window, window_around, window_on
from algos.words import count, listing
from ui.charts import tree as charts
from ui.results.trees import Search, Tree
from ui.text import literal, when
from ui.views.kd_tree import building, searching
from ui.views.kd_tree.steps import labels
from ui.widgets import show
from ui.widgets.clicks import Edit
from ui.widgets.query import move_query


class View(NamedTuple):
    pair: list[int]  # the tree's features that are on the axes
    window: Window
    edit: Edit | None  # what a click does, if it adds and removes points


def view(
    tree: Tree, search: Search, across_and_up: tuple[int, int], edit: Edit | None, *, zoom: bool
) -> View:
    pair = [tree.plan.columns.index(column) for column in across_and_up]
    query, room_for_names = search.query[pair], 0.16 if len(labels(tree)) else 0.04
    whole = window_on(tree.points[:, pair], charts.ASPECT, query, margin=room_for_names)
    close_up = window_around(query, search.trace.distances[-1], whole, len(tree.points))
    return View(pair, close_up if zoom else whole, edit)


def show_build(tree: Tree, level: int, view: View) -> None:
    _show_both(tree, charts.building(tree.nodes, level), view, "grey: not yet placed")
    show.finding(building.level_sentence(tree, level))
    _show_notes(tree)


def show_search(tree: Tree, search: Search, shown: int, view: View) -> None:
    """Step 0 is the start, and the step after the search's last one is its result."""
    steps = search.trace.steps
    at = charts.searching(tree.nodes, steps[:shown], finished=shown > len(steps))
    _show_both(tree, at, view, "grey: pruned; outlined: best so far; thick: entered", search)
    if shown > len(steps):
        show.finding(searching.result_sentence(tree, search))
    elif shown:
        show.finding(literal(searching.step_sentence(tree, steps[shown - 1], search.query)))
    else:
        show.finding("The search starts at the root, and goes down to a leaf before it measures anything.")
    _show_notes(tree, building.ties(tree, tree.steps))


def _show_both(tree: Tree, at: charts.Progress, view: View, key: str, search: Search | None = None) -> None:
    (n, d), names = tree.points.shape, labels(tree)
    titles = [tree.features[axis] for axis in view.pair]
    projection = when(d > 2, f"a projection: 2 of the {d} features, and only the cuts on those")
    sample = show.sample_note(len(tree.plan.data.points), n)
    show.legend(show.tagged([f"cuts on {name}" for name in tree.features]), key, projection, sample)
    left, right = st.columns(2)
    with left:
        clicked = _on_click(view, moves_query=search is not None and d == 2)
        ball = (search.query, search.p) if search else ()
        spec = charts.partition(
            tree.nodes, tree.places, names, at, view.window, view.pair, titles, *ball, pick=bool(clicked)
        )
        title = "The cells of the tree" + when(search, " and the query")
        if clicked:
            show.clickable(spec, title, view.window.corners, clicked)
        else:
            show.chart(spec, title)
    with right:
        show.chart(charts.diagram(tree.nodes, names, at), "The tree")
        if n > charts.WHOLE_TREE:
            _say_what_is_drawn(tree, at)


def _on_click(view: View, *, moves_query: bool) -> Callable[[float, float], None] | None:
    if view.edit:
        return partial(view.edit, view.window.corners)
    return move_query if moves_query else None


def _say_what_is_drawn(tree: Tree, at: charts.Progress) -> None:
    part = "the nodes met, and each pruned part's size" if len(at.entered) else f"the top {charts.TOP_LEVELS}"
    cuts = when(len(tree.points) > charts.MOST_CUTS, " The plane omits the finest cuts.")
    st.caption(f"The tree has {tree.levels} levels. Drawn: {part}.{cuts}")


def _show_notes(tree: Tree, *notes: str) -> None:
    """What became of gaps, categories and dates, since a tree can cut only numbers."""
    data, said = tree.plan.data, []
    for column, name in zip(tree.plan.columns, tree.features, strict=True):
        if levels := data.levels[column]:
            places = listing(f"{level} at {code}" for code, level in enumerate(levels))
            gaps = when(data.gaps[column], ", and gaps at −1")
            said.append(f"A tree needs an order, so {name} puts {places}{gaps}.")
        elif data.gaps[column]:
            said.append(f"In {name}, the median stands in for {count(data.gaps[column], 'gap')}.")
        if column in data.dates:
            said.append(f"{name} is in days since 1970.")
    if text := " ".join([*notes, literal(" ".join(said))]).strip():
        st.caption(text)
