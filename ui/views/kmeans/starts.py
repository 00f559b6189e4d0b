"""Where K-means starts: centres that the visitor places, and how much the start matters."""

import numpy as np
import streamlit as st

from algos.clusters.starts import distinct_rows
from algos.fast.arrays import Floats
from data.sets import lines
from data.sets.dataset import Dataset
from ui.charts.curves import MAIN, SECOND, curves, series
from ui.frame import link
from ui.results import clusters
from ui.results.clusters import SEEDS, Grouping, Overview
from ui.text import number, when
from ui.widgets import editor, show

STARTS = {"plus": "k-means++", "random": "Random", "own": "My own"}
HELP = "k-means++ picks points far apart, and Random any points. Of ten such starts, the best is replayed."
# A run that ends this much above the best is stuck in a worse optimum, not just a point or two away.
STUCK = 1.01


def typed_centers(data: Dataset, columns: tuple[int, ...]) -> Floats:
    """The centres in the link, in the data's own units. Typing more or fewer of them sets K."""
    return editor.centers(data, columns, lambda n: {"clusters": n, "step": 0} if n else {})


def complete(view: Overview, given: Floats, k: int) -> Floats:
    """K scaled centres: those given, and then the first distinct rows, as homework often has it."""
    spare = view.points[distinct_rows(view.points, k)]
    placed = view.scaler.apply(given) if len(given) else spare[:0]
    return np.vstack([placed, np.resize(spare, (k, spare.shape[1]))[len(placed) :]])[:k]


def place_next(given: Floats, k: int, x: float, y: float) -> None:
    """A click adds a centre. Once all K are placed, it begins again with the first."""
    centers = [*(given.tolist() if len(given) < k else []), [x, y]]
    link.update(centres=lines.encode([[f"{value:.15g}" for value in center] for center in centers]), step=0)


def hint(given: Floats, k: int, *, clickable: bool) -> str:
    how = (
        "Type the centres, or click in the chart"
        if clickable
        else "Type the centres, in the data's own units"
    )
    if len(given) >= k:
        return f"{how}{when(clickable, ' to begin again')}."
    return f"{how}: {len(given)} of {k} placed. The others start on the first rows."


def show_luck(grouping: Grouping, k: int) -> None:
    ends = clusters.luck(grouping, k)
    best = min(inertia.min() for inertia in ends.values())
    stuck = {init: np.count_nonzero(inertia > best * STUCK) for init, inertia in ends.items()}
    st.markdown(
        f"One run for each of {len(SEEDS)} seeds, at K = {k}. The lowest inertia is {number(best, 2)}. "
        f"**{stuck['random']}** from random points and **{stuck['k-means++']}** from k-means++ end more "
        "than 1% above it, in a local optimum. k-means++ spreads the starting centres apart. Keeping "
        "the best of ten runs makes a bad end rarer still."
    )
    show.key([("━ k-means++", MAIN), ("╍ random points", SECOND)])
    ranks = np.arange(1, len(SEEDS) + 1)
    ranked = series(ranks, (np.sort(ends["k-means++"]), MAIN), (np.sort(ends["random"]), SECOND))
    spec = curves(("runs, from best to worst", "final inertia"), x_format="d", lines=ranked, dots=ranked)
    show.chart(spec, "Final inertia over seeds, for both kinds of start")
