"""The visitor's own points: the box to type them in, and the table that shows how they were read."""

from collections.abc import Collection
from functools import partial
from itertools import compress

import numpy as np
import streamlit as st

from algos.words import listing, plural
from data.sets import lines, typed
from data.sets.dataset import Dataset, Task
from data.sets.lines import Cells
from data.sets.parts import Layout, Parts, guess_parts, holds_numbers, lay_out, width_of
from ui.frame import link, modes
from ui.frame.analysis import TASKS
from ui.frame.page import ASSETS
from ui.text import literal, when
from ui.widgets import controls, editor, show

EITHER: tuple[Task, ...] = ("classes", "regression")
PARTS = {"header": "Header", "names": "Names", "labels": "Labels"}
HELP = (
    f"{editor.HELP} Write `2, 10`, `2 10 red` or `A1(2, 10)`: a name if you like, up to "
    f"{typed.MOST_FEATURES} numbers or categories, then any label. Up to {typed.MOST_ROWS} rows, which "
    "travel in the link."
)


def typed_points(tasks: Collection[Task]) -> Dataset:
    """The typed table, for a page that does these `tasks`. It has labels only if the page needs them."""
    if not modes.presenting():  # That view hides the box, and has a layout of its own.
        st.html(ASSETS / "editor.css")
    with st.container(key="points", gap="xsmall"):
        also = partial(_parts_after_edit, tasks)
        rows = editor.text_box(
            "Your points", "pts", typed.EXAMPLE, also=also, example="2, 10, A", height=170, help=HELP
        )
        typed.check_cells(rows)
        layout = lay_out(rows, _choose_parts(linked_parts(rows, tasks)))
        task = _choose_task(layout, tasks)
        _show_back(layout)
        data = typed.to_dataset(layout)
        data = data if "none" in tasks else typed.with_labels(data, layout, task)
        _say_what_was_made(layout, data)
    return data


def linked_rows() -> Cells:
    return lines.decode(link.get("pts", typed.EXAMPLE))


def linked_parts(rows: Cells, tasks: Collection[Task]) -> Parts:
    """Unless the link says otherwise, three cells are x, y and a label on every page that can do without."""
    said = set(link.get("has").split("_"))
    if said <= {*PARTS, "none"}:
        return Parts(*(part in said for part in PARTS))
    return guess_parts(rows, tasks if "none" not in tasks or width_of(rows) <= 3 else ())


def in_link(parts: Parts) -> str:
    return "_".join(compress(PARTS, parts)) or "none"


def _parts_after_edit(tasks: Collection[Task], rows: Cells) -> editor.Changes:
    """The visitor's corrections stay with her table, and another table is guessed at afresh."""
    before = linked_rows()
    alike = width_of(rows) == width_of(before) and guess_parts(rows, EITHER) == guess_parts(before, EITHER)
    if alike and any(row in before for row in rows):
        return {}
    all_in_brackets = editor.as_typed("pts").rstrip(" \n,;.").endswith(")")
    parts = guess_parts(rows, () if "none" in tasks or all_in_brackets else tasks)
    plain = parts == guess_parts(rows, ()) == guess_parts(rows, EITHER)
    outdated = ["task"] if width_of(rows) == width_of(before) else ["task", "q", "case"]
    return {"has": None if plain else in_link(parts), **dict.fromkeys(outdated)}


def _choose_parts(parts: Parts) -> Parts:
    chosen = list(compress(PARTS, parts))
    st.pills(
        "Read with",
        list(PARTS),
        selection_mode="multi",
        default=chosen,
        format_func=PARTS.__getitem__,
        help="Whether the first line is a header, the first column holds names, and the last holds labels.",
        **controls.bound("has", chosen, lambda new: {"has": "_".join(new) or "none"}),
    )
    return parts


def _choose_task(layout: Layout, tasks: Collection[Task]) -> Task | None:
    """Where the labels are numbers, which could be classes or amounts."""
    labels = typed.labels_of(layout)
    if "none" in tasks or not labels or not holds_numbers(labels):
        return None
    if "regression" not in tasks:
        return "classes"
    hint = "Vote on classes, or average numbers."
    task = controls.switch("Labels are", "task", TASKS, typed.suggested_task(labels), help=hint)
    return "classes" if task == "classes" else "regression"


def _show_back(layout: Layout) -> None:
    columns = [pair for pair in zip(layout.headings, layout.cells.T, strict=True) if any(pair[1])]
    if columns:
        show.table([("Row", range(1, len(layout.cells) + 1)), *columns])


def _say_what_was_made(layout: Layout, data: Dataset) -> None:
    left_out = np.setdiff1d(range(len(layout.cells)), data.rows) + 1
    categories = literal(listing(compress(data.features, data.categorical)))
    unfinished = f"Left out, as unfinished: {plural(len(left_out), 'row')} {listing(left_out)}. "
    st.caption(when(len(left_out), unfinished) + when(categories, f"Read as categories: {categories}."))
