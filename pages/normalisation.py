import streamlit as st

from algos import InputError
from ui.frame.page import page
from ui.results import knn
from ui.text import bold
from ui.views.normalisation import scaling
from ui.widgets import controls, picker, settings, show

NEEDS = picker.Needs(("dating", "wine", "cancer", "iris", "iris2"), tasks=("classes",), features=2, rows=4)
METHODS = {name: settings.SCALINGS[name] for name in ("minmax", "zscore")}
ORDERS = {"shuffled": "Shuffled", "first": "The first ones"}
TABS = {"neighbours": "One row's neighbours", "formula": "The formula", "case": "A new case"}

with page(
    "Normalisation", "A feature with large numbers drowns out the rest, unless all are put on one scale."
) as frame:
    top, panel, stage = frame.split()
    with panel:
        name, data = picker.pick(frame, NEEDS)
        columns = settings.features(data)
        method = controls.switch("Scaling", "scale", METHODS, help=settings.SCALING_HELP)
        row_place = st.container()
        with st.expander("More"):
            test_share, seed = settings.split()
            order = controls.switch(
                "Test rows", "order", ORDERS, help="Textbooks often test on a file's first rows."
            )
            picker.about(name, data)
    if len(columns) < 2:
        raise InputError("Scaling changes nothing with one feature. Choose at least two.")

    raw = knn.Model(data, columns, "none", test_share=test_share, seed=seed, shuffle=order == "shuffled")
    models = raw, raw._replace(scaling=method)
    held = knn.holdout(models[1])
    with top:
        k = settings.neighbors(3, len(held.points))
    with stage:
        suggested = scaling.telling_row(*models, min(3, len(held.points)))
    with row_place:
        hint = "The test row whose neighbours are shown."
        place = controls.whole(
            "Test row to follow", "row", suggested + 1, 1, len(held.test_points), help=hint
        )
        row = held.split.test[place - 1]
        subject, query = f"row {data.rows[row] + 1}", raw.values(row)
        st.caption(
            f"That is {subject} of the table. Its true class is {bold(data.classes[data.target[row]])}."
        )
        settings.name_constant(raw.features, held.scaler)

    with stage:
        sample = show.sample_note(len(held.points), scaling.MOST_DOTS, "training rows")
        show.legend(show.tagged(data.classes), f"crosshair: {subject}", sample)
        by_share = (-knn.shares(raw)).argsort(kind="stable")
        for side, model in zip(st.columns(2, gap="medium"), models, strict=True):
            with side.container(gap=None):
                scaling.show_side(model, k, query, by_share)
        show.finding(scaling.finding(raw, k))

    tab, container = controls.tabs(TABS)
    with container:
        if tab == "neighbours":
            scaling.show_neighbors(models, k, query, subject)
        elif tab == "formula":
            scaling.show_formula(models[1], query)
        else:
            scaling.show_new_case(models, k)
