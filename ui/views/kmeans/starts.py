"""Where K-means starts: on drawn points, or on the centres, points or clusters that an exercise gives."""

from functools import partial
from typing import NamedTuple

import numpy as np
import streamlit as st

from algos.clusters.starts import fill_up, means_of
from algos.fast.arrays import Floats
from algos.words import listing, plural
from data.sets import lines
from data.sets.dataset import Dataset
from data.sets.members import rows_named
from ui.frame import link
from ui.results import clusters
from ui.results.clusters import SEEDS, Grouping
from ui.text import when
from ui.views.kmeans.lloyd import Click
from ui.views.kmeans.picture import in_own_units, row_names
from ui.widgets import controls, editor

STARTS = {"plus": "k-means++", "random": "Random", "own": "My own"}
INITS = {"plus": "k-means++", "random": "random"}
HELP = "k-means++ picks points far apart, and Random any points. Of ten such starts, the best is replayed."
GIVEN = {"centres": "Centres", "points": "Points", "clusters": "Clusters"}
ASSIGNMENTS = {"euclidean": "Euclidean", "manhattan": "Manhattan"}


class Given(NamedTuple):
    """What the visitor gave: centres in the data's own units, or else groups of rows."""

    kind: str
    centers: Floats
    groups: list[list[int]]

    @property
    def n(self) -> int:
        return len(self.centers) + len(self.groups)


def choose_start(data: Dataset, columns: tuple[int, ...]) -> tuple[str, Given | None]:
    """The `init` of drawn starts, and the visitor's own start if she chose to give one."""
    how = controls.switch("Start", "start", STARTS, help=HELP)
    if how != "own":
        return INITS[how], None
    kind = controls.switch("Given as", "given", GIVEN, help="What the exercise gives to start from.")
    if kind == "centres":
        return INITS["plus"], Given(kind, editor.centers(data, columns, _set_k), [])
    return INITS["plus"], Given(kind, np.empty(0), _typed_groups(data, kind))


def choose_assignment() -> float:
    hint = "How a point's nearest centre is found. Either way, a centre moves to its points' mean."
    return 1 if controls.select("Distance", "assign", ASSIGNMENTS, help=hint) == "manhattan" else 2


def opened_run() -> int | None:
    """The seed of the single run that is open, in place of the best of ten."""
    is_open = link.get("start") != "own" and link.number("run") in SEEDS
    return int(link.number("run") or 0) if is_open else None


def _set_k(n: int) -> editor.Changes:
    return {"clusters": n, "step": 0} if n else {}


def _typed_groups(data: Dataset, kind: str) -> list[list[int]]:
    """A given point is a cluster of one."""

    def grouped(cells: lines.Cells) -> lines.Cells:
        return cells if kind == "clusters" else [[cell] for line in cells for cell in line]

    first = row_names(data, range(min(len(data.points), 4)))
    example = ", ".join(first[:2]) + when(kind == "clusters", "\n" + ", ".join(first[2:]))
    label = "A cluster to a line" if kind == "clusters" else "Points to start on"
    hint = "By name or by row number. Click outside the box, or press Ctrl+Enter, to apply it."
    cells = editor.text_box(
        label, "members", also=lambda cells: _set_k(len(grouped(cells))), example=example, help=hint
    )
    return rows_named(grouped(cells), data)


def centers(grouping: Grouping, given: Given | None, k: int) -> Floats | None:
    """K scaled starting centres, or None for the best of ten drawn starts."""
    if given is None:
        seed = opened_run()
        return None if seed is None else clusters.start_of_run(grouping, k, seed)
    encoder = clusters.overview(grouping).encoder
    placed = encoder.apply(given.centers) if len(given.centers) else np.empty((0, len(encoder.source)))
    if given.groups:
        placed = means_of([clusters.scaled(grouping, np.array(rows))[1] for rows in given.groups[:k]])
    return fill_up(placed, clusters.sample(grouping).points, k)


def click_to_place(grouping: Grouping, given: Given, k: int) -> Click | None:
    return (
        partial(_place_next, given.centers, k) if given.kind == "centres" and in_own_units(grouping) else None
    )


def _place_next(given: Floats, k: int, corners: Floats, x: float, y: float) -> None:
    """A click adds a centre. Once all K are placed, it begins again with the first."""
    placed = [*(given.tolist() if len(given) < k else []), [x, y]]
    link.update(centres=lines.encode([list(map(link.as_text, center)) for center in placed]), step=0)


def show_notes(given: Given | None, k: int, *, clickable: bool) -> None:
    if given and (hint := _hint(given, k, clickable=clickable)):
        st.caption(hint)
    if (seed := opened_run()) is not None:
        st.caption(f"This is the single run of seed {seed}.")
        st.button("Back to the best of ten", on_click=lambda: link.update(run=None))


def _hint(given: Given, k: int, *, clickable: bool) -> str:
    noun = given.kind.removesuffix("s")
    click = when(clickable, f" A click in the chart {'places one' if given.n < k else 'begins again'}.")
    if given.n < k:
        return f"{given.n} of {k} given. The others start on the first rows that hold no centre.{click}"
    unused = f"{plural(given.n - k, noun)} {listing(range(k + 1, given.n + 1))}"
    return when(given.n > k, f"**Unused**, as K is {k}: {unused}.") + click
