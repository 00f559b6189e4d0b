"""Why this K: the valleys, and what the elbow and the silhouette say."""

from collections.abc import Iterator

import numpy as np
import streamlit as st

from algos.fast.arrays import Floats
from algos.words import listing
from ui.charts import bars
from ui.charts.curves import MAIN, curves, series
from ui.charts.spec import Spec
from ui.results import clusters, segments
from ui.results.cache import cached
from ui.results.clusters import Curves, Grouping
from ui.text import number, when
from ui.views.segments.answer import show_valleys
from ui.widgets import show

UNDEFINED = "The silhouette is undefined for one cluster, and for one cluster a point: it compares clusters."


def verdict(found: Curves, groups: int) -> str:
    """What the two curves suggest, and why that differs from the number of `groups` where it does."""
    if not found.peaks:
        return "There are too few distinct points to compare values of K."
    knee, (peak, *others) = found.knee, found.peaks
    score = f"{found.silhouette[peak - 1]:.3f}"
    if groups == 1:
        return (
            f"The silhouette peaks at K = {peak} ({score}){when(knee, f', and the elbow is at K = {knee}')}. "
            "Neither method can answer K = 1, so each names a K whether or not the clusters are groups."
        )
    elbow = f"The elbow suggests **K = {knee}**" if knee else "The inertia curve has no elbow"
    lower = when(others, f", with a lower peak at K = {listing(others[:2])}")
    words = f"{elbow}; the silhouette suggests **K = {peak}** ({score}){lower}."
    if knee == peak:
        words = f"The elbow and the silhouette ({score}) agree on **K = {knee}**."
    return " ".join([words, *_reasons(found, groups)])


def _reasons(found: Curves, groups: int) -> Iterator[str]:
    knee, peak = found.knee, found.peaks[0]
    if groups > found.ks[-1]:
        yield f"Neither can reach {groups}, as the curves stop at K = {found.ks[-1]}."
        return
    if peak < groups:
        yield "The silhouette rewards wide gaps, so it merges groups that lie close together."
    if peak > groups:
        yield "The silhouette rewards compact clusters, so it can cut up a group that has no valley."
    if knee and knee != groups:
        yield "The elbow marks where the large savings in inertia end, and moves with the largest K tried."


def show_choice(grouping: Grouping, largest: int, k: int, start: Floats | None) -> None:
    show_valleys(grouping, k, start)
    largest = min(largest, clusters.overview(grouping).distinct)
    found = clusters.curves(grouping, largest)
    inertia_chart, mean_chart = _curve_charts(grouping, largest)
    labels, values = clusters.silhouette(grouping, k, start)
    st.markdown(f"**The textbook's methods.** {verdict(found, segments.answer(grouping).choice.k)}")
    with st.container(key="titled"):
        st.markdown(
            "**Elbow**", help="The knee is the K farthest below the straight line between the curve's ends."
        )
        show.chart(inertia_chart, "inertia for each K")
        st.markdown(
            "**Mean silhouette**",
            help="For each point, (b − a) / max(a, b): a is its mean distance within its cluster, b that "
            "to the nearest other cluster. 1 is well apart, 0 is on the border.",
        )
        show.chart(mean_chart, "mean silhouette for each K")
        if np.isnan(values).any():
            st.markdown(f"**Silhouettes at K = {k}**")
            st.caption(UNDEFINED)
        else:
            st.markdown(f"**Silhouettes at K = {k}** :gray[(dashed: mean {values.mean():.3f})]")
            show.chart(bars.silhouette_plot(values, labels), "The silhouette of each point")
    if len(values) < len(grouping.data.points):
        st.caption(f"These charts are of a seeded sample of {len(values):,} rows.")
    if start is not None:
        st.caption(
            f"The curves use the best of ten k-means++ starts: inertia {number(found.inertia[k - 1], 2)} at "
            f"K = {k}."
        )


@cached()
def _curve_charts(grouping: Grouping, largest: int) -> tuple[Spec, Spec]:
    found = clusters.curves(grouping, largest)
    return (
        _curve(found, "inertia", found.inertia, found.knee, "knee"),
        _curve(found, "mean silhouette", found.silhouette, next(iter(found.peaks), None), "peak"),
    )


def _curve(found: Curves, title: str, values: Floats, marked: int | None, name: str) -> Spec:
    ks = np.array([marked] if marked else [], int)
    mark = {"x": ks, "y": values[ks - 1], "text": name}
    return curves(
        ("clusters, K", title),
        x_format="d",
        lines=series(found.ks, (values, MAIN)),
        dots=series(found.ks, (values, MAIN)),
        rings=mark,
        names=mark,
    )
