"""Measures a sheet's XML before it is loaded, and finds what Calamine keeps back: percentages and formulas.

A parser that calls Python for each tag would take several times as long as loading the sheet.
"""

from collections.abc import Iterator
from typing import IO, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from algos.fast.arrays import Array, Ints
from data.limits import MB, check_unpacked
from data.tables.grid import as_mask, matches
from data.tables.sheets import Outline, no_cells

MOST_COLUMNS = 16_384  # as in Excel
ROW, CELL, VALUE, INLINE, FORMULA, STRING, END = range(1, 8)
NAMES = {"row": ROW, "c": CELL, "v": VALUE, "is": INLINE, "f": FORMULA, "si": STRING}


class Tags(NamedTuple):
    texts: pa.Array  # each without its "<", and with the text that follows it
    names: Ints
    owners: Ints  # which of the tags opens each tag's cell
    places: Ints  # (n, 2): for those that open a cell, its row and column from 0

    def owning(self, chosen: Array) -> Array:
        """Which tags open a cell that has one of the `chosen` tags."""
        return np.bincount(self.owners[chosen], minlength=len(self.owners)) > 0


def survey(file: IO[bytes], string_sizes: Ints, percent_styles: list[int], *, is_hidden: bool) -> Outline:
    last, n_held, size = np.zeros(2, np.int64), 0, 0
    numbers, percentages, uncomputed = np.zeros(MOST_COLUMNS, np.int64), [no_cells()], [no_cells()]
    for tags in _cells(file):
        held = tags.places[tags.owning(np.isin(tags.names, [VALUE, INLINE, FORMULA]))]  # empty values too
        last, n_held = np.maximum(last, held.max(axis=0, initial=0)), n_held + len(held)
        has_value = (tags.names == INLINE) | ((tags.names == VALUE) & ~as_mask(pc.ends_with(tags.texts, ">")))
        values, cells = tags.texts.filter(has_value), tags.texts.take(tags.owners[has_value])
        is_number = ~matches(cells, _attribute("t", "[^n]"))
        size += _shared_size(values.filter(~is_number), cells.filter(~is_number), string_sizes)
        check_unpacked(size)  # Calamine copies a shared text for each cell that shows it.
        stored = tags.places[tags.owners[has_value][is_number]]
        numbers += np.bincount(stored[:, 1].clip(0, MOST_COLUMNS - 1), minlength=MOST_COLUMNS)
        percentages.append(stored[_has_style(cells.filter(is_number), percent_styles)])
        uncomputed.append(_uncomputed(tags, has_value))
    height, width = (last + 1).tolist()
    return Outline(
        is_hidden, height, width, n_held, numbers.max(), np.vstack(percentages), np.vstack(uncomputed)
    )


def string_sizes(file: IO[bytes]) -> Ints:
    """The bytes of each shared text."""
    sizes = [np.zeros(1, np.int64)]
    for texts, names in _runs(file):
        lengths = pc.binary_length(texts).to_numpy() - pc.find_substring(texts, ">").to_numpy() - 1
        first, *others = np.bincount(np.cumsum(names == STRING), lengths).astype(np.int64)
        sizes[-1][-1] += first  # the end of a text that began in the run before
        if others:
            sizes.append(np.array(others))
    return np.concatenate(sizes)[1:]


def _runs(file: IO[bytes]) -> Iterator[tuple[pa.Array, Ints]]:
    """Runs of tags, and their names as far as those matter."""
    rest = b""
    while chunk := file.read(max(MB, len(rest))):
        xml = pc.replace_substring_regex(pa.array([rest + chunk], pa.binary()), r"(</?)[\w.-]+:", r"\1")
        texts = pc.split_pattern(xml, "<").flatten()
        rest = b"<" + texts[-1].as_py()  # The end of a chunk may cut a tag in two.
        starts = pc.binary_slice(texts[:-1], 0, 4).dictionary_encode()
        found = [matches(starts.dictionary, rf"^{name}[\s/>]") for name in NAMES]
        names = np.select([*found, matches(starts.dictionary, "^/she")], [*NAMES.values(), END])
        if len(texts) > 1:
            yield texts[:-1], names[starts.indices.to_numpy()]


def _cells(file: IO[bytes]) -> Iterator[Tags]:
    """Each run begins with the cell that was open at the end of the run before."""
    opening, row, column = b"c>", 0, 0
    for run, run_names in _runs(file):
        texts = pa.concat_arrays([pa.array([opening]), run.filter(run_names > 0)])
        names = np.append(CELL, run_names[run_names > 0])
        is_row, is_cell = names == ROW, names == CELL
        rows, columns = np.full(len(names), -1), np.full(len(names), -1)
        rows[is_row] = _number_in(texts.filter(is_row), _attribute("r", r"0*(?P<n>\d{1,10})"))
        row_of_cell, columns[is_cell] = _addresses(texts.filter(is_cell))
        rows[0], columns[0], columns[is_row] = row, column, 0
        rows, columns = _count_on(rows, is_row), _count_on(columns, is_cell)
        owners = np.maximum.accumulate(np.arange(len(names)) * is_cell)
        opening, row, column = texts[owners[-1]].as_py(), rows[-1], columns[-1]
        rows[is_cell] = np.where(row_of_cell > 0, row_of_cell, rows[is_cell])
        yield Tags(texts, names, owners, np.column_stack([rows, columns]) - 1)


def _addresses(cells: pa.Array) -> tuple[Ints, Ints]:
    """The row and the column that each cell names, from 1; -1 where it names none."""
    found = pc.extract_regex(cells, r'^c r="(?P<letters>[A-Z]{1,3})(?P<row>\d{1,7})"')  # usual, and quick
    if found.null_count:
        found = pc.extract_regex(cells, _attribute("r", r"(?P<letters>[A-Za-z]{0,6})0*(?P<row>\d{1,10})"))
    letters, rows = found.flatten()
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
    found = matches(cells, _attribute("s", f"(?:{'|'.join(map(str, styles))})[\"']"))
    return found | ~matches(cells, _attribute("s", "")) if 0 in styles else found


def _uncomputed(tags: Tags, has_value: Array) -> Ints:
    """The cells that have a formula and no value. One that came out as empty text says so by its type."""
    is_formula = tags.names == FORMULA
    is_formula[-1] = False  # Its value may follow in the next run.
    is_bare = tags.owning(is_formula) & ~tags.owning(has_value)
    return tags.places[is_bare][~matches(tags.texts.filter(is_bare), _attribute("t", "str"))]


def _attribute(name: str, value: str) -> str:
    return rf"""\s{name}\s*=\s*["']{value}"""


def _number_in(tags: pa.Array, pattern: str) -> Ints:
    return _as_ints(pc.extract_regex(tags, pattern).flatten()[0])


def _as_ints(texts: pa.Array) -> Ints:
    return texts.fill_null(b"-1").cast(pa.int64()).to_numpy()
