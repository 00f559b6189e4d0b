"""The data set picker: bundled sets, the instructor's samples, typed points and the visitor's upload."""

from dataclasses import dataclass

import streamlit as st

from algos import InputError
from data.sets import typed
from data.sets.dataset import Dataset, Task
from data.sets.registry import SOURCES, TYPED, UPLOAD, sample_files
from ui.frame import link
from ui.frame.page import Frame, NothingToShow
from ui.results import datasets
from ui.text import count, literal, when
from ui.widgets import controls, uploads
from ui.widgets.editor import editor

MOST_CLASSES = 500
SHAPES = ("blobs", "moons", "rings", "stretched", "uneven")
WITH_TARGET = ("iris", "iris2", "wine", "cancer", "dating", "diabetes", *SHAPES)
TASKS = {"classes": "Classes", "regression": "Numbers"}


@dataclass(frozen=True)
class Needs:
    """What a page can work with."""

    bundled: tuple[str, ...]  # The first is the page's default.
    tasks: tuple[Task, ...] = ("classes", "regression", "none")
    features: int = 1
    rows: int = 1
    typed: bool = False

    def unmet_by(self, data: Dataset | str) -> str:
        """Why the page cannot use this data set, if it cannot."""
        if isinstance(data, str):
            return data
        if data.task not in self.tasks:
            return (
                "It has no label to predict."
                if data.task == "none"
                else "Its label is a number, not a class."
            )
        if "none" not in self.tasks and len(data.classes) > MOST_CLASSES:
            return f"Its label has {len(data.classes):,} classes, and the limit is {MOST_CLASSES}."
        if len(data.features) < self.features:
            return f"It has {count(len(data.features), 'feature')}, and this page needs {self.features}."
        if len(data.points) < self.rows:
            return f"It has {count(len(data.points), 'complete row')}, and this page needs {self.rows}."
        return ""


def pick(frame: Frame, needs: Needs, *, default: str = "", n: int | None = None) -> tuple[str, Dataset]:
    """The data set's name in the link, and the data set. `n` resizes a seeded one."""
    tables = _tables()
    reasons = {name: needs.unmet_by(table) for name, table in tables.items()}
    options = {name: SOURCES[name].title for name in needs.bundled}
    options |= {name: name for name, reason in reasons.items() if not reason}
    options |= {TYPED: "Type your own points"} if needs.typed else {}
    own = uploads.held(uploads.TABLE)
    if UPLOAD in options or (not own and link.get("data") == UPLOAD):
        options[UPLOAD] = f"Yours: {own.name}" if own else "Your own table"
    if (asked := link.get("data")) and asked not in options:
        link.update(data=None)
    name = controls.select("Data", "data", options, default, help="The data set on show.")
    if reasons.get(UPLOAD):
        st.caption(f"This page cannot use {literal(own.name)}. {literal(reasons[UPLOAD])}")
    elif asked and asked != name:
        st.caption(_refusal(asked, needs, reasons))
    if name == UPLOAD and not own:
        _offer_upload(frame)
    data = _load(name, needs, tables, n)
    if reason := needs.unmet_by(data):
        raise InputError(reason)
    assert isinstance(data, Dataset)
    return name, data


def data_seed() -> int:
    return int(controls.within("gen", 1, 0, 2**32 - 1))


def about(name: str, data: Dataset) -> None:
    """For a page's More: the seed of generated data, and where the data comes from."""
    if name in SOURCES and SOURCES[name].n:
        controls.whole("Data seed", "gen", 1, 0, 2**32 - 1, help="Another seed generates other points.")
    st.caption(data.credit or f"{literal(data.name)}: {count(len(data.points), 'complete row')}.")


def _tables() -> dict[str, Dataset | str]:
    tables = {
        name: datasets.sample(path, path.stat().st_mtime_ns, None) for name, path in sample_files().items()
    }
    own = uploads.held(uploads.TABLE)
    return tables | ({UPLOAD: own.dataset} if own else {})


def _load(name: str, needs: Needs, tables: dict[str, Dataset | str], n: int | None) -> Dataset | str:
    if name in SOURCES:
        return datasets.bundled(name, data_seed(), n) if SOURCES[name].n else datasets.bundled(name)
    if name == TYPED:
        return _typed(labelled="none" not in needs.tasks)
    data = tables[name]
    if name != UPLOAD and "regression" in needs.tasks and "none" not in needs.tasks and (task := _task(data)):
        path = sample_files()[name]
        return datasets.sample(path, path.stat().st_mtime_ns, task)
    return data


def _task(data: Dataset | str) -> Task | None:
    """The visitor's choice, where the labels are numbers that could be either classes or amounts."""
    if isinstance(data, str) or not all(map(typed.is_number, data.classes)):
        return None
    task = controls.switch(
        "Labels are", "task", TASKS, data.task, help="Vote on classes, or average numbers."
    )
    return "classes" if task == "classes" else "regression"


def _typed(*, labelled: bool) -> Dataset:
    rows = editor("pts", ("x", "y", "label"), typed.EXAMPLE, hidden=() if labelled else ("label",))
    data, left_out = typed.to_dataset(rows, labelled=labelled)
    if labelled and (task := _task(data)):
        data, left_out = typed.to_dataset(rows, labelled=True, task=task)
    st.caption(
        f"Up to {typed.MOST_ROWS} rows, typed or pasted. They travel in the link."
        + when(left_out > 0, f" Left out, as unfinished: {count(left_out, 'row')}.")
    )
    return data


def _refusal(asked: str, needs: Needs, reasons: dict[str, str]) -> str:
    if asked in SOURCES:
        reason = needs.unmet_by(datasets.bundled(asked)) or "Its features are on one scale already."
        return f"{SOURCES[asked].title} does not suit this page. {reason}"
    if asked in reasons:
        return f"This page cannot use {literal(asked)}. {literal(reasons[asked])}"
    return (
        "This page takes no typed points."
        if asked == TYPED
        else "The link names a data set that is not here."
    )


def _offer_upload(frame: Frame) -> None:
    with frame.stage or st.container():
        uploads.ask_for("a table")
        uploads.uploader("Your table", uploads.TABLE, uploads.TABLE_KINDS)
    raise NothingToShow
