import numpy as np
import streamlit as st

from ui import controls, picker, settings, show
from algos.plane import window_around, window_on
from data.registry import SOURCES
from ui.charts import tree as charts
from ui.frame import page
from ui.results import trees
from ui.stepper import stepper
from ui.text import literal
from ui.views import tree as views

NEEDS = picker.Needs(("six", "uniform", *picker.SHAPES, "iris", "iris2"), features=2, typed=True)
SIZES = (6, 10, 15, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000)
TEXTBOOK_QUERY = np.array([3.0, 4.5])
MOST_NEIGHBORS = 20
MODES = {"search": "Search", "build": "Build"}
TABS = {"steps": "Every step", "found": "The neighbours", "limits": "When the tree stops paying"}

with page("kd-tree", "Cut the plane at medians, so that a search can skip whole cells.") as frame:
    top, panel, stage = frame.split()
    with panel:
        asked = int(controls.within("n", 0, 0, SIZES[-1]))
        # Moving the slider off the textbook's six points brings random ones.
        default = "six" if asked in (0, 6) else "uniform"
        name, data = picker.pick(frame, NEEDS, default=default, n=max(asked or 100, SIZES[0]))
        columns = settings.feature_pair(data)
        seeded = name in SOURCES and SOURCES[name].n is not None
        most = SIZES[-1] if seeded or name == "six" else min(len(data.points), SIZES[-1])
        n = len(data.points) if seeded or name == "six" else min(asked or most, most)
        with top:
            rungs = [*(size for size in SIZES if size < most), most]
            also = {"data": None} if name == "six" else {}
            controls.ladder("Points", "n", n, rungs, help="How many points the tree holds.", **also)
        mode = controls.switch("Step through the", "mode", MODES)
        k = settings.neighbors(1, n, "point", most=MOST_NEIGHBORS)
        p = settings.distance()
        middle = TEXTBOOK_QUERY if name in ("six", "uniform") else data.means.take(columns)
        query = settings.query(middle, data.spans.take(columns))
        zoom = controls.toggle(
            "Zoom in on the query", "zoom", help="Show only the surroundings of the final ball."
        )
        with st.expander("More"):
            picker.about(name, data)

    tree, axes = trees.tree(data, columns, n), data.names(columns)
    search = trees.search(tree.points, query, k, p)
    steps = search.trace.steps
    window = window_on(tree.points, charts.ASPECT, query, margin=0.16 if n <= charts.MOST_NAMED else 0.04)
    if zoom:
        window = window_around(query, search.trace.distances[-1], window, n)
    with stage:
        shown = stepper(tree.levels if mode == "build" else len(steps) + 1)
        if mode == "build":
            at, sentence = charts.building(tree.nodes, shown), views.build_sentence(tree, shown, axes)
        else:
            at = charts.searching(tree.nodes, steps[:shown], finished=shown > len(steps))
            if shown > len(steps):
                sentence = views.result_sentence(tree, search, query)
            else:
                sentence = (
                    literal(views.search_sentence(tree, steps[shown - 1], query, axes))
                    if shown
                    else "The search starts at the root."
                )
        show.legend(
            show.tagged([f"cuts on {axis}" for axis in axes]),
            "grey: pruned; outlined: best so far; thick: entered"
            if mode == "search"
            else "grey: not yet placed",
            show.sample_note(len(data.points), n),
        )
        left, right = st.columns(2)
        with left:
            spec = charts.partition(
                tree.nodes, tree.places, at, window, axes, query if mode == "search" else None, p
            )
            if mode == "search":
                show.clickable(
                    spec, "The cells of the tree and the query", window.corners, settings.move_query
                )
            else:
                show.chart(spec, "The cells of the tree")
        with right.container(gap=None):
            show.chart(charts.diagram(tree.nodes, tree.places, at), "The tree")
            if n > charts.WHOLE_TREE:
                part = (
                    "the nodes met, and the size of each pruned part"
                    if len(at.entered)
                    else f"the top {charts.TOP_LEVELS}"
                )
                st.caption(
                    f"The tree has {tree.levels} levels. Drawn: {part}. The plane omits the finest cuts."
                    if n > charts.MOST_CUTS
                    else f"The tree has {tree.levels} levels. Drawn: {part}."
                )
        show.finding(sentence)

    tab, container = controls.tabs(TABS)
    with container:
        if tab == "steps":
            views.show_steps(tree, search, query, axes, shown if mode == "search" else 0)
        elif tab == "found":
            views.show_neighbors(tree, search)
        else:
            views.show_limits(k, p)
