import streamlit as st

from algos.neighbors.model import Model
from algos.neighbors.tuned import axes, space, stretching, trends, tuning
from data.sets.registry import UPLOAD
from ui.frame import analysis, link
from ui.frame.page import NothingToShow, contained, page
from ui.views.your_data import corrections, own_table, start
from ui.views.your_data.groups import show_groups
from ui.views.your_data.prediction import show_prediction
from ui.widgets import code, columns, controls, picker, uploads

TABS = {
    "table": "1. Check the table",
    "predict": "2. Predict a column",
    "clusters": "2. Or find groups",
    "code": "Code",
}
IDEA = "Check your table, say what you want from it, see the answer, and take it away."

with page("Your data", IDEA, on_reset=analysis.undo_choices) as frame:
    if link.get("tab") and not link.get("data"):  # Such a link was written for her table, so it sets it up.
        link.add(data=UPLOAD)
        analysis.follow_link()
    top, panel, stage = frame.split()
    with top:
        uploads.table_uploader()
        if analysis.own() and not analysis.current():  # From here, the other pages open on this table.
            link.update(**analysis.switch_to(UPLOAD))
        start.name_sample()
    if not (own := analysis.current()):
        with stage:
            start.invite()
        raise NothingToShow

    table = None
    with stage, contained():
        table = own.table
    if table is None:
        with panel:
            corrections.correct_reading(own, None)
        raise NothingToShow

    data = None
    with stage:
        with contained():
            data = own.data
            st.markdown(own_table.summary(own))
            picker.show_notes(data, picker.Needs(()))
        tab, container = controls.tabs(TABS)
    with top, contained():
        columns.choose_label(own)
    with panel:
        columns.choose_features(own)
        if tab == "table":
            corrections.correct_reading(own, table)

    if tab == "table":
        with container:
            own_table.show_reading(own, table)
            start.link_to_lessons()
    elif tab == "code":
        with container:
            code.show_source(tuning, axes, space, trends, stretching, Model)
    elif data and tab == "predict":
        show_prediction(own, panel, container)
    elif data:
        show_groups(own, panel, container)
