"""Which cells of a typed table are its header, its names, its features and its labels."""

import re
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from algos.checks import InputError
from algos.fast.arrays import Array, Ints
from data.sets.dataset import Task
from data.sets.lines import Cells, is_number
from data.tables.column import holds_classes
from data.tables.numbers import read_number

NAME_HEADINGS = ("name", "id", "point", "#", "no.", "row")
_SHORT_NAME = re.compile(r"[^\W\d]+\d+|[^\W\d]")  # A1, P3, B
_WORD = re.compile(r"[^\W\d]|#|.*[^\W\d]{2}")  # x1 and 1st, but not 1/2 or 2O
_NEARLY_A_NUMBER = re.compile(r"[-+−]?\.?\d[\d.,/OoIl]*([eE][-+]?\d+)?")


class Parts(NamedTuple):
    """What a table has besides features."""

    header: bool
    names: bool
    labels: bool


class Layout(NamedTuple):
    """The first column holds the names and the last the labels, even where those are all empty."""

    headings: list[str]
    cells: Array  # (n, d + 2) texts

    @property
    def features(self) -> list[int]:
        """The columns between those two that hold anything."""
        return [column for column in range(1, len(self.headings) - 1) if any(self.cells[:, column])]

    @property
    def finished(self) -> Ints:
        """The rows that have every feature."""
        return np.flatnonzero((self.cells[:, self.features] != "").all(axis=1))


def guess_parts(rows: Cells, tasks: Collection[Task]) -> Parts:
    """A last column of numbers is the label only beside two others, and if it suits one of the `tasks`."""
    header = _has_header(rows)
    body = rows[header:]
    full = [row for row in body if len(row) == width_of(body)]
    if width_of(body) < 2:
        return Parts(header, False, False)
    may_be_ids = width_of(rows) > 3 or not tasks  # Else three cells are x, y and a label.
    names = _has_names(full) or (header and may_be_ids and rows[0][0].lower() in NAME_HEADINGS)
    last, others = [row[-1] for row in full], width_of(body) - names - 1
    labels = (others > 1 and task_of(last) in tasks) if holds_numbers(last) else others > 0
    return Parts(header, names, labels)


def width_of(rows: Cells) -> int:
    return max(map(len, rows), default=0)


def meant_as_number(cell: str) -> bool:
    """True of slips such as 2O and 1/2 too."""
    return is_number(cell) or bool(_NEARLY_A_NUMBER.fullmatch(cell))


def holds_numbers(cells: list[str]) -> bool:
    return 2 * sum(map(meant_as_number, cells)) >= len(cells)


def task_of(labels: list[str]) -> Task:
    """What those labels that are numbers suggest."""
    try:
        numbers = np.array([read_number(label) for label in labels if is_number(label)], float)
    except InputError:  # Such as 1,234, which is refused once the labels are read.
        return "regression"
    return "classes" if holds_classes(numbers) else "regression"


def _has_header(rows: Cells) -> bool:
    """A first row of words that do not come again in their columns. A few rows of words are all points."""
    if not rows or not all(map(_WORD.match, rows[0])):
        return False
    if any(cell == heading for row in rows[1:] for cell, heading in zip(row, rows[0], strict=False)):
        return False
    return len(rows) not in (2, 3) or any(is_number(cell) for row in rows[1:] for cell in row)


def _has_names(rows: Cells) -> bool:
    """A first column of words that all differ. In a few rows they could be categories."""
    if not all(row[0][:1].isalpha() for row in rows) or len({row[0] for row in rows}) < len(rows):
        return False
    return len(rows) > 4 or all(is_number(row[1]) or _SHORT_NAME.fullmatch(row[0]) for row in rows)


def lay_out(rows: Cells, parts: Parts) -> Layout:
    body = rows[parts.header :]
    n_features = max(width_of(body) - parts.names - parts.labels, 0)

    def filled(row: list[str], *, is_header: bool = False) -> list[str]:
        skips_name = len(row) < width_of(body) and (is_header or is_number(row[0]))
        cells = row if parts.names and not skips_name else ["", *row]
        return (cells + [""] * (n_features + 2))[: n_features + 2]

    axes = list("xyz")[:n_features] if n_features <= 3 else [f"x{n + 1}" for n in range(n_features)]
    headings = ["name", *axes, "label"]
    if parts.header and rows:
        headings = [
            own or usual for own, usual in zip(filled(rows[0], is_header=True), headings, strict=True)
        ]
    return Layout(headings, np.array([filled(row) for row in body], object).reshape(-1, len(headings)))
