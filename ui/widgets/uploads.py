"""A visitor's own files. They stay in the session, under keys that no widget owns, so they outlive a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import streamlit as st

from algos import InputError
from data.limits import LIMITS
from data.sets.dataset import Dataset, Task
from data.sets.registry import UPLOAD
from data.tables.selection import to_dataset
from ui.frame import link
from ui.results import datasets
from ui.results.cache import File
from ui.text import literal, when

TABLE, NEW_ROWS = "table", "new rows"
TABLE_KINDS = "CSV, TSV, text with columns, or an Excel workbook."


class Columns(NamedTuple):
    features: tuple[str, ...]
    label: str | None
    task: Task | None = None


@dataclass(frozen=True)
class OwnTable:
    """An uploaded table, with the visitor's corrections to how it is read."""

    reading: datasets.Reading
    chosen: Columns | None = None
    sheets: Sequence[str] = ()  # Remembered, to leave a sheet that cannot be read.

    @property
    def name(self) -> str:
        return self.reading.file.name

    @property
    def columns(self) -> Columns:
        """The visitor's choice for as long as the table has those columns, and else the proposal."""
        table, chosen = datasets.table(self.reading), self.chosen
        if chosen and set(chosen.features) <= set(table.numeric) and chosen.label in (None, *table.frame):
            return chosen
        return Columns(tuple(table.features), table.label)

    @cached_property
    def dataset(self) -> Dataset | str:
        """The data set, or why there is none."""
        try:
            return to_dataset(datasets.table(self.reading), *self.columns)
        except InputError as error:
            return str(error)


def held(kind: str) -> Any:
    return st.session_state.get(f"own {kind}")


def hold(kind: str, upload: File | OwnTable | None) -> None:
    st.session_state[f"own {kind}"] = upload


def uploader(label: str, kind: str, help: str, *, setting: str = "") -> Any:
    """The file of this kind that the visitor gave last. The link's `setting` comes and goes with it."""
    key = f"upload {kind}"

    def keep(file: File | None) -> None:
        hold(kind, OwnTable(datasets.Reading(file)) if file and kind == TABLE else file)
        if kind == TABLE:
            hold(NEW_ROWS, None)
        if setting and (file or link.get(setting) == UPLOAD):
            link.update(**{setting: UPLOAD if file else None})

    def on_change() -> None:
        given = st.session_state[key]
        keep(File.of(given.name, given.getvalue()) if given else None)

    in_widget = st.file_uploader(label, key=key, on_change=on_change, help=f"{help} {LIMITS}")
    if held(kind) and not in_widget:
        st.caption(f"In use: {literal(held(kind).name)}")
        st.button("Forget it", key=f"forget {kind}", on_click=keep, args=(None,))
    return held(kind)


def ask_for(what: str, meanwhile: str = "") -> None:
    instead = when(meanwhile, f" Until then the page shows {meanwhile}.")
    st.info(
        f"This view needs {what} of your own, and uploads do not travel in links. Please upload it.{instead}"
    )
