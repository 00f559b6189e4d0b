"""Measures a sheet's XML before it is loaded, and finds what Calamine keeps back: percentages and formulas.

A parser that calls Python for each tag would take several times as long as loading the sheet.
"""

from collections.abc import Iterator
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from algos.fast.arrays import Array, Ints
from data.limits import MB, check_unpacked
from data.tables.grid import matches
from data.tables.sheets import Outline, no_cells

PREFIX = r"^(?:[\w.-]+:)?"
VALUE = r"(?s:v(?:\s[^>]*)?>.|is[\s>])"
NEEDED = PREFIX + r"(?:c|row|v|is|f)[\s/>]|^/\S*sheetData"
MOST_COLUMNS = 16_384  # as in Excel


def survey(file: IO[bytes], string_sizes: Ints, percent_styles: list[int], *, is_hidden: bool) -> Outline:
    last, n_held, size = np.zeros(2, np.int64), 0, 0
    numbers, percentages, uncomputed = np.zeros(MOST_COLUMNS, np.int64), [no_cells()], [no_cells()]
    for tags, places, owners in _cells(file):
        held = np.unique(
            owners[matches(tags, PREFIX + r"(?:v|is|f)[\s/>]")]
        )  # Even an empty value takes up room.
        last, n_held = np.maximum(last, places[held].max(axis=0, initial=0)), n_held + len(held)
        values = np.flatnonzero(matches(tags, PREFIX + VALUE))
        cells = tags.take(owners[values])
        is_number = ~matches(cells, _attribute("t", "[^n]"))
        size += _shared_size(tags.take(values[~is_number]), cells.filter(~is_number), string_sizes)
        check_unpacked(size)  # Calamine copies a shared text for each cell that shows it.
        stored = places[values[is_number]]
        numbers += np.bincount(stored[:, 1].clip(0, MOST_COLUMNS - 1), minlength=MOST_COLUMNS)
        percentages.append(stored[_has_style(cells.filter(is_number), percent_styles)])
        uncomputed.append(places[_uncomputed(tags, owners, owners[values])])
    height, width = (last + 1).tolist()
    return Outline(
        is_hidden, height, width, n_held, numbers.max(), np.vstack(percentages), np.vstack(uncomputed)
    )


def string_sizes(file: IO[bytes]) -> Ints:
    """The bytes of each shared text."""
    sizes = [np.zeros(1, np.int64)]
    for tags in _tags(file):
        lengths = pc.binary_length(tags).to_numpy() - pc.find_substring(tags, ">").to_numpy() - 1
        first, *others = np.bincount(np.cumsum(matches(tags, PREFIX + r"si[\s/>]")), lengths).astype(np.int64)
        sizes[-1][-1] += first  # the end of a text that began in the chunk before
        if others:
            sizes.append(np.array(others))
    return np.concatenate(sizes)[1:]


def _tags(file: IO[bytes]) -> Iterator[pa.Array]:
    """Runs of tags, each without its "<" and with the text that follows it."""
    rest = b""
    while chunk := file.read(max(MB, len(rest))):
        tags = pc.split_pattern(pa.array([rest + chunk], pa.binary()), "<").flatten()
        rest = tags[-1].as_py()  # The end of a chunk may cut a tag in two.
        if len(tags) > 1:
            yield tags[:-1]


def _cells(file: IO[bytes]) -> Iterator[tuple[pa.Array, Ints, Ints]]:
    """Runs of tags, with the row and column of each tag's cell, and which of the tags opens that cell."""
    # Each run begins with the cell that was open at the end of the run before.
    opening, row, column = b"c>", -1, -1
    for run in _tags(file):
        tags = pa.concat_arrays([pa.array([opening]), run.filter(matches(run, NEEDED))])
        is_row, is_cell = matches(tags, PREFIX + "row"), matches(tags, PREFIX + r"c[\s/>]")
        rows, columns = np.full(len(tags), -1), np.full(len(tags), -1)
        rows[is_row] = _number_in(tags.filter(is_row), _attribute("r", r"0*(?P<n>\d{1,10})"))
        row_of_cell, columns[is_cell] = _addresses(tags.filter(is_cell))
        rows[0], columns[0], columns[is_row] = row + 1, column + 1, 0
        rows, columns = _count_on(rows, is_row), _count_on(columns, is_cell)
        opening, row, column = tags[np.flatnonzero(is_cell)[-1]].as_py(), rows[-1] - 1, columns[-1] - 1
        rows[is_cell] = np.where(row_of_cell > 0, row_of_cell, rows[is_cell])
        owners = np.maximum.accumulate(np.arange(len(tags)) * is_cell)
        yield tags, np.column_stack([rows, columns])[owners] - 1, owners


def _addresses(cells: pa.Array) -> tuple[Ints, Ints]:
    """The row and the column that each cell names, from 1; -1 where it names none."""
    letters, rows = pc.extract_regex(
        cells, _attribute("r", r"(?P<letters>[A-Za-z]{0,6})0*(?P<row>\d{1,10})")
    ).flatten()
    encoded = letters.fill_null(b"").dictionary_encode()
    columns = np.array([_column_number(name) or -1 for name in encoded.dictionary.to_pylist()])
    return _as_ints(rows), columns[encoded.indices.to_numpy()]


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26, AA is 27."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _count_on(given: Ints, is_step: Array) -> Ints:
    """Where no number is given, rows and cells count on from the last that has one."""
    steps, last_given = np.cumsum(is_step), np.maximum.accumulate(np.arange(len(given)) * (given >= 0))
    return given[last_given] + steps - steps[last_given]


def _shared_size(values: pa.Array, cells: pa.Array, string_sizes: Ints) -> int:
    if not len(string_sizes):
        return 0
    shown = _number_in(values.filter(matches(cells, _attribute("t", "s[\"']"))), r">\s*\+?0*(?P<n>\d{1,9})")
    return int(string_sizes.take(shown, mode="clip").sum())


def _has_style(cells: pa.Array, styles: list[int]) -> Array:
    if not styles:
        return np.zeros(len(cells), bool)
    return np.isin(_number_in(cells, _attribute("s", r"(?P<n>\d{1,9})")).clip(0), styles)


def _uncomputed(tags: pa.Array, owners: Ints, filled: Ints) -> Ints:
    """The cells that have a formula and no value. One that came out as empty text says so by its type."""
    is_formula = matches(tags, PREFIX + r"f[\s/>]")
    is_formula[-1] = False  # Its value may follow in the next run.
    cells = np.setdiff1d(owners[is_formula], filled)
    return cells[~matches(tags.take(cells), _attribute("t", "str"))]


def _attribute(name: str, value: str) -> str:
    return rf"""\s{name}\s*=\s*["']{value}"""


def _number_in(tags: pa.Array, pattern: str) -> Ints:
    return _as_ints(pc.extract_regex(tags, pattern).flatten()[0])


def _as_ints(texts: pa.Array) -> Ints:
    return texts.fill_null(b"-1").cast(pa.int64()).to_numpy()
