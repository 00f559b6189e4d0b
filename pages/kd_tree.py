import streamlit as st

from algos.neighbors.kdtree import Best, KDTree, Node
from data.sets.registry import SOURCES, TYPED
from ui.frame.page import page
from ui.results import trees
from ui.views.kd_tree import building, pictures, searching
from ui.views.kd_tree.limits import show_limits
from ui.widgets import clicks, code, controls, picker, settings
from ui.widgets.query import query_boxes
from ui.widgets.stepper import stepper

NEEDS = picker.Needs(("six", "uniform", *picker.SHAPES, *picker.WITH_TARGET), features=2, typed=True)
SIZES = (6, 10, 15, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000)
TEXTBOOK_QUERY = (3.0, 4.5)
MOST_NEIGHBORS = 20
MODES = {"search": "Search", "build": "Build"}
MEDIANS = {"upper": "The upper", "lower": "The lower"}
AXES = {"in_turn": "Each in turn", "widest": "Widest spread"}
TABS = {
    "steps": "Every step",
    "found": "The neighbours",
    "limits": "When the tree stops paying",
    "code": "Code",
}

with page("kd-tree", "Cut the plane at medians, so that a search can skip whole cells.") as frame:
    top, panel, stage = frame.split()
    with panel:
        asked = int(controls.within("n", 0, 0, SIZES[-1]))
        # Moving the slider off the textbook's six points brings random ones.
        default = "six" if asked in (0, 6) else "uniform"
        name, data = picker.pick(frame, NEEDS, default=default, n=max(asked or 100, SIZES[0]))
        edit = clicks.choose_click(data, NEEDS.tasks, usual="Moves the query")
        pair = settings.feature_pair(data)
        columns = tuple(range(len(data.features))) if name == TYPED else pair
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
            median = controls.select("Of two medians", "median", MEDIANS, help="Textbooks differ on this.")
            hint = "Which feature cuts a cell. Its spread is its largest value there, less its smallest."
            axes = controls.select("Feature to cut on", "axes", AXES, help=hint)
            picker.about(name, data)

    plan = trees.Plan(data, columns, n, median, axes)
    tree, search = trees.tree(plan), trees.search(plan, query, k, p)
    steps, view = search.trace.steps, pictures.view(tree, search, pair, edit, zoom=zoom)
    last = tree.levels if mode == "build" else len(steps) + 1
    with stage:
        shown = stepper(last)
        if mode == "build":
            pictures.show_build(tree, shown, view)
        else:
            pictures.show_search(tree, search, shown, view)

    tab, container = controls.tabs(TABS)
    with container:
        if tab == "steps" and mode == "build":
            building.show_steps(tree, shown)
        elif tab == "steps":
            searching.show_steps(tree, search, shown)
        elif tab == "found":
            searching.show_neighbors(tree, search)
        elif tab == "limits":
            show_limits(k, p)
        elif mode == "build":
            stepper(last, "tab")
            code.show_source(KDTree.build, KDTree.choose_axis, Node, mark="sorted" if shown else "")
        else:
            stepper(last, "tab")
            code.show_source(KDTree.search, Best, mark=steps[shown - 1].kind if 0 < shown < last else "")
