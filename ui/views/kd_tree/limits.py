"""Where a kd-tree stops paying: the share of its nodes that a search enters."""

from collections.abc import Sequence

import streamlit as st

from algos.words import count
from ui.charts.curves import MAIN, curves, series
from ui.results import trees
from ui.results.trees import DIMENSIONS, SIZES
from ui.text import number, percent
from ui.widgets import controls, show


def show_limits(k: int, p: float) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        n = int(controls.select("Points", "among", {str(n): f"{n:,}" for n in SIZES}, "1000"))
        shares = trees.shares_entered((n,), DIMENSIONS, k, p)
        _share_chart("dimensions", DIMENSIONS, shares)
        st.markdown(
            f"Among {n:,} points a search enters **{percent(shares[1])}** of the nodes in 2 dimensions, "
            f"and **{percent(shares[-1])}** in {DIMENSIONS[-1]}."
        )
    with right:
        d = int(controls.select("Dimensions", "dims", {str(d): str(d) for d in DIMENSIONS}, "2"))
        shares = trees.shares_entered(SIZES, (d,), k, p)
        _share_chart("points", SIZES, shares)
        st.markdown(
            f"In {count(d, 'dimension')} it enters **{percent(shares[0])}** of {SIZES[0]} nodes, "
            f"and **{percent(shares[-1])}** of {SIZES[-1]:,}."
        )
    st.caption(
        f"Estimates: means over seeded queries among uniform random points, with your k = {k} and p = "
        f"{number(p)}."
    )


def _share_chart(title: str, x: Sequence[int], shares: list[float]) -> None:
    line = series(x, (shares, MAIN))
    spec = curves(
        (title, "share of nodes entered"),
        x_format="d",
        y_format="~%",
        log_x=True,
        y_range=(0, 1),
        lines=line,
        dots=line,
    )
    show.chart(spec, f"Share of nodes entered, against {title}")
