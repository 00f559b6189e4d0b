"""Rows of a data set that the visitor names, such as the members of given clusters."""

from collections import Counter

import numpy as np

from algos.checks import InputError
from data.sets.dataset import Dataset
from data.sets.lines import Cells


def rows_named(groups: Cells, data: Dataset) -> list[list[int]]:
    """Each cell is a row's name or its number, from 1. No row may come twice."""
    rows = [[_row_named(cell, data) for cell in group] for group in groups]
    for row, times in Counter(row for group in rows for row in group).items():
        if times > 1:
            raise InputError(f"The start names {data.name_of(row)} twice. Give each point once at most.")
    return rows


def _row_named(cell: str, data: Dataset) -> int:
    name = cell.strip("{} ")  # Books write clusters as sets.
    if name and name in data.row_names:
        return int(np.argmax(data.row_names == name))
    number = name.lower().removeprefix("row").strip()
    if number.isdecimal() and len(number) < 10 and int(number) - 1 in data.rows:
        return int(np.argmax(data.rows == int(number) - 1))
    raise InputError(
        f"The start names {name!r}, but no point has that name or row number. "
        f"The points run from {data.name_of(0)} to {data.name_of(len(data.rows) - 1)}."
    )
