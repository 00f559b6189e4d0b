import streamlit as st

from algos import InputError
from algos.neighbors.scaling import Scaler, fit_scaler, standard_deviation
from data.sets.registry import TYPED
from ui.frame.page import page
from ui.results import knn
from ui.views.knn import regions
from ui.views.knn.notes import show_notes
from ui.views.normalisation import sides, tabs
from ui.widgets import code, controls, picker, settings, show

BUNDLED = ("dating", "wine", "cancer", "iris", "iris2")
NEEDS = picker.Needs(BUNDLED, tasks=("classes",), features=2, rows=4, typed=True)
METHODS = {name: settings.SCALINGS[name] for name in ("minmax", "zscore")}
ORDERS = {"shuffled": "Shuffled", "first": "The first ones"}
TABS = {"neighbours": "One row's neighbours", "formula": "The formula", "case": "A new case", "code": "Code"}

with page(
    "Normalisation", "A feature with large numbers drowns out the rest, unless all are put on one scale."
) as frame:
    top, panel, stage = frame.split()
    with panel:
        name, data = picker.pick(frame, NEEDS)
        columns = settings.features(data)
        method = controls.switch("Scaling", "scale", METHODS, help=settings.SCALING_HELP)
        row_place = st.container()
        test_share, seed, order = 0.0, 0, "shuffled"
        if name != TYPED:
            with st.expander("More"):
                test_share, seed = settings.split()
                hint = "Textbooks often test on a file's first rows."
                order = controls.switch("Test rows", "order", ORDERS, help=hint)
                picker.about(name, data)
    if len(columns) < 2:
        raise InputError("Scaling changes nothing with one feature. Choose at least two.")

    raw = knn.Model(data, columns, "none", test_share=test_share, seed=seed, shuffle=order == "shuffled")
    models = raw, raw._replace(scaling=method)
    n_train = len(raw.split.train)
    with top:
        k = settings.neighbors(3, n_train) if test_share else settings.neighbors(1, n_train - 1, "other row")
    with row_place:
        subject = sides.choose_row(*models)
        show_notes(models[1])

    with stage:
        sample = show.sample_note(n_train, sides.MOST_DOTS, "training rows")
        regions.legend(data, f"crosshair: {subject.name}", sample)
        by_share = (-knn.shares(raw)).argsort(kind="stable")
        for side, model in zip(st.columns(2, gap="medium"), models, strict=True):
            with side.container(gap=None):
                sides.show_side(model, k, subject, by_share)
        show.finding(sides.finding(*models, k))

    tab, container = controls.tabs(TABS)
    with container:
        if tab == "neighbours":
            tabs.show_neighbors(models, k, subject)
        elif tab == "formula":
            tabs.show_formula(models[1], subject)
        elif tab == "case":
            tabs.show_new_case(models, k)
        else:
            code.show_source(fit_scaler, standard_deviation, Scaler)
