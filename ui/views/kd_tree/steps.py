"""What the build and the search share: how a point is named, and the table of steps."""

from collections.abc import Callable, Collection

import numpy as np
import streamlit as st

from algos.fast.arrays import Array
from ui.results.trees import Tree
from ui.text import point
from ui.widgets import show
from ui.widgets.copying import offer_copy
from ui.widgets.show import Columns

STEPS_LISTED, STEPS_COPIED = 30, 150
# In a chart, more labels than this would cover one another.
MOST_NAMES, MOST_COORDINATES = 20, 10


def called(tree: Tree, row: int) -> str:
    """A point in a sentence: its name, if it has one, and its coordinates. In plain text."""
    return f"{_name(tree, row)} {point(tree.points[row])}".strip()


def labels(tree: Tree) -> Array:
    """For the charts, a label for each node, or none if there is no room."""
    (n, d), data = tree.points.shape, tree.plan.data
    if n <= MOST_NAMES and (len(data.row_names) or d > 3):
        return np.array([data.name_of(tree.rows[row]) for row in tree.nodes.row], str)
    return np.array([point(place, 2) for place in tree.places] if n <= MOST_COORDINATES else [], str)


def _name(tree: Tree, row: int) -> str:
    data = tree.plan.data
    return data.name_of(tree.rows[row]) if len(data.row_names) or tree.points.shape[1] > 3 else ""


def show_table(
    columns_of: Callable[[range], Columns], total: int, current: Collection[int], note: str
) -> None:
    """Steps, by their places from 0. Of many, those around the first of the `current` ones."""
    first = max(min(min(current, default=0) - STEPS_LISTED // 3, total - STEPS_LISTED), 0)
    listed = range(first, min(first + STEPS_LISTED, total))
    part = f" These are {len(listed)} of the {total:,} steps, around the one on show."
    st.caption(note + part if len(listed) < total else note)
    show.table(columns_of(listed), mark={place - first for place in current}, prose=True)
    offer_copy(note, columns_of(range(total) if total <= STEPS_COPIED else listed))
