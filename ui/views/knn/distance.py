"""How p changes which of two points is the nearer."""

import numpy as np
import streamlit as st

import algos
from algos import Metric
from algos.fast.ties import tied
from algos.neighbors.distance import crossover
from algos.plane import ball
from ui.charts import curves, scenes
from ui.charts.base import COLORS, look, xy
from ui.charts.plane import WIDE, paths, plane
from ui.results.cache import cached
from ui.text import number, point
from ui.views.knn import formulas
from ui.widgets import settings, show

ORIGIN, OTHERS = np.array([1.0, 1.0]), np.array([[5.0, 1.0], [4.0, 4.0]])
CORNERS = np.array([[1 - 5 * WIDE, -4], [1 + 5 * WIDE, 6]])
POWERS = np.linspace(1, 8, 71)


@cached()
def _curves() -> tuple[list[list[float]], float | None]:
    lines = [[algos.minkowski(ORIGIN, other, p) for p in POWERS] for other in OTHERS]
    return lines, crossover(ORIGIN, *OTHERS)


def show_distance(metric: Metric) -> None:
    p, ((first, second), change) = metric.p, _curves()
    assert change is not None
    names = [point(other) for other in OTHERS]
    distances = [algos.minkowski(ORIGIN, other, p) for other in OTHERS]
    winner = "neither" if tied(*distances) else names[int(np.argmin(distances))]
    left, right = st.columns(2, gap="large")
    with left:
        settings.power_slider(p)
        st.markdown(
            f"At p = {number(p)}, **{winner}** is nearer to {point(ORIGIN)}. "
            f"The nearer point changes at p ≈ {change:.3f}: a larger p lets the largest difference count "
            "for more."
        )
    with right:
        worked = [formulas.minkowski(other, ORIGIN, p) for other in OTHERS]
        show.table({"To": show.tagged(names), "Distance": distances, "Worked out": worked})
    left, right = st.columns(2, gap="large")
    with left:
        picture = plane(
            CORNERS,
            "xy",
            spokes=scenes.spokes(ORIGIN, OTHERS),
            points=xy(OTHERS) | look(np.arange(2)) | {"size": 110},
            ball=paths(ball(ORIGIN, min(distances), p)),
            names=xy(OTHERS) | {"text": names},
            query=xy(ORIGIN),
        )
        show.chart(picture, "The ball through the nearer point")
    with right:
        meeting = {"x": change, "y": algos.minkowski(ORIGIN, OTHERS[0], change), "text": f"p ≈ {change:.3f}"}
        spec = curves.curves(
            ("p", f"distance from {point(ORIGIN)}"),
            height=340,
            lines=curves.series(POWERS, (first, COLORS[0]), (second, COLORS[1])),
            here={"x": POWERS[:0] if p > POWERS[-1] else p},
            rings=meeting,
            names=meeting,
        )
        show.chart(spec, "Both distances as p grows")
