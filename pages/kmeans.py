import streamlit as st

from data.sets.registry import SOURCES, TYPED
from ui.frame import analysis, modes
from ui.frame.page import page
from ui.results import clusters
from ui.text import when
from ui.views.kmeans import lloyd, starts
from ui.views.kmeans.luck import show_luck
from ui.views.kmeans.source import show_code
from ui.views.kmeans.working import show_working
from ui.views.scripts import lessons as scripts
from ui.views.segments import answer
from ui.views.segments.choosing import show_choice
from ui.views.segments.results import show_clusters
from ui.widgets import controls, picker, settings
from ui.widgets.clicks import choose_click

NEEDS = picker.Needs((*picker.SHAPES, "uniform", *picker.WITH_TARGET, "six"), typed=True)
TABS = {
    "choose": "Choosing K",
    "working": "The working",
    "starts": "Good and bad starts",
    "clusters": "The clusters",
    "code": "Code",
}

with page(
    "K-means", "Each point joins its nearest centre, each centre moves to its points' mean, and so on."
) as frame:
    top, panel, stage = frame.split()
    with panel:
        name, data = picker.pick(frame, NEEDS)
        is_file = analysis.of(name) is not None
        columns = settings.features(data) if len(data.features) > 2 else tuple(range(len(data.features)))
        with controls.row():
            scaling = answer.choose_scaling(data, columns) if is_file else settings.scaling(data)
            p = starts.choose_assignment() if name == TYPED else 2
        init, given = starts.choose_start(data, columns)
        notes = st.container(gap="xsmall")
        with st.expander("More"):
            with controls.row():
                seed = settings.seed("starting centres")
                largest = settings.largest_clusters()
            picker.about(name, data)

    grouping = clusters.Grouping(data, columns, scaling, init, seed, p, tame=is_file)
    with top:
        k = answer.choose_k(grouping, largest)
    start = starts.centers(grouping, given, k)
    with notes:
        place = starts.click_to_place(grouping, given, k) if given else None
        click = choose_click(data, NEEDS.tasks, when(place, "Places a centre")) or place
        starts.show_notes(given, k, clickable=click is not None and click is place)
        if name in SOURCES and SOURCES[name].kmeans_note and not modes.asking():
            st.markdown(SOURCES[name].kmeans_note)
        lloyd.show_treatment(grouping)

    with stage:
        answer.show_answer(grouping, k)
        run = lloyd.Run.of(grouping, k, start, given.groups[:k] if given and given.kind == "clusters" else [])
        shown = lloyd.show_run(run, click)

    frame.offer_script(
        lambda: scripts.show(
            name, data, scripts.kmeans(name, grouping, clusters.fit(grouping, k, start).start)
        )
    )
    tab, container = controls.tabs(TABS)
    with container:
        if tab == "choose":
            show_choice(grouping, largest, k, start)
        elif tab == "working":
            show_working(run, shown)
        elif tab == "starts":
            show_luck(run, shown)
        elif tab == "clusters":
            show_clusters(name, grouping, k, start)
        else:
            show_code(run, shown)
