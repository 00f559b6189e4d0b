from functools import partial

import streamlit as st

from algos import Metric
from algos.neighbors.knn import average, classify, elect, find, regress, vote, weigh
from data.sets.registry import TYPED
from ui.frame.page import page
from ui.results import knn
from ui.text import literal, when
from ui.views.knn import regions, scoring, words
from ui.views.knn.distance import show_distance
from ui.views.knn.notes import show_notes
from ui.views.knn.working import show_working
from ui.views.scripts import lessons as scripts
from ui.widgets import code, controls, picker, settings, show
from ui.widgets.clicks import choose_click
from ui.widgets.query import move_query, query_boxes

NEEDS = picker.Needs(picker.WITH_TARGET, tasks=("classes", "regression"), features=2, typed=True)
TABS = {"working": "The working", "test": "Test rows", "distance": "What p does", "code": "Code"}

with page("k-nearest neighbours", "To label a new point, ask the k known points nearest to it.") as frame:
    top, panel, stage = frame.split()
    with panel:
        name, data = picker.pick(frame, NEEDS)
        columns = tuple(range(len(data.features))) if name == TYPED else settings.feature_pair(data)
        metric = settings.distance()
        weights, scaling = settings.weights_and_scaling(data)
        query = query_boxes(data, columns)
        edit = choose_click(data, NEEDS.tasks, "Moves the query")
        with st.expander("More"):
            test_share, seed = (0.0, 0) if name == TYPED else settings.split(least=0)
            picker.about(name, data)
        model = knn.Model(data, columns, scaling, metric, weights, test_share, seed)
        show_notes(model)
        with top:
            k = settings.neighbors(3 if name == TYPED else 5, len(model.split.train))

    work = knn.working(model, query, k)
    with stage:
        picture, numbers = show.picture_and_numbers()
        with picture:
            if len(columns) == 2:
                cells = when(regions.has_cells(model, k), "lines: each point's cell")
                regions.legend(
                    data, when(test_share, "hollow: test rows"), cells, *regions.sample_notes(model)
                )
                spec, corners = regions.picture(model, k, query, pick=True)
                picked = partial(edit, corners) if edit else move_query
                show.clickable(spec, "Decision regions, the query and its neighbours", corners, picked)
            else:
                spec, note = regions.projection(model, k, query)
                regions.legend(data, note)
                show.chart(spec, "A projection of the query and its neighbours")
        with numbers:
            if data.target_name:
                st.metric(f"Prediction, k = {k}", literal(words.answer(data, work.prediction)))
            if test_share:
                scoring.show_score(model, k)
        show.finding(words.finding(model, work, literal(words.point_text(model, query))))

    frame.offer_script(lambda: scripts.show(name, data, scripts.knn(name, model, k, query)))
    tab, container = controls.tabs(TABS)
    with container:
        if tab == "working":
            show_working(model, work, query, "all" if name == TYPED else "nearest")
        elif tab == "distance":
            show_distance(metric)
        elif tab == "code":
            steps = (
                (regress, find, weigh, average) if model.regression else (classify, find, weigh, vote, elect)
            )
            code.show_source(*steps, Metric)
        elif test_share:
            scoring.show_test(model, k)
        else:
            st.markdown("Every row is a training row here. **Choosing k** tests each on the others.")
