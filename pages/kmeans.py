from functools import partial

import streamlit as st

from data.sets.registry import SOURCES
from ui.charts.plane import MOST_DOTS
from ui.frame.page import page
from ui.results import clusters
from ui.text import number, when
from ui.views.kmeans import lloyd, starts
from ui.views.kmeans.choosing_clusters import show_choice
from ui.views.kmeans.cluster_results import show_clusters
from ui.views.knn import scripts
from ui.widgets import controls, picker, settings, show
from ui.widgets.stepper import stepper

NEEDS = picker.Needs((*picker.SHAPES, "uniform", *picker.WITH_TARGET, "six"), typed=True)
TABS = {
    "choose": "Choosing K",
    "working": "The working",
    "starts": "Good and bad starts",
    "clusters": "The clusters",
}

with page(
    "K-means", "Each point joins its nearest centre, each centre moves to its points' mean, and so on."
) as frame:
    top, panel, stage = frame.split()
    with panel:
        name, data = picker.pick(frame, NEEDS)
        columns = settings.features(data) if len(data.features) > 2 else tuple(range(len(data.features)))
        scaling = settings.scaling(data)
        how = controls.switch("Start", "start", starts.STARTS, help=starts.HELP)
        given = starts.typed_centers(data, columns) if how == "own" else None
        notes = st.container()
        with st.expander("More"):
            with controls.row():
                seed = settings.seed("starting centres")
                largest = settings.largest_clusters()
            picker.about(name, data)

    grouping = clusters.Grouping(data, columns, scaling, "random" if how == "random" else "k-means++", seed)
    view = clusters.overview(data, columns, scaling)
    with top:
        k = settings.clusters(view.distinct, largest)
    own = None if given is None else starts.complete(view, given, k)
    clickable = given is not None and len(columns) == 2
    with notes:
        if given is not None:
            st.caption(starts.hint(given, k, clickable=clickable))
        if name in SOURCES and SOURCES[name].kmeans_note:
            st.markdown(SOURCES[name].kmeans_note)
        settings.name_constant(grouping.features, view.scaler)

    with stage:
        fit = clusters.fit(grouping, k, own)
        steps = clusters.steps(grouping, fit.start, view.rows)
        shown = stepper(len(steps))
        picture, numbers = show.picture_and_numbers()
        with picture:
            projected = when(len(columns) > 2, f"a PCA projection of {len(columns):,} features")
            show.legend(lloyd.names(k), projected, show.sample_note(len(data.points), MOST_DOTS))
            spec, corners = lloyd.picture(grouping, fit.start, shown, pick=clickable)
            if given is not None and clickable:
                show.clickable(
                    spec, "Clusters and their centres", corners, partial(starts.place_next, given, k)
                )
            else:
                show.chart(spec, "Clusters and their centres")
        with numbers:
            st.metric(
                f"Inertia, K = {k}",
                number(steps[shown - 1].inertia, 2) if shown else None,
                help="The sum of the squared distances from the points to their centres, after scaling.",
            )
            st.metric(
                "Iteration",
                f"{min(steps[shown - 1].iteration, fit.iterations) if shown else 0} of {fit.iterations}",
            )
        show.finding(lloyd.sentence(steps, shown, fit))

    frame.offer_script(lambda: scripts.show(name, data, scripts.kmeans(name, grouping, fit.start)))
    tab, container = controls.tabs(TABS)
    with container:
        if tab == "choose":
            show_choice(grouping, min(largest, view.distinct), k, own)
        elif tab == "working":
            lloyd.show_iteration(grouping, view, steps, shown)
        elif tab == "starts":
            starts.show_luck(grouping, k)
        else:
            show_clusters(name, grouping, k, own)
