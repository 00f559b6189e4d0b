"""Small typed tables: their form in a link, such as `2_3_A~5_4_B`, and their numbers."""

import re
from dataclasses import replace
from typing import TypeAlias
from urllib.parse import quote, unquote

import numpy as np

from algos.checks import InputError, as_numbers
from algos.fast.arrays import Array, Floats, Ints
from data.sets.dataset import Dataset, Task
from data.tables.roles import fold, holds_classes

Cells: TypeAlias = list[list[str]]

MOST_ROWS = 50
MOST_CHARACTERS = 3000  # in the link, well within what web servers take
EXAMPLE = "2_3_A~5_4_A~9_6_B~4_7_A~8_1_B~7_2_B"
_NUMBER = re.compile(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
_ESCAPES = str.maketrans({"%": "%25", "_": "%5F", "~": "%7E"})


def encode(rows: Cells) -> str:
    return "~".join("_".join(cell.translate(_ESCAPES) for cell in row).rstrip("_") for row in rows)


def decode(text: str, width: int) -> Cells:
    """Rows of exactly `width` cells. Empty rows are dropped."""
    rows = ([" ".join(unquote(cell).split()) for cell in row.split("_")] for row in text.split("~"))
    return [row for row in ((row + [""] * width)[:width] for row in rows) if any(row)]


def spread(rows: Cells) -> Cells:
    """The rows, with any block that was pasted into a single cell laid out from that cell on."""
    text = "\n".join("\t".join(row) for row in rows)
    return [line.split("\t") for line in text.splitlines()]


def check_size(rows: Cells) -> None:
    if len(rows) > MOST_ROWS:
        raise InputError(
            f"A typed table may have {MOST_ROWS} rows, so that it fits in a link, but this one has "
            f"{len(rows):,}. Delete some, or upload the table on the page Your data."
        )
    if len(quote(encode(rows))) > MOST_CHARACTERS:
        raise InputError(
            "The typed table is too long for a link. Shorten its numbers and labels, or upload it."
        )


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def to_points(rows: Cells, width: int) -> tuple[Floats, Ints]:
    """The first `width` cells of the rows that have them all, shape (n, width), and which rows those are."""
    values = np.array([[_number(cell) for cell in row[:width]] for row in rows]).reshape(-1, width)
    finished = np.flatnonzero(~np.isnan(values).any(axis=1))
    return as_numbers(values[finished], "Typed numbers"), finished


def to_dataset(rows: Cells, *, labelled: bool, task: Task | None = None) -> tuple[Dataset, int]:
    """Points from rows of x, y and label, and how many are unfinished. Without y they lie on a line."""
    x_name, y_name, label_name = "x", "y", "label"
    if rows and all(cell and not is_number(cell) for cell in rows[0][:2]):  # A pasted header.
        (x_name, y_name, label_name), rows = rows[0], rows[1:]
    on_a_line = not any(y for _, y, _ in rows)
    cells = [[x if label or not labelled else "", "0" if on_a_line else y] for x, y, label in rows]
    points, finished = to_points(cells, 2)
    if not len(points):
        if labelled and any(x for x, _, _ in rows) and not any(label for _, _, label in rows):
            raise InputError("KNN learns from labels. Give at least one point a label, in the third column.")
        also = ", and a label" if labelled else ""
        raise InputError(f"Type at least one point: a number for x and for y{also}.")
    data = Dataset(
        "Typed points", points, (x_name, y_name), finished[:0], "none", finished, mixed_units=False
    )
    if labelled:
        target, task, classes = _target([rows[row][2] for row in finished], task)
        data = replace(data, target=target, task=task, classes=classes, target_name=label_name or "label")
    return data, len(rows) - len(points)


def _number(cell: str) -> float:
    """NaN for an empty cell. A comma is a decimal mark, unless it could also part thousands."""
    if re.fullmatch(r"[-+−]?[1-9]\d{0,2},\d{3}", cell):
        raise InputError(
            f"{cell} could be {cell.replace(',', '')} or {cell.replace(',', '.')}. Type one of those."
        )
    if cell and not is_number(cell):
        raise InputError(f"The typed table holds {cell!r} where a number belongs.")
    return float(cell.replace(",", ".").replace("−", "-") or "nan")


def _target(labels: list[str], task: Task | None) -> tuple[Array, Task, tuple[str, ...]]:
    keys: Array = np.array([fold(label) for label in labels])
    if all(map(is_number, labels)):
        keys = as_numbers([_number(label) for label in labels], "Typed labels")
        if task == "regression" or (task is None and not holds_classes(keys)):
            return keys, "regression", ()
    _, first, codes = np.unique(keys, return_index=True, return_inverse=True)
    return codes, "classes", tuple(labels[row] for row in first)
