"""Finding groups in her table: the answer, one picture and one sentence, and then the details."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ui.frame import link
from ui.frame.analysis import Analysis
from ui.frame.page import contained
from ui.results import clusters
from ui.results.clusters import MOST_CLUSTERS, Grouping
from ui.text import bold, literal, percent
from ui.views.kmeans import lloyd
from ui.views.segments import answer
from ui.views.segments.choosing import show_choice
from ui.views.segments.description import Description, traits
from ui.views.segments.names import names_of
from ui.views.segments.new_rows import show_new_rows
from ui.views.segments.results import show_clusters
from ui.views.segments.scatter import scatter
from ui.widgets import controls, settings, show

TABS = {"profiles": "Profiles and downloads", "choose": "Why this K", "new": "New rows"}


def show_groups(own: Analysis, panel: DeltaGenerator, stage: DeltaGenerator) -> None:
    with panel:
        grouping, k = _choose(own)
    with stage:
        answer.show_answer(grouping, k)
        _show_picture(grouping, k)
        found = Description.of(grouping, k)
        show.finding(_sentence(found))
    tab, container = controls.tabs(TABS, key="groups")
    with container, contained():
        if tab == "profiles":
            show_clusters(link.get("data"), grouping, k)
        elif tab == "choose":
            show_choice(grouping, max(k, 10), k, None)
        else:
            show_new_rows(own, found)


def _choose(own: Analysis) -> tuple[Grouping, int]:
    top = st.container()
    with controls.row():
        scaling, seed = answer.choose_scaling(own.data, own.columns), settings.seed("starting centres")
    grouping = Grouping(own.data, own.columns, scaling, seed=seed, tame=True)
    with top:
        k = answer.choose_k(grouping, MOST_CLUSTERS)
    lloyd.show_treatment(grouping)
    return grouping, k


def _show_picture(grouping: Grouping, k: int) -> None:
    spec, notes = scatter(grouping, k)
    with st.container(gap="xsmall", width=620):
        show.legend(names_of(grouping.data, clusters.sample_fit(grouping, k, None)), *notes)
        show.chart(spec, "Clusters and their centres")


def _sentence(found: Description) -> str:
    sizes = found.summary.fit.sizes
    if found.k == 1:
        return "With K = 1, every row is in the same cluster."
    largest = int(sizes.argmax())
    return (
        f"The largest, {bold(found.names[largest])}, has {percent(sizes[largest] / sizes.sum())} of the "
        f"rows: {literal(traits(found, largest))}."
    )
