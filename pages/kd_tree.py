import streamlit as st

from data.sets.registry import SOURCES
from ui.frame.page import page
from ui.results import trees
from ui.views.kd_tree import tree_pictures, tree_steps
from ui.views.kd_tree.tree_limits import show_limits
from ui.widgets import controls, picker, settings, show
from ui.widgets.query import query_boxes
from ui.widgets.stepper import stepper

NEEDS = picker.Needs(("six", "uniform", *picker.SHAPES, *picker.WITH_TARGET), features=2, typed=True)
SIZES = (6, 10, 15, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000)
TEXTBOOK_QUERY = (3.0, 4.5)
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
        p = settings.distance(minkowski_only=True).p
        query = query_boxes(data, columns, TEXTBOOK_QUERY if name in ("six", "uniform") else None)
        zoom = controls.toggle(
            "Zoom in on the query", "zoom", help="Show only the surroundings of the final ball."
        )
        with st.expander("More"):
            picker.about(name, data)

    tree, axes = trees.tree(data, columns, n), data.names(columns)
    search = trees.search(tree.points, query, k, p)
    window = tree_pictures.window(tree, search, zoom=zoom)
    with stage:
        sample = show.sample_note(len(data.points), n)
        if mode == "build":
            shown = stepper(tree.levels)
            tree_pictures.show_build(tree, shown, window, axes, sample)
        else:
            shown = stepper(len(search.trace.steps) + 1)
            tree_pictures.show_search(tree, search, shown, window, axes, sample)

    tab, container = controls.tabs(TABS)
    with container:
        if tab == "steps":
            tree_steps.show_steps(tree, search, axes, shown if mode == "search" else 0)
        elif tab == "found":
            tree_steps.show_neighbors(tree, search)
        else:
            show_limits(k, p)
