import numpy as np
import streamlit as st

from data.pictures.photos import CREDITS
from data.sets.registry import SOURCES
from ui.frame.page import page
from ui.frame.pages import PAGES, teaching
from ui.results import clusters, datasets, digits, knn
from ui.views.home.lesson import show_lessons
from ui.views.kmeans import lloyd
from ui.views.knn import regions
from ui.widgets import show


def lead_to(algorithm: str) -> None:
    with st.container(key=f"onward-{algorithm}", horizontal=True, gap="xsmall"):
        for path in teaching(algorithm):
            st.page_link(path, label=PAGES[path])


with page(
    "Nearmeans",
    "Two algorithms with a k in their names, and little else in common. Every view is a link.",
    actions=False,
):
    left, right = st.columns(2, gap="large")
    with left.container(gap="xsmall"):
        st.markdown(
            "## k-nearest neighbours\n"
            "**Supervised:** the points come with labels. To label a new point, its **k neighbours vote**."
        )
        model = knn.Model(datasets.bundled("moons", 1, 60), (0, 1), "none", test_share=0.0)
        spec, _ = regions.picture(model, 5, np.array([0.1, 0.1]))
        with st.container(width=440):
            show.chart(spec, "Five neighbours vote on a new point")
        lead_to("knn")
    with right.container(gap="xsmall"):
        st.markdown(
            "## K-means\n"
            "**Unsupervised:** there are no labels. To find groups, **K centres move** to the means of "
            "their points."
        )
        grouping = clusters.Grouping(datasets.bundled("blobs", 11, 120), (0, 1), "none")
        spec, _ = lloyd.picture(grouping, np.array([[-2.0, -4], [0, -2], [-2, 0], [2, 0]]))
        with st.container(width=440):
            show.chart(spec, "Four centres move to four groups")
        lead_to("kmeans")

    show_lessons()

    with st.expander("Where the data and the photos come from"):
        credits = dict.fromkeys(
            [*(source.credit for source in SOURCES.values()), digits.CREDIT, *CREDITS.values()]
        )
        st.markdown("\n".join(f"- {credit}" for credit in credits))
