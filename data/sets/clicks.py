"""What a click on the plane does to a typed table."""

import re
from itertools import count

import numpy as np

from algos.fast.arrays import Floats
from algos.plane import round_to_span
from data.sets.dataset import Dataset
from data.sets.lines import Cells
from data.sets.parts import Layout, Parts, lay_out

REACH = 0.025  # of the picture's sides: a click this near to a point is on it


def row_under(place: Floats, data: Dataset, corners: Floats) -> int | None:
    """The row of the table whose point was clicked, if any."""
    gaps = (np.abs(data.points - place) / (corners[1] - corners[0])).max(axis=1)
    return int(data.rows[gaps.argmin()]) if gaps.min() <= REACH else None


def without_row(rows: Cells, parts: Parts, row: int) -> Cells:
    return [cells for place, cells in enumerate(rows) if place != row + parts.header]


def with_point(rows: Cells, parts: Parts, place: Floats, corners: Floats, label: str) -> Cells:
    """One more row, with round coordinates. Points on a line get an x alone."""
    layout = lay_out(rows, parts)
    spans = np.ptp(corners, axis=0) / 3  # Rounded so finely, the point is still under the pointer.
    values = (f"{round_to_span(x, span, 2) + 0.0:.15g}" for x, span in zip(place, spans, strict=True))
    cells = [next(values) if any(column) else "" for column in layout.cells.T[1:-1]]
    return [*rows, [_next_name(layout)] * parts.names + cells + [label] * parts.labels]


def _next_name(layout: Layout) -> str:
    """A4 after A1, A2 and A3."""
    names = layout.cells[:, 0].tolist()
    numbered = re.fullmatch(r"(\D*)\d+", names[-1])
    stem = numbered[1] if numbered else "P"
    return next(f"{stem}{n}" for n in count(len(names) + 1) if f"{stem}{n}" not in names)
