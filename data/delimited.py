"""Cuts a text file into cells: CSV, TSV, or columns set apart by spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from algos.checks import InputError, Ints
from data.grid import TEXT, Grid
from data.limits import check_extent

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
SAMPLE_LINES = 100
SAMPLE_BYTES = 200_000
# Lines that wrap a table: Excel's hint at the separator, and the code fence of a chat or README.
WRAPPING = re.compile(rb'\A(?:"?sep=."?|```\w*)[ \t;,]*$|^```\s*\Z', re.MULTILINE)
OTHER_FORMAT = re.compile(rb'\s*(?:[{\[]\s*["{\[]|\{\\rtf|<[!?]|<html|<table|<svg|%PDF)', re.IGNORECASE)
SPACED_DECIMAL_COMMAS = re.compile(r"(?:[-+]?\d+,\d+|[^\s,;|]+)(?: +(?:[-+]?\d+,\d+|[^\s,;|]+))+")


def read_delimited(content: bytes) -> Grid:
    text, encoding = _as_utf8(content)
    separator = _find_separator(_sample(text))
    notes = [f"encoding {encoding}", f"separated by {SEPARATORS[separator]}"]
    is_open_ended = not text.endswith(b"\n")
    text = text.rstrip(b"\n") + b"\n"
    check_extent(text.count(b"\n"), 1)
    if separator == " ":
        text, separator = _spaces_to_tabs(text), "\t"
    try:
        texts, lengths = _split(text, separator, notes)
    except (csv.Error, pa.ArrowInvalid) as error:
        raise InputError(f"The file cannot be cut into rows ({error}). Save it as CSV again.") from error
    return Grid(texts, len(texts) // len(lengths), tuple(notes), separator, lengths, is_open_ended)


def _as_utf8(content: bytes) -> tuple[bytes, str]:
    """The text with plain line ends, and the encoding that it came in."""
    import chardet

    encoding = chardet.detect(content, max_bytes=len(content))["encoding"]
    text = content.decode(encoding, "replace").removeprefix("\ufeff").encode() if encoding else b""
    if not encoding or OTHER_FORMAT.match(text):
        raise InputError(
            "The file is no table. Save it as CSV, as text with columns or as an Excel workbook."
        )
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"```" in text or b"sep=" in text[:5]:
        text = WRAPPING.sub(b"", text)
    if not text.strip():
        raise InputError("The file is empty but for white space. Save it again, or choose another.")
    return text, encoding


def _sample(text: bytes) -> list[str]:
    """The first whole lines that are not empty."""
    head = text.lstrip()[: SAMPLE_BYTES + 1] if text[:SAMPLE_BYTES].isspace() else text[: SAMPLE_BYTES + 1]
    lines = [line for line in head.decode(errors="ignore").split("\n") if line.strip()]
    if len(head) > SAMPLE_BYTES and len(lines) > 1:
        lines.pop()
    return lines[:SAMPLE_LINES] or [""]


def _find_separator(sample: list[str]) -> str:
    import clevercsv

    lines = [re.sub(" +", " ", line.strip(" ")) for line in sample]
    if all(SPACED_DECIMAL_COMMAS.fullmatch(line) for line in lines):
        return " "
    # A separator parts most of the rows. That rules out the punctuation of a title or a name.
    common = [mark for mark in SEPARATORS if 2 * sum(mark in line for line in lines) >= len(lines)]
    # Spaces also stand inside cells and beside other separators, so they come last.
    marks = [mark for mark in common if mark != " "] or common or ["\t"]
    dialect = clevercsv.Detector().detect("\n".join(line[:500] for line in lines[-20:]), delimiters=marks)
    return dialect.delimiter if dialect and dialect.delimiter else marks[0]


def _spaces_to_tabs(text: bytes) -> bytes:
    """Where only the wide gaps line up, single spaces belong to the cells, as in `Iris setosa`."""
    sample = _sample(text)
    narrow, wide = r'("[^"\n]*")?[ \t]+', r'("[^"\n]*")?[ \t]{2,}'
    narrow_rows, wide_rows = ([re.findall(gap, line.strip()) for line in sample] for gap in (narrow, wide))
    gap = wide if all(wide_rows) and _commonest(wide_rows)[1] > _commonest(narrow_rows)[1] else narrow
    lines = pc.ascii_trim_whitespace(pc.split_pattern(pa.array([text], TEXT), "\n").flatten())
    # The added gap lets a quoted cell at the end of a line match, and so keep its spaces.
    lines = pc.binary_join_element_wise(lines, pa.scalar("", TEXT), pa.scalar("  ", TEXT))
    lines = pc.ascii_rtrim(pc.replace_substring_regex(lines, gap, "\\1\t"), "\t")
    return "\n".join(lines.to_pylist()).encode()


def _commonest(rows: Iterable[list[str]]) -> tuple[int, int]:
    """The commonest length of the rows, and how many have it. Of two such lengths, the greater."""
    return max(Counter(map(len, rows)).items(), key=lambda pair: pair[::-1])


def _cut(line: str, separator: str, *, skip_runs: bool = False) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell for cell in cells if cell.strip()] if skip_runs else cells


def _split(text: bytes, separator: str, notes: list[str]) -> tuple[pa.Array, Ints]:
    """The cells, row after row and padded to one width, and each row's length as written."""
    sample = _sample(text)
    width, agreeing = _commonest(_cut(line, separator) for line in sample)
    tight_width, tight_agreeing = _commonest(_cut(line, separator, skip_runs=True) for line in sample)
    # Columns lined up by eye have uneven runs of tabs. Those are no gaps: the rows agree better without them.
    skip_runs = tight_agreeing > agreeing + (separator != "\t")
    if skip_runs:
        width = tight_width
        notes.append("runs of separators count as one")
    n_lines = text.count(b"\n")
    check_extent(n_lines, width)
    table, odd_lines = _read_even_rows(text, separator, width)
    if (n_rows := table.num_rows + len(odd_lines)) < n_lines or text[text.rfind(b"\n", 0, -1) + 1 :].count(
        b'"'
    ) % 2:
        _check_quotes(text, separator)
        notes.append("some cells in quotes span several lines")
    odd = {row: _cut(line, separator, skip_runs=skip_runs) for row, line in odd_lines.items()}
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
        arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=2**23),
        arrow_csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, TEXT)),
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
    extra = pa.array([cell for cells in odd.values() for cell in cells] + [""], TEXT)
    pool = pa.concat_arrays([chunk for column in table.columns for chunk in column.chunks] + [extra])
    is_odd = np.isin(np.arange(n_rows), list(odd))
    starts = np.where(
        is_odd, n_even * table.num_columns + np.cumsum(lengths * is_odd) - lengths, np.cumsum(~is_odd) - 1
    )
    columns = np.arange(max(lengths.max(), 1))
    places = starts[:, None] + np.where(is_odd, 1, n_even)[:, None] * columns
    places[columns >= lengths[:, None]] = len(pool) - 1
    return pool.take(places.ravel()), lengths
