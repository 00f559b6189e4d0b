"""The choice of what a click does on a plane of typed points."""

from collections.abc import Callable, Collection
from functools import partial

import numpy as np
import streamlit as st

from algos.fast.arrays import Floats
from data.sets import clicks, lines
from data.sets.dataset import Dataset, Task
from data.sets.registry import TYPED
from ui.frame import link
from ui.widgets import controls
from ui.widgets.typed_points import in_link, linked_parts, linked_rows

Edit = Callable[[Floats, float, float], None]  # Takes the picture's corners, and the place of the click.


def choose_click(data: Dataset, tasks: Collection[Task], usual: str = "") -> Edit | None:
    """None unless a click is to add or remove a point. `usual` says what else it can do on this page."""
    if link.get("data") != TYPED or len(data.features) != 2 or data.categorical.any():
        return None
    labels = {f"add{code or ''}": name for code, name in enumerate(data.classes)}
    options = {key: f"Adds a point of {name}, or removes one" for key, name in labels.items()}
    options = ({"usual": usual} if usual else {}) | (options or {"add": "Adds or removes a point"})
    if len(options) == 1:
        st.caption("A click in the chart adds or removes a point.")
    choice = controls.select("A click in the chart", "click", options) if len(options) > 1 else "add"
    return None if choice == "usual" else partial(_edit, data, tasks, labels.get(choice, "?"))


def _edit(data: Dataset, tasks: Collection[Task], label: str, corners: Floats, x: float, y: float) -> None:
    rows, place = linked_rows(), np.array([x, y])
    parts, row = linked_parts(rows, tasks), clicks.row_under(place, data, corners)
    if row is None:
        rows = clicks.with_point(rows, parts, place, corners, label)
    elif len(data.points) > 1:  # Without a point there would be no plane to click on.
        rows = clicks.without_row(rows, parts, row)
    link.update(pts=lines.encode(rows), has=in_link(parts))
