"""Cuts a text file into cells: CSV, TSV, or columns set apart by spaces."""

import csv
import io
import re

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from algos.checks import InputError
from algos.fast.arrays import Ints
from algos.fast.pool import blocks
from data.limits import check_extent
from data.tables.grid import BLOCK_CELLS, Grid
from data.tables.options import SEPARATORS, Options
from data.tables.separators import cut_line, find_separator, find_width, spaces_to_tabs

# Lines that wrap a table: Excel's hint at the separator, and the code fence of a chat or README.
WRAPPING = re.compile(rb'\A(?:"?sep=."?|```\w*)[ \t;,]*$|^```\s*\Z', re.MULTILINE)
OTHER_FORMAT = re.compile(rb'\s*(?:[{\[]\s*["{\[]|\{\\rtf|<[!?]|<html|<table|<svg|%PDF)', re.IGNORECASE)


def read_delimited(content: bytes, options: Options) -> Grid:
    text, encoding = _as_utf8(content, options.encoding)
    is_open_ended = not text.endswith(b"\n")
    text = text.rstrip(b"\n") + b"\n"
    check_extent(text.count(b"\n"), 1)
    separator = options.separator or find_separator(text)
    notes = [f"encoding {encoding}", f"separated by {SEPARATORS[separator]}"]
    if separator == " ":
        text, separator = spaces_to_tabs(text), "\t"
    try:
        texts, lengths = _split(text, separator, notes)
    except (csv.Error, pa.ArrowInvalid) as error:
        raise InputError(f"The file cannot be cut into rows ({error}). Save it as CSV again.") from error
    return Grid(texts, len(texts) // len(lengths), tuple(notes), separator, lengths, is_open_ended)


def _as_utf8(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text with plain line ends, and the encoding that it came in."""
    import chardet

    encoding = encoding or chardet.detect(content, max_bytes=len(content))["encoding"]
    text = content.decode(encoding, "replace").removeprefix("\ufeff").encode() if encoding else b""
    if not encoding or OTHER_FORMAT.match(text):
        raise InputError(
            "The file is no table. Save it as CSV, as text with columns or as an Excel workbook."
        )
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n").replace(b"\0", b"")
    if b"```" in text or b"sep=" in text[:5]:
        text = WRAPPING.sub(b"", text)
    if not text.strip():
        raise InputError("The file is empty but for white space. Save it again, or choose another.")
    return text, encoding


def _split(text: bytes, separator: str, notes: list[str]) -> tuple[pa.Array, Ints]:
    """The cells, row after row and padded to one width, and each row's length as written."""
    width, skip_runs = find_width(text, separator)
    if skip_runs:
        notes.append("runs of separators count as one")
    n_lines = text.count(b"\n")
    check_extent(n_lines, width)
    table, odd_lines = _read_even_rows(text, separator, width)
    n_rows = table.num_rows + len(odd_lines)
    last_line = text[text.rfind(b"\n", 0, -1) + 1 :]
    if n_rows < n_lines or last_line.count(b'"') % 2:
        _check_quotes(text, separator)
    if n_rows < n_lines:
        notes.append("some cells in quotes span several lines")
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
        # Arrow takes a quote for a letter unless it follows the separator at once.
        pa.BufferReader(text.replace(f'{separator} "'.encode(), f'{separator}"'.encode())),
        # Rows are numbered only without threads.
        arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=2**22),
        arrow_csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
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
    n_even, n_rows = table.num_rows, table.num_rows + len(odd)
    lengths = np.full(n_rows, table.num_columns)
    lengths[list(odd)] = [len(cells) for cells in odd.values()]
    # The pool holds the even rows column by column, then the odd rows, then one empty cell for padding.
    extra = pa.array([cell for cells in odd.values() for cell in cells] + [""], pa.string())
    pool = pa.concat_arrays([chunk for column in table.columns for chunk in column.chunks] + [extra])
    is_odd = np.isin(np.arange(n_rows), list(odd))
    starts = np.where(
        is_odd, n_even * table.num_columns + np.cumsum(lengths * is_odd) - lengths, np.cumsum(~is_odd) - 1
    )
    steps, columns = np.where(is_odd, 1, n_even), np.arange(max(lengths.max(), 1))
    pieces = []
    for rows in blocks(n_rows, BLOCK_CELLS // len(columns)):
        places = starts[rows, None] + steps[rows, None] * columns
        pieces.append(pool.take(np.where(columns < lengths[rows, None], places, len(pool) - 1).ravel()))
    return pa.concat_arrays(pieces), lengths
