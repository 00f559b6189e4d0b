"""The data set picker: bundled sets, the instructor's samples, typed points and the visitor's upload."""

from dataclasses import dataclass, replace

import streamlit as st

from algos import InputError
from algos.words import count
from data.sets import customers
from data.sets.dataset import Dataset, Task
from data.sets.registry import SOURCES, TYPED, UPLOAD, sample_files
from ui.frame import analysis, link
from ui.frame.page import Frame, NothingToShow
from ui.results import datasets
from ui.text import literal
from ui.widgets import controls, uploads
from ui.widgets.columns import choose_label
from ui.widgets.typed_points import typed_points

MOST_CLASSES = 500
SHAPES = ("blobs", "moons", "rings", "stretched", "uneven")
WITH_TARGET = ("iris", "iris2", "wine", "cancer", "dating", "diabetes", *SHAPES)


@dataclass(frozen=True)
class Needs:
    """What a page can work with."""

    bundled: tuple[str, ...]  # The first is the page's default.
    tasks: tuple[Task, ...] = ("classes", "regression", "none")
    features: int = 1
    rows: int = 1
    typed: bool = False

    def rows_of(self, data: Dataset) -> Dataset:
        """A page that predicts has no use for rows without a label."""
        return data if "none" in self.tasks else data.labelled

    def unmet_by(self, data: Dataset) -> str:
        """Why the page cannot use this data set, if it cannot."""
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
        if (n := len(self.rows_of(data).points)) < self.rows:
            return f"It has {count(n, 'row')} to learn from, and this page needs {self.rows}."
        return ""


def pick(frame: Frame, needs: Needs, *, default: str = "", n: int | None = None) -> tuple[str, Dataset]:
    """The data set's name in the link, and the data set. `n` resizes a seeded one."""
    name = _choose(needs, default)
    if name == UPLOAD and not analysis.own():
        _offer_upload(frame)
    data = _load(name, needs, n)
    if name == TYPED:  # Homework is small, and has no test rows to spare.
        needs = replace(needs, rows=min(needs.rows, 2))
    if reason := needs.unmet_by(data):
        raise InputError(reason)
    show_notes(data, needs)
    return name, needs.rows_of(data)


def show_notes(data: Dataset, needs: Needs) -> None:
    left_out = len(data.points) - len(needs.rows_of(data).points)
    unlabelled = f"Without a label, and so not learnt from or scored: {count(left_out, 'row')}."
    if notes := [*data.notes, *([unlabelled] if left_out else [])]:
        st.caption(literal(" ".join(notes)))


def data_seed() -> int:
    return int(controls.within("gen", 1, 0, 2**32 - 1))


def about(name: str, data: Dataset) -> None:
    """For a page's More: the seed of generated data, and where the data comes from."""
    if name in SOURCES and SOURCES[name].n:
        controls.whole("Data seed", "gen", 1, 0, 2**32 - 1, help="Another seed generates other points.")
    st.caption(data.credit or f"{literal(data.name)}: {count(len(data.points), 'row')}.")


def _choose(needs: Needs, default: str) -> str:
    asked, own = link.get("data"), analysis.own()
    options = {name: SOURCES[name].title for name in needs.bundled}
    options |= {customers.NAME: customers.TITLE} | {name: name for name in sample_files()}
    options |= {TYPED: "Type your own points"} if needs.typed else {}
    if own or asked == UPLOAD:
        options[UPLOAD] = f"Yours: {own.file.name}" if own else "Your own table"
    reasons = {name: reason for name in (UPLOAD, asked) if (reason := _unfit(name, needs))}
    options = {name: title for name, title in options.items() if name not in reasons}
    if asked and asked not in options:
        link.update(data=None)
    name = controls.chosen("data", options, default)
    if not link.get("data") and (link.get("x") or link.get("y")):
        link.add(data=name)  # The axes mean nothing on another page without their data set.
    arguments = controls.bound("data", name, analysis.switch_to, options)
    index = list(options).index(name)
    st.selectbox("Data", list(options), index, options.__getitem__, help="The data set on show.", **arguments)
    for reason in reasons.values():
        st.caption(literal(reason))
    if asked and asked != name and asked not in reasons:
        st.caption(_refusal(asked, needs))
    return name


def _unfit(name: str, needs: Needs) -> str:
    """Why a file is not on offer. A sample that can be read always is, as its label is chosen here."""
    try:
        file = analysis.of(name)
        data = file.data if file else None
        reason = needs.unmet_by(data) if data and name == UPLOAD else ""
    except InputError as error:
        reason = str(error)
    own = analysis.own()
    title = own.file.name if own and name == UPLOAD else name
    return f"This page cannot use {title}. {reason}" if reason else ""


def _load(name: str, needs: Needs, n: int | None) -> Dataset:
    if name == TYPED:
        return typed_points(needs.tasks)
    if file := analysis.of(name):
        if name != UPLOAD:
            choose_label(file)
        return file.data
    return datasets.bundled(name, data_seed(), n) if SOURCES[name].n else datasets.bundled(name)


def _refusal(asked: str, needs: Needs) -> str:
    if asked in SOURCES:
        reason = needs.unmet_by(datasets.bundled(asked)) or "Its features are on one scale already."
        return f"{SOURCES[asked].title} does not suit this page. {reason}"
    return (
        "This page takes no typed points."
        if asked == TYPED
        else "The link names a data set that is not here."
    )


def _offer_upload(frame: Frame) -> None:
    with frame.stage or st.container():
        uploads.ask_for("a table")
        uploads.table_uploader()
    raise NothingToShow
