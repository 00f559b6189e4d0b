"""The controls that correct how a table is read. Each opens on what the reader found."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

import streamlit as st

from data.tables import ColumnType, Options, Table
from data.tables.formats import list_sheets
from data.tables.options import ENCODINGS, SEPARATORS
from ui.frame import binding, link
from ui.frame.analysis import Analysis, correction
from ui.frame.page import contained
from ui.results import datasets
from ui.results.datasets import Reading
from ui.views.your_data.own_table import show_guesses
from ui.widgets import controls, uploads

Edit: TypeAlias = Callable[[Options], Options]

MARKS = {".": "Point: 1.5", ",": "Comma: 1,5"}
NA = {True: "A gap", False: "A value, such as North America"}
DATES = {True: "Day first: 31/12", False: "Month first: 12/31"}
TYPES = {"number": "Number", "category": "Category", "date": "Date", "text": "Free text", "id": "ID"}
SEPARATOR_NAMES = {mark: name.capitalize() for mark, name in SEPARATORS.items()}


def correct_reading(analysis: Analysis, table: Table | None) -> None:
    """`table` is None if the file could not be read, which these controls may mend."""

    def apply(edit: Edit) -> None:
        link.update(**correction(edit(Options.from_link({key: link.get(key) for key in Options.LINK_KEYS}))))

    _Form("", analysis.reading, table, apply).show()


def second_table(analysis: Analysis, kind: str, label: str, help: str) -> Reading | None:
    """An uploader for a file that is read as the first was, with corrections of its own. None until it is."""
    uploads.uploader(label, kind, help, lambda file: datasets.table(Reading(file, like=analysis.reading)))
    if not (reading := second_reading(analysis, kind)):
        return None

    def apply(edit: Edit) -> None:
        _kept()[reading.file.digest] = edit(_kept().get(reading.file.digest, Options()))

    table = None
    with st.container(), contained():
        table = datasets.table(reading)
        show_guesses(table)
    _Form(f"{kind} ", reading, table, apply).show()
    return reading if table else None


def second_reading(analysis: Analysis, kind: str) -> Reading | None:
    """The second file with its corrections, if there is one. This draws nothing."""
    file = uploads.held(kind)
    return Reading(file, _kept().get(file.digest, Options()), analysis.reading) if file else None


def _kept() -> dict[str, Options]:
    """The corrections of second files, by their digests."""
    return st.session_state.setdefault("second corrections", {})


@dataclass(frozen=True)
class _Form:
    prefix: str  # of its widgets' keys
    reading: Reading
    table: Table | None
    apply: Callable[[Edit], None]

    @property
    def found(self) -> Options:
        return self.table.options if self.table else self.reading.options

    def show(self) -> None:
        sheets = self.table.sheets if self.table else list_sheets(self.reading.file.content)
        if len(sheets) > 1:
            self._select("Sheet", "sheet", "sheet", dict(enumerate(sheets)), header=None, types=())
        # A question that only she can answer stands in the open, and stays there once it is answered.
        asks_order = bool(self.table and self.table.open_dates) or self.reading.options.day_first is not None
        if asks_order:
            self._select("Order of dates", "dates", "day_first", DATES)
        with st.expander("Correct how it is read", self.table is None):
            with controls.row():
                self._header()
                self._select("Decimal mark", "dec", "decimal", MARKS)
            if self.table:
                self._column_type(self.table)
            if self.found.na_is_gap is not None:
                self._select("NA among text is", "na", "na_is_gap", NA)
            if self.found.day_first is not None and not asks_order:
                self._select("Order of dates", "dates", "day_first", DATES)
            if not sheets:
                self._select("Encoding", "enc", "encoding", self._encodings())
                self._select("Separator", "sep", "separator", SEPARATOR_NAMES, header=None, types=())

    def _set(self, option: str, outdated: Mapping, value: object) -> None:
        self.apply(lambda options: replace(options, **{option: value, **outdated}))

    def _select(self, label: str, key: str, option: str, names: Mapping, **outdated: object) -> None:
        value, values = getattr(self.found, option), list(names)
        arguments = binding.bind(self.prefix + key, value, partial(self._set, option, outdated), dict(names))
        place = values.index(value) if value in values else None
        st.selectbox(label, values, place, names.__getitem__, placeholder="Not set", **arguments)

    def _header(self) -> None:
        hint = "The row with the column names, counting only rows that are not empty. 0 means none."
        arguments = binding.bind(self.prefix + "header", self.found.header, partial(self._set, "header", {}))
        st.number_input("Header row", 0, 999_999, self.found.header, help=hint, **arguments)

    def _encodings(self) -> dict[str, str]:
        names = {encoding: f"{script} ({encoding})" for encoding, script in ENCODINGS.items()}
        found = self.found.encoding
        return names if not found or found in names else {found: found, **names}

    def _column_type(self, table: Table) -> None:
        names = list(table.types)
        key = f"{self.prefix}column of {hash(tuple(names))}"  # Other columns call for a new widget.
        with controls.row():
            column = st.selectbox("Column", range(len(names)), format_func=names.__getitem__, key=key)

            def retype(new: ColumnType) -> None:
                self.apply(lambda options: options.with_type(column, new))

            found = table.types[names[column]]
            arguments = binding.bind(self.prefix + "types", found, retype, column)
            st.selectbox("Its type", TYPES, list(TYPES).index(found), TYPES.__getitem__, **arguments)
