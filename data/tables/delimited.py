"""Cuts text into cells: CSV, TSV, or columns set apart by spaces."""

import csv
import io
import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from algos.checks import InputError
from algos.fast.arrays import Ints
from data.limits import MAX_FILE_MB, MAX_ROWS, MB, check_cell, check_extent, check_shape
from data.tables.grid import TEXT, Grid, matches
from data.tables.options import SEPARATORS, Options
from data.tables.separators import (
    close_up_quotes,
    cut_line,
    find_separator,
    find_width,
    narrow_commas,
    spaces_to_tabs,
)

# Lines that wrap a table: Excel's hint at the separator, and the code fence of a chat or README.
WRAPPING = re.compile(rb'\A(?:"?sep=."?|```\w*)[ \t;,]*$|^```\s*\Z', re.MULTILINE)


def read_delimited(text: bytes, options: Options) -> Grid:
    """`text` is UTF-8 with plain line ends."""
    csv.field_size_limit(MAX_FILE_MB * MB)  # `check_cell` sets the limit, in words of our own.
    is_open_ended = not text.endswith(b"\n")
    if b"```" in text or b"sep=" in text[:5]:
        text = WRAPPING.sub(b"", text)
    if not text or text.isspace():
        raise InputError("The file is empty but for white space. Save it again, or choose another.")
    if is_open_ended or text.endswith(b"\n\n"):
        text = text.rstrip(b"\n") + b"\n"
    _check_lines(text)
    text = narrow_commas(text)
    separator = options.separator or find_separator(text)
    notes = [f"separated by {SEPARATORS[separator]}"]
    texts, lengths = (
        _split(spaces_to_tabs(text), "\t", notes) if separator == " " else _split(text, separator, notes)
    )
    _check_cells(texts, len(lengths))
    options = replace(options, separator=separator)
    return Grid(texts, len(texts) // len(lengths), options, tuple(notes), lengths, is_open_ended)


def _check_lines(text: bytes) -> None:
    """Refuse too many rows before they are cut up. All count but empty ones and a header."""
    n_lines = text.count(b"\n")
    check_extent(n_lines, 1)
    if n_lines > MAX_ROWS:
        lines = pc.split_pattern(pa.array([text], TEXT), "\n").flatten()
        ends_in_quotes = np.cumsum(pc.count_substring(lines, '"').to_numpy()) % 2 == 1
        n_rows = int(np.sum(matches(lines, r"[^\s,;|]") & ~ends_in_quotes))
        starts_with_data = re.fullmatch(r"[-\d\s.,;]+", lines[0].as_py()) is not None
        check_shape(n_rows if starts_with_data else n_rows - 1, 1)


def _check_cells(texts: pa.Array, height: int) -> None:
    sizes = pc.binary_length(texts)
    longest = pc.index(sizes, pc.max(sizes)).as_py()
    check_cell(len(texts[longest].as_py()), row=longest % height + 1)


def _split(text: bytes, separator: str, notes: list[str]) -> tuple[pa.Array, Ints]:
    """The cells, column after column and padded to one width, and each row's length as written."""
    width, skip_runs = find_width(text, separator)
    if skip_runs:
        notes.append("runs of separators count as one")
    n_lines = text.count(b"\n")
    check_extent(n_lines, width)
    last_line = text[text.rfind(b"\n", 0, -1) + 1 :]
    table, odd_lines = _read_even_rows(text, separator, width)
    n_rows = table.num_rows + len(odd_lines)
    if n_rows < n_lines or last_line.count(b'"') % 2:
        _check_quotes(text, separator)
    if n_rows < n_lines:
        notes.append("some cells in quotes span several lines")
    check_extent(
        n_rows, max((line.count(separator) for line in odd_lines.values() if '"' not in line), default=0)
    )
    odd = {row: cut_line(line, separator, skip_runs=skip_runs) for row, line in odd_lines.items()}
    check_extent(n_rows, max(map(len, odd.values()), default=width))
    return _merge(table, odd)


def _read_even_rows(text: bytes, separator: str, width: int) -> tuple[pa.Table, dict[int, str]]:
    """The rows that have `width` cells, and the text of the others by their position."""
    odd: dict[int, str] = {}

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        odd[row.number - 1] = row.text
        return "skip"

    names = [str(column) for column in range(width)]
    table = arrow_csv.read_csv(
        pa.BufferReader(close_up_quotes(text, separator)),
        # Rows are numbered only without threads. In one block, no cell is too long for Arrow.
        arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(text) + 1),
        arrow_csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, TEXT), check_utf8=False),
    )
    return table, odd


def _check_quotes(text: bytes, separator: str) -> None:
    """A quote that is never closed would swallow the rows below it."""
    rows = csv.reader(
        io.TextIOWrapper(io.BytesIO(text), "utf-8"), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for _ in rows:
            line = rows.line_num + 1
    except csv.Error as error:
        raise InputError(
            f'A quotation mark (") on line {line:,} opens a cell but does not close it. '
            "Remove or close it; if the file is cut off, save it again."
        ) from error


def _merge(table: pa.Table, odd: dict[int, list[str]]) -> tuple[pa.Array, Ints]:
    """Put the odd rows back in their places."""
    lengths = np.full(table.num_rows + len(odd), table.num_columns)
    if not odd:
        return pa.concat_arrays([chunk for column in table.columns for chunk in column.chunks]), lengths
    lengths[list(odd)] = [len(cells) for cells in odd.values()]
    order = np.argsort(np.concatenate([np.delete(np.arange(len(lengths)), list(odd)), list(odd)]))
    padding, columns = pa.repeat(pa.scalar("", TEXT), table.num_rows), []
    for n in range(max(lengths.max(), 1)):
        even = table.column(n).chunks if n < table.num_columns else [padding]
        others = pa.array([cells[n] if n < len(cells) else "" for cells in odd.values()], TEXT)
        columns.append(pa.concat_arrays([*even, others]).take(order))
    return pa.concat_arrays(columns), lengths
