import streamlit as st

from data.sets.registry import TYPED
from ui.frame.page import page
from ui.results import knn
from ui.text import literal, point, when
from ui.views.knn import regions, scripts, working
from ui.views.knn.distance import show_distance
from ui.views.knn.scoring import show_test
from ui.widgets import controls, picker, settings, show
from ui.widgets.query import move_query, query_boxes

NEEDS = picker.Needs(picker.WITH_TARGET, tasks=("classes", "regression"), features=2, typed=True)
TABS = {"working": "The working", "test": "Test rows", "distance": "What p does"}

with page("k-nearest neighbours", "To label a new point, ask the k known points nearest to it.") as frame:
    top, panel, stage = frame.split()
    with panel:
        name, data = picker.pick(frame, NEEDS)
        columns = settings.feature_pair(data)
        p = settings.distance()
        weights, scaling = settings.weights_and_scaling(data)
        query = query_boxes(data, columns)
        with st.expander("More"):
            test_share, seed = (0.0, 0) if name == TYPED else settings.split(least=0)
            picker.about(name, data)
        model = knn.Model(data, columns, scaling, p, weights, test_share, seed)
        held = knn.holdout(model)
        settings.name_constant(model.features, held.scaler)
        with top:
            k = settings.neighbors(3 if name == TYPED else 5, len(held.points))

    work = knn.working(model, query, k)
    with stage:
        picture, numbers = show.picture_and_numbers()
        with picture:
            regions.legend(data, when(test_share > 0, "hollow: test rows"))
            spec, corners = regions.picture(model, k, query, pick=True)
            show.clickable(spec, "Decision regions, the query and its neighbours", corners, move_query)
        with numbers:
            st.metric(f"Prediction, k = {k}", literal(regions.answer(data, work.prediction)))
            if test_share:
                marks = knn.marks(model, k)
                st.metric(
                    f"Test {regions.score_name(model)}",
                    regions.score_text(model, marks.score),
                    help=regions.score_help(model, marks),
                )
        show.finding(" ".join([working.verdict(model, work, point(query)), *working.ties(model, held, work)]))

    frame.offer_script(lambda: scripts.show(name, model.data, scripts.knn(name, model, k, query)))
    tab, container = controls.tabs(TABS)
    with container:
        if tab == "working":
            working.show_working(model, held, work, query)
        elif tab == "distance":
            show_distance(p)
        elif test_share:
            show_test(model, k)
        else:
            st.markdown("Every row is a training row here, so there is nothing to test on.")
