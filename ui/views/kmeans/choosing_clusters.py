"""The elbow and the silhouette, and what they say about K."""

import numpy as np
import streamlit as st

from algos.fast.arrays import Floats
from ui.charts import bars
from ui.charts.base import GREY
from ui.charts.curves import MAIN, curves, series
from ui.charts.spec import Spec
from ui.results import clusters
from ui.results.cache import cached
from ui.results.clusters import Curves, Grouping
from ui.text import listing, number, when
from ui.widgets import show

FEW_ROWS = 12
UNDEFINED = "The silhouette is undefined for one cluster, and for one cluster a point: it compares clusters."


def verdict(found: Curves) -> str:
    advice = found.advice
    knee, peak = advice.knee, advice.peak
    if peak is None:
        return "There are too few distinct points to compare values of K."
    score = f"{found.silhouette[peak - 1]:.3f}"
    if not advice.clear and advice.noise_rows < FEW_ROWS:
        elbow = f"The elbow is at K = {knee}, and the" if knee else "The"
        return (
            f"{elbow} silhouette peaks at K = {peak} ({score}), but these are **too few points** to be sure."
        )
    if not advice.clear:
        return (
            f"**No clear clusters, so no K to recommend.** The silhouette peaks at {score} (K = {peak}), "
            f"where uniform noise of the same extent reaches {advice.noise[peak - 1]:.3f}. At no K does it "
            "beat noise by more than chance allows. Groups that are not round, such as rings, can escape "
            "this test."
        )
    others = when(advice.other_peaks, f", with a lower peak at K = {listing(advice.other_peaks[:2])}")
    if knee is None:
        return f"The inertia curve has no elbow. The silhouette suggests **K = {peak}** ({score}){others}."
    if knee == peak:
        return f"The elbow and the silhouette ({score}) agree on **K = {knee}**."
    reason = (
        "The silhouette rewards wide gaps, so it merges groups that lie close together; inertia still falls "
        "when they are parted."
        if peak < knee
        else "The elbow marks the end of the large savings in inertia; the silhouette still gains from "
        "smaller groups."
    )
    return (
        f"**They disagree.** The elbow suggests **K = {knee}**; the silhouette suggests **K = {peak}** "
        f"({score}){others}. {reason}"
    )


def show_choice(grouping: Grouping, largest: int, k: int, start: Floats | None) -> None:
    found = clusters.curves(grouping, largest)
    inertia_chart, mean_chart = _curve_charts(grouping, largest)
    labels, values = clusters.silhouette(grouping, k, start)
    st.markdown(verdict(found))
    with st.container(key="titled"):
        st.markdown(
            "**Elbow**", help="The knee is the K farthest below the straight line between the curve's ends."
        )
        show.chart(inertia_chart, "inertia for each K")
        st.markdown(
            "**Mean silhouette** :gray[(dashed: uniform noise)]",
            help="For each point, (b − a) / max(a, b): a is its mean distance within its cluster, b that "
            "to the nearest other cluster. 1 is well apart, 0 is on the border. The noise is estimated on "
            f"seeded sets of {found.advice.noise_rows:,} points.",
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
        _curve(found, "inertia", found.inertia, found.advice.knee, "knee"),
        _curve(found, "mean silhouette", found.silhouette, found.advice.peak, "peak", found.advice.noise),
    )


def _curve(found: Curves, title: str, values: Floats, marked: int | None, name: str, *noise: Floats) -> Spec:
    ks = np.array([marked] if marked and found.advice.clear else [], int)
    mark = {"x": ks, "y": values[ks - 1], "text": name}
    return curves(
        ("clusters, K", title),
        x_format="d",
        lines=series(found.ks, (values, MAIN), *((line, GREY) for line in noise)),
        dots=series(found.ks, (values, MAIN)),
        rings=mark,
        names=mark,
    )
