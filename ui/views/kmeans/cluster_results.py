"""The clusters that were found: their sizes and centres, their match with true classes, and downloads."""

import numpy as np
import streamlit as st

from algos.advice import agreement
from algos.fast.arrays import Array, Floats
from data.export.results import plain_sheet
from data.tables.table import unique_names
from ui.charts.matrix import MOST_CLASSES, matrix
from ui.results import clusters
from ui.results.clusters import Grouping
from ui.text import number, percent
from ui.views.kmeans.lloyd import names
from ui.widgets import downloads, show

MOST_FEATURES_SHOWN = 40


def show_clusters(name: str, grouping: Grouping, k: int, start: Floats | None = None) -> None:
    data, fit = grouping.data, clusters.fit(grouping, k, start)
    centers = clusters.overview(grouping).encoder.invert(fit.centers)
    features = list(zip(grouping.features, centers.T, strict=True))
    st.markdown("**Sizes, and centres in the data's own units**")
    show.table(
        [
            ("Cluster", names(k)),
            ("Rows", [f"{size:,}" for size in fit.sizes]),
            *features[:MOST_FEATURES_SHOWN],
        ]
    )
    if len(features) > MOST_FEATURES_SHOWN:
        st.caption(f"The first {MOST_FEATURES_SHOWN} features. The downloads have them all.")

    results: dict[str, Array] = {"cluster": fit.labels + 1}
    if len(data.points) == clusters.overview(grouping).sampled:
        results["silhouette"] = clusters.silhouette(grouping, k, start)[1]
    headings = unique_names(["cluster", "rows", *grouping.features])
    summary = plain_sheet(dict(zip(headings, [np.arange(1, k + 1), fit.sizes, *centers.T], strict=True)))
    rows = downloads.rows_of(name, data)
    downloads.offer("clusters", {"rows": lambda: rows(results), "centres": lambda: summary})
    st.caption(
        "The downloads hold every row and column, in order, with its cluster"
        + (
            " and silhouette."
            if "silhouette" in results
            else ". The table is too large for the silhouette of every row."
        )
    )

    if data.task == "classes" and len(data.classes) <= MOST_CLASSES:
        match = agreement(data.target, fit.labels)
        left, right = st.columns([2, 3], gap="large")
        left.markdown(
            "**Against the true classes**, which K-means never saw. Paired one to one with classes, the "
            f"clusters place **{percent(match.matched)}** of the rows rightly. The adjusted Rand index is "
            f"**{number(round(match.ari, 3))}**: 1 means the same groups, and 0 is chance."
        )
        numbers = [str(n + 1) for n in range(match.table.shape[1])]
        with right:
            spec = matrix(match.table, data.classes, numbers, ("true class", "cluster"), errors=False)
            show.chart(spec, "Rows of each class in each cluster")
