"""What the visitor has chosen for her table: one record, which outlives any page and any widget.

Her choices are settings of the link, which name columns by their place. So they can be sent, and apply
again to the same file, without anything from inside it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import cast

import streamlit as st

from algos.neighbors.scaling import SCALINGS
from data.sets import customers
from data.sets.dataset import Dataset, Task
from data.sets.registry import UPLOAD, sample_files
from data.tables import Options, Table
from ui.frame import link
from ui.results import datasets
from ui.results.datasets import Reading
from ui.results.files import File

NO_LABEL = "none"
TASKS = {"classes": "Classes", "regression": "Numbers"}
MODELS = {"tuned": "Tuned for you", "textbook": "Set by hand"}
COLUMNS = ("label", "task", "cols", "x", "y")
MODEL = ("model", "aim", "scale", "k", "p", "metric", "weights", "clusters", "test", "seed")
CHOICES = (*Options.LINK_KEYS, *COLUMNS, *MODEL)


@dataclass(frozen=True)
class Analysis:
    """All but `reading` raise an InputError if the file cannot be read.

    Ask for `table` or `data` first: on Python 3.11, all visitors share a `cached_property`'s lock.
    """

    file: File
    choices: Mapping[str, str]

    @cached_property
    def reading(self) -> Reading:
        return Reading(self.file, Options.from_link(self.choices))

    @property
    def table(self) -> Table:
        return datasets.table(self.reading)

    @cached_property
    def label(self) -> str | None:
        """Her choice, or else the one that the reader proposes."""
        if self.choices.get("label") == NO_LABEL:
            return None
        return next(iter(self._columns_under("label")), self.table.label)

    @cached_property
    def features(self) -> list[str]:
        """Her choice, or else those proposed."""
        usable = set(self.table.usable) - {self.label}
        return [name for name in self._columns_under("cols") if name in usable] or self.proposed

    @property
    def model(self) -> str:
        """Her choice, or else the textbook's if she has set up a KNN for this table on any page."""
        choices = self.choices
        if choices.get("model") in MODELS:
            return choices["model"]
        is_set = choices.get("scale") in SCALINGS or choices.keys() & {"k", "p", "metric", "weights"}
        return "textbook" if is_set else "tuned"

    @property
    def data(self) -> Dataset:
        """Her features, and the proposed ones too, so that any page can offer them."""
        table, label, wanted = self.table, self.label, {*self.features, *self.proposed}
        features = tuple(name for name in table.types if name in wanted)
        task = self.choices.get("task") if label and table.types[label] == "number" else None
        return datasets.of_table(self.reading, features, label, cast(Task, task) if task in TASKS else None)

    @property
    def columns(self) -> tuple[int, ...]:
        """Where her features stand in `data`."""
        names, chosen = self.data.features, set(self.features)
        return tuple(column for column, name in enumerate(names) if name in chosen)

    @cached_property
    def proposed(self) -> list[str]:
        """A column that is no longer the label is a feature, if it is fit for that."""
        table = self.table
        fit = {*table.features, table.label} - {self.label}
        return [name for name in table.usable if name in fit]

    def _columns_under(self, key: str) -> list[str]:
        places = set(self.choices.get(key, "").split("_"))
        return [name for place, name in enumerate(self.table.types) if str(place) in places]


def own() -> Analysis | None:
    """That of her upload, whatever data set is on show."""
    return st.session_state.get("analysis")


def of(name: str) -> Analysis | None:
    """That of the data set with this name in a link, if it is a file: her upload, or a sample."""
    choices = _in_link() if link.get("data") == name else {}
    if name == customers.NAME:
        return Analysis(_customers(), choices)
    if path := sample_files().get(name):
        return Analysis(datasets.sample(path, path.stat().st_mtime_ns), choices)
    return own() if name == UPLOAD else None


def current() -> Analysis | None:
    return of(link.get("data"))


def follow_link() -> None:
    """Keep the record and the link in step. A link that names her file holds all her choices."""
    if (analysis := own()) and link.get("data") == UPLOAD:
        if link.get("file") != _mark(analysis.file):
            link.add(**{**analysis.choices, **_in_link()}, file=_mark(analysis.file))
        st.session_state["analysis"] = replace(analysis, choices=_in_link())


def switch_to(name: str) -> dict[str, str | None]:
    """The changes to the link that open a data set. Her table comes back as she left it."""
    if name == UPLOAD and (analysis := own()):
        return {"data": UPLOAD, "file": _mark(analysis.file), **dict.fromkeys(CHOICES), **analysis.choices}
    return {"data": name}


def begun_on(file: File) -> Analysis:
    """A new file starts afresh, unless the link was made for it."""
    is_awaited = link.get("data") == UPLOAD and link.get("file") in ("", _mark(file))
    return Analysis(file, _in_link() if is_awaited else {})


def keep(analysis: Analysis | None) -> None:
    """Make this her table, and open it; or forget her table."""
    st.session_state["analysis"] = analysis
    if analysis:
        link.update(**switch_to(UPLOAD))
    elif link.get("data") == UPLOAD:
        link.update(**dict.fromkeys(("data", "tab", *CHOICES)))


def undo_choices() -> None:
    if analysis := own():
        st.session_state["analysis"] = Analysis(analysis.file, {})


def correction(options: Options) -> dict[str, str | None]:
    """The changes to the link that read the table on show with these options."""
    before = Options.from_link(_in_link())
    has_other_columns = (options.sheet, options.separator) != (before.sheet, before.separator)
    outdated = (*Options.LINK_KEYS, *COLUMNS) if has_other_columns else Options.LINK_KEYS
    return {**dict.fromkeys(outdated), **options.to_link()}


@cache
def _customers() -> File:
    return File.of(customers.FILE_NAME, customers.content())


def _in_link() -> dict[str, str]:
    return {key: link.get(key) for key in CHOICES if link.get(key)}


def _mark(file: File) -> str:
    """Enough of its digest to know a file again."""
    return file.digest[:8]
