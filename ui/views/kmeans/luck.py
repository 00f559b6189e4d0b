"""How much the start matters: many single runs, any of which opens in the stepper."""

import numpy as np
import streamlit as st

from algos.fast.arrays import Floats
from ui.charts.curves import MAIN, SECOND, curves, series
from ui.charts.spec import Spec
from ui.results import clusters
from ui.results.clusters import SEEDS
from ui.text import number, when
from ui.views.kmeans.lloyd import Run, sentence
from ui.views.kmeans.picture import picture
from ui.views.kmeans.starts import INITS, STARTS, opened_run
from ui.widgets import controls, show
from ui.widgets.stepper import stepper

# A run that ends this much above the best is stuck in a worse optimum, not just a point or two away.
STUCK = 1.01


def show_luck(run: Run, shown: int) -> None:
    k, n = len(run.fit.centers), len(run.fit.labels)
    ends = clusters.luck(run.grouping.space, k)
    best = min(inertia.min() for inertia in ends.values())
    stuck = {init: np.count_nonzero(inertia > best * STUCK) for init, inertia in ends.items()}
    st.markdown(
        f"One run for each of {len(SEEDS)} seeds, at K = {k}"
        f"{when(n < len(run.grouping.data.points), f', on a seeded sample of {n:,} rows')}. "
        f"The lowest inertia is {number(best, 2)}. "
        f"**{stuck['random']}** from random points and **{stuck['k-means++']}** from k-means++ end more "
        "than 1% above it, in a local optimum. k-means++ spreads the starting centres apart. Keeping "
        "the best of ten runs makes a bad end rarer still."
    )
    left, right = st.columns(2, gap="large")
    with left:
        _choose_run(ends)
        show.key([("━ k-means++", MAIN), ("╍ random points", SECOND)])
        show.chart(_ranked(ends, run), "Final inertia over seeds, for both kinds of start")
    if opened_run() is not None:
        with right:
            stepper(len(run.steps), "tab")
            show.chart(picture(run.grouping, run.fit.start, shown)[0], "The run that is open")
            st.markdown(sentence(run, shown))


def _choose_run(ends: dict[str, Floats]) -> None:
    """Every run, the worst first."""
    runs = [(ends[init][seed], how, seed) for how, init in INITS.items() for seed in SEEDS]
    options = {
        f"{how} {seed}": f"{STARTS[how]}, seed {seed}: inertia {number(inertia, 2)}"
        for inertia, how, seed in sorted(runs, key=lambda run: -run[0])
    }
    opened = f"{controls.chosen('start', STARTS)} {opened_run()}"
    value = opened if opened in options else None
    st.selectbox(
        "Open a run in the stepper",
        list(options),
        list(options).index(value) if value else None,
        options.__getitem__,
        placeholder="Choose one: the worst comes first",
        **controls.bound("run", value, _opening, options),
    )


def _opening(choice: str | None) -> dict[str, object]:
    return dict(zip(("start", "run"), choice.split(), strict=True)) if choice else {"run": None}


def _ranked(ends: dict[str, Floats], run: Run) -> Spec:
    ranks = np.arange(1, len(SEEDS) + 1)
    ranked = series(ranks, (np.sort(ends["k-means++"]), MAIN), (np.sort(ends["random"]), SECOND))
    inertia = ends[run.grouping.init]
    order = inertia.argsort(kind="stable")
    is_open = order == opened_run()
    ring = {"x": ranks[is_open], "y": inertia[order][is_open]}
    titles = ("runs, from best to worst", "final inertia")
    return curves(titles, x_format="d", lines=ranked, dots=ranked, rings=ring)
