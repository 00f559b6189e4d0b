import streamlit as st

from data.limits import LIMITS
from data.sets.registry import UPLOAD
from ui.frame import analysis, link
from ui.frame.page import PAGES, NothingToShow, contained, page
from ui.results import clusters, knn
from ui.views.kmeans.cluster_results import show_clusters
from ui.views.your_data import corrections, own_table
from ui.views.your_data.predictions import show_predictions
from ui.widgets import columns, controls, picker, settings, uploads

TABS = {"table": "The table", "clusters": "Clusters out", "predict": "Predict new rows"}
LESSONS = (
    "pages/knn.py",
    "pages/accuracy_vs_k.py",
    "pages/normalisation.py",
    "pages/kd_tree.py",
    "pages/kmeans.py",
)
IDEA = "Bring a table, use it on every page, and take the results away."

with page("Your data", IDEA, on_reset=analysis.undo_choices) as frame:
    top, panel, stage = frame.split()
    with top:
        uploads.table_uploader()
    own = analysis.current() or analysis.own()
    if not own:
        with stage:
            if link.get("data") == UPLOAD:
                st.info("Uploads do not travel in links, so please upload the table again.")
            st.markdown(
                f"Upload {uploads.TABLE_KINDS} Give each case a row. Separators, encodings, title rows and "
                "gaps are worked out, and you can correct what is found.\n\n"
                "Photos go to **Compression**, and digit archives to **Digits**.\n\n"
                "Your file stays in the server's memory, is never written to disk, and is shown to nobody "
                "else."
            )
            st.caption(LIMITS)
        raise NothingToShow

    if not analysis.current():  # From here, the other pages open on this table.
        link.update(**analysis.switch_to(UPLOAD))
        st.rerun()

    table = None
    with stage, contained():
        table = own.table
    with panel:
        corrections.correct_reading(own, table)
        if table is None:
            raise NothingToShow
        columns.choose_label(own)
        columns.choose_features(own)
        st.caption(LIMITS)

    with stage:
        data = own.data
        st.markdown(own_table.summary(own))
        picker.show_notes(data, picker.Needs(()))
        with st.container(key="onward", horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown("Open it in", width="content")
            for path in LESSONS:
                st.page_link(path, label=PAGES[path], query_params=link.carried())
        tab, container = controls.tabs(TABS)

    every = own.columns
    with container, contained():
        if tab == "table":
            own_table.show_reading(own, table)
        elif tab == "clusters":
            first, second, third = st.columns([2, 1, 1], gap="medium")
            with second:
                scaling = settings.scaling(data)
            with third:
                seed = settings.seed("starting centres")
            with first:
                k = settings.clusters(
                    clusters.overview(clusters.Grouping(data, every, scaling)).distinct,
                    clusters.MOST_CLUSTERS,
                )
            show_clusters(link.get("data"), clusters.Grouping(data, every, scaling, seed=seed), k)
        elif reason := picker.Needs((), ("classes", "regression")).unmet_by(data):
            st.info(f"There is nothing to predict. {reason}")
        else:
            first, second, third = st.columns(3, gap="medium")
            with first:
                k = settings.neighbors(5, len(data.labelled.points), "row")
            with second:
                p = settings.distance()
            with third:
                weights, scaling = settings.weights_and_scaling(data)
            show_predictions(own, knn.Model(data.labelled, every, scaling, p, weights, test_share=0.0), k)
