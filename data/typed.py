"""Small typed tables: their form in a link, such as `2_3_A~5_4_B`, and their numbers."""

import csv
import io
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias
from urllib.parse import unquote

import numpy as np

from algos.checks import Floats, InputError
from data import selection
from data.dataset import Dataset, Task
from data.tables import Table, read_table

Cells: TypeAlias = list[list[str]]

MOST_ROWS = 50
MOST_CHARACTERS = 24
EXAMPLE = "2_3_A~5_4_A~9_6_B~4_7_A~8_1_B~7_2_B"
NAME = "the typed table"
_ESCAPES = str.maketrans({"%": "%25", "_": "%5F", "~": "%7E"})


def encode(rows: Cells) -> str:
    return "~".join("_".join(cell.translate(_ESCAPES) for cell in row).rstrip("_") for row in rows)


def decode(text: str, width: int) -> Cells:
    """Rows of exactly `width` cells. Empty rows are dropped."""
    rows = ([" ".join(unquote(cell).split()) for cell in row.split("_")] for row in text.split("~"))
    return [row for row in ((row + [""] * width)[:width] for row in rows) if any(row)]


def check_size(rows: Cells) -> None:
    if len(rows) > MOST_ROWS:
        raise InputError(
            f"A typed table may have {MOST_ROWS} rows, so that it fits in a link, but this one has "
            f"{len(rows):,}. Delete some, or upload the table on the page Your data."
        )


def is_number(text: str) -> bool:
    try:
        float(text.replace(",", "."))
    except ValueError:
        return False
    return True


def to_dataset(rows: Cells, *, labelled: bool, task: Task | None = None) -> tuple[Dataset, int]:
    """Points from rows of x, y and label, and how many rows are unfinished. Without y they lie on a line."""
    names = ["x", "y", "label"]
    if rows and all(cell and not is_number(cell) for cell in rows[0][:2]):  # A pasted header.
        names, rows = [cell or name for cell, name in zip(rows[0], names, strict=True)], rows[1:]
    if not any(y for _, y, _ in rows):
        rows = [[x, "0", label] for x, _, label in rows]
    if not any(is_number(x) and is_number(y) and (label or not labelled) for x, y, label in rows):
        raise InputError(f"Type at least one point: a number for x and for y{', and a label' * labelled}.")
    table = _read(names, rows, 2)
    x, y, *label = table.frame.columns
    data = selection.to_dataset(table, [x, y], label[0] if labelled else None, task)
    return replace(data, name="Typed points", mixed_units=False), len(rows) - len(data.points)


def to_points(rows: Cells, width: int) -> Floats:
    """The rows that have a number in each of their `width` cells, shape (n, width)."""
    complete = [row for row in rows if all(row)]
    if not complete:
        return np.empty((0, width))
    table = _read([f"x{n}" for n in range(width)], complete, width)
    return selection.match_features(table, list(table.frame))[0]


def _read(names: Sequence[str], rows: Cells, n_numbers: int) -> Table:
    """As a file is read, so that numbers and labels mean the same here. The first cells must be numbers."""
    for place, row in enumerate(rows, 1):
        for cell in row[:n_numbers]:
            if cell and not is_number(cell):
                raise InputError(f"Row {place} of {NAME} holds {cell!r} where a number belongs.")
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows([names, *rows])
    decimal = None if any("," in cell for row in rows for cell in row[:n_numbers]) else "."
    return read_table(text.getvalue().encode("utf-8-sig"), NAME, header=1, decimal=decimal)
