"""A K-means run, one step at a time: the picture, the numbers and the sentence."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
import streamlit as st

from algos.clusters.kmeans import Clustering
from algos.clusters.steps import MeasuredStep
from algos.fast.arrays import Floats
from algos.words import count, listing
from ui.charts.plane import MOST_DOTS
from ui.results import clusters
from ui.results.clusters import Grouping
from ui.text import literal, number, when
from ui.views.kmeans.picture import picture
from ui.views.segments.method import tail_words
from ui.views.segments.names import names_of
from ui.widgets import settings, show
from ui.widgets.stepper import stepper

Click = Callable[[Floats, float, float], None]  # Takes the picture's corners, and the place of the click.
TIE_RULE = "a tie goes to the lower-numbered centre"


class Run(NamedTuple):
    """A run on the grouping's sample."""

    grouping: Grouping
    fit: Clustering
    steps: Sequence[MeasuredStep]
    groups: list[list[int]]  # the rows whose means it starts from, if clusters were given

    @classmethod
    def of(cls, grouping: Grouping, k: int, start: Floats | None, groups: list[list[int]]) -> "Run":
        fit = clusters.sample_fit(grouping, k, start)
        return cls(grouping, fit, clusters.steps(grouping, fit.start), groups)

    @property
    def names(self) -> list[show.Tagged]:
        return names_of(self.grouping.data, self.fit)


def show_run(run: Run, click: Click | None) -> int:
    """The stepper and the step on show, whose number it gives."""
    grouping, fit, steps, groups = run
    shown, title = stepper(len(steps)), "Clusters and their centres"
    plane, numbers = show.picture_and_numbers()
    with plane:
        show.legend(run.names, *notes(grouping))
        spec, corners = picture(grouping, fit.start, shown, groups, pick=bool(click))
        if click:
            show.clickable(spec, title, corners, lambda x, y: click(corners, x, y))
        else:
            show.chart(spec, title)
    numbers.metric(
        f"Inertia{when(len(fit.labels) < len(grouping.data.points), ' of the sample')}, K = {len(fit.start)}",
        number(steps[shown - 1].inertia, 2) if shown else None,
        help="The sum of the squared Euclidean distances from the points to their centres, after scaling.",
    )
    iteration = min(steps[shown - 1].iteration, fit.iterations) if shown else 0
    numbers.metric("Iteration", f"{iteration} of {fit.iterations}")
    show.finding(sentence(run, shown))
    return shown


def notes(grouping: Grouping, projection: str = "a PCA projection") -> list[str]:
    view, n = clusters.overview(grouping), len(grouping.data.points)
    of_sample = f"run on a seeded sample of {view.sampled:,} of {n:,} rows"
    drawn = when(view.sampled > MOST_DOTS, f", {MOST_DOTS:,} drawn")
    return [
        when(grouping.p == 1, "Manhattan assignment"),
        when(view.points.shape[1] > 2, f"{projection} of {count(len(grouping.columns), 'feature')}"),
        of_sample + drawn if view.sampled < n else show.sample_note(n, MOST_DOTS),
    ]


def show_treatment(grouping: Grouping) -> None:
    """What became of long tails, far outliers, constant features and gaps."""
    if words := tail_words(grouping):
        st.caption(literal(words))
    settings.name_constant(grouping.features, clusters.overview(grouping).encoder.scaler)
    gaps = grouping.data.gaps.take(grouping.columns)
    categorical = grouping.data.categorical.take(grouping.columns)
    if gaps.any():
        st.caption(
            f"Rows with a gap in {literal(listing(compress(grouping.features, gaps)))} get a cluster too. "
            + when(gaps[~categorical].any(), "A missing number takes its column's median. ")
            + when(gaps[categorical].any(), "A missing category counts as one more kind.")
        )


def sentence(run: Run, shown: int) -> str:
    if shown == 0 and run.groups:
        return "**Start.** Each given cluster has its centre at the mean of its points."
    if shown == 0:
        return f"**Start.** {count(len(run.fit.start), 'centre')} placed, and no point belongs to one yet."
    step, change = run.steps[shown - 1], _inertia_change(run.steps[:shown])
    if step.kind == "update":
        return f"**Iteration {step.iteration}, update.** {update_words(step)} {change}"
    ties = tie_words(run.grouping, step.centers)
    if shown == len(run.steps):
        return f"{_ending(run.fit)} {ties or 'Press Play to watch it get here.'}"
    moved = when(shown > 1, f"; {count(step.changed, 'changes', 'change')} cluster")
    return (
        f"**Iteration {step.iteration}, assign.** Each point joins its nearest centre{moved}. {change} {ties}"
    )


def update_words(step: MeasuredStep) -> str:
    return "Each centre moves to its points' mean." + "".join(
        f" Cluster {cluster + 1} was empty, so its centre moves to the point farthest from its own centre."
        for cluster in step.relocated
    )


def tie_words(grouping: Grouping, centers: Floats) -> str:
    rows, tied = clusters.ties(grouping, centers)
    if len(rows) == 0:
        return ""
    which = literal(listing(map(grouping.data.name_of, rows), most=4))
    if len(rows) == 1:
        return (
            f"**A tie:** {which} is equally near centres {listing(np.flatnonzero(tied) + 1)}, and {TIE_RULE}."
        )
    return f"**Ties:** {which} each have more than one nearest centre, and {TIE_RULE}."


def _inertia_change(steps: Sequence[MeasuredStep]) -> str:
    first, last = steps[-2:][0].inertia, steps[-1].inertia
    if number(first, 2) == number(last, 2):
        return f"Inertia is {number(last, 2)}."
    # Only Manhattan assignment can raise it.
    return f"Inertia {'falls' if last < first else 'rises'} from {number(first, 2)} to {number(last, 2)}."


def _ending(fit: Clustering) -> str:
    reason = "No point changes cluster, so K-means stops" if fit.converged else "K-means reaches its limit"
    return (
        f"**{reason}** in iteration {fit.iterations}, with inertia {number(fit.inertia, 2)}: the sum of the "
        "squared distances from the points to their centres."
    )
