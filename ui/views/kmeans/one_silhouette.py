"""The silhouette of one point, worked out on the clusters that a run ends with."""

import numpy as np
import streamlit as st

from algos.clusters.by_hand import OneSilhouette, silhouette_of
from algos.fast.arrays import Floats, Ints
from algos.words import count
from ui.results import clusters
from ui.text import literal, number, when
from ui.views.kmeans.lloyd import Run
from ui.widgets import controls, show
from ui.widgets.show import Columns

MOST_TERMS = 8


def show_one_silhouette(run: Run, places: Ints) -> list[str | Columns]:
    """`places` are those in the sample of the points on offer. It gives the working, to be copied."""
    grouping, labels = run.grouping, run.fit.labels
    if not 1 < len(run.fit.centers) < len(labels) or not run.fit.sizes.all():
        return []
    rows, points = clusters.sample(grouping)
    offered = {str(grouping.data.rows[rows[place]] + 1): place for place in places}
    options = {key: grouping.data.name_of(rows[place]) for key, place in offered.items()}
    key = controls.select("The silhouette of one point, in the final clusters", "point", options)
    work = silhouette_of(points, labels, offered[key], grouping.p)
    is_other = np.arange(len(labels)) != offered[key]
    sums = [_mean_of(work.distances[is_other & (labels == cluster)]) for cluster in range(len(work.means))]
    table: Columns = {
        "To the other points of": run.names,
        f"Mean {when(grouping.p == 1, 'Manhattan ')}distance": [
            "none" if np.isnan(mean) else terms + number(mean)
            for terms, mean in zip(sums, work.means, strict=True)
        ],
    }
    sentence = _sentence(literal(options[key]), work)
    if len(labels) < len(grouping.data.points):
        sentence += f" It is estimated on the sample of {count(len(labels), 'row')}."
    show.table(table, mark=work.own, prose=True)
    st.markdown(sentence)
    return [table, sentence]


def _mean_of(distances: Floats) -> str:
    terms = " + ".join(map(number, distances[:MOST_TERMS]))
    more = when(len(distances) > MOST_TERMS, " + …")
    return when(len(distances) > 1, f"({terms}{more}) / {len(distances):,} = ")


def _sentence(name: str, work: OneSilhouette) -> str:
    if not work.others[work.own]:
        return f"The silhouette of {name} is **0**, by convention, as it is alone in its cluster."
    a, b = number(work.means[work.own]), number(work.means[work.nearest])
    return (
        f"For {name}, its own cluster {work.own + 1} gives a = {a}, and the nearest other, cluster "
        f"{work.nearest + 1}, gives b = {b}. "
        f"Its silhouette is (b − a) / max(a, b) = **{number(work.value)}**."
    )
