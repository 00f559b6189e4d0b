"""Turns one sheet of an Excel workbook into cells."""

import datetime
import io
import posixpath
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import IO, Any, TypeAlias
from xml.etree import ElementTree

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from algos.checks import InputError
from data.limits import MB, check_extent, check_sheet, open_archive
from data.tables.grid import TEXT, Grid, digits

XLSX, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how the files begin
CHUNK_CELLS = 20_000
# What follows the "<" of a cell that has content. Cells that are only formatted close themselves.
FILLED_CELL = r"^(?:\w+:)?c\s[^>]*[^/>]>"
ADDRESS = r"""\sr=["'](?P<column>[A-Z]{1,3})(?P<row>\d{1,9})"""

Rows: TypeAlias = Iterable[list[Any]]
# The names of the sheets, and a call that gives a sheet's width and its rows.
Book: TypeAlias = tuple[list[str], Callable[[str], tuple[int, Rows]]]


def read_sheets(content: bytes, sheet: str | int | None) -> Iterator[Grid]:
    """The named sheet, or else each sheet in turn."""
    try:
        names, load = _open_xls(content) if content.startswith(XLS) else _open_xlsx(content)
        if isinstance(sheet, int):
            sheet = names[sheet] if sheet < len(names) else None
        if sheet is not None and sheet not in names:
            raise InputError(f"The workbook has no sheet {sheet!r}. Choose one of: {', '.join(names)}.")
        for name in names if sheet is None else [sheet]:
            yield _to_grid(*load(name), tuple(names), name)
    except InputError:
        raise
    except Exception as error:  # On a damaged file the libraries raise errors of a dozen kinds.
        raise InputError(
            "The file cannot be read as an Excel workbook: it is cut off, damaged, locked with a password "
            "or of another kind. Save it as .xlsx or CSV, without a password."
        ) from error


def _open_xlsx(content: bytes) -> Book:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with open_archive(content) as archive:
        paths = _sheet_paths(archive)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))

    def load(name: str) -> tuple[int, Rows]:
        # Calamine sets memory aside for a sheet's whole rectangle, so measure that first.
        with open_archive(content) as archive, archive.open(paths[name]) as file:
            check_sheet(*_measure(file))
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        return (sheet.width, sheet.iter_rows(preserve_errors=True)) if sheet.end else (1, [])

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    return [sheet.name for sheet in sheets], load


def _sheet_paths(archive: zipfile.ZipFile) -> dict[str, str]:
    """Where in the archive each sheet lies, by its name."""
    if "xl/workbook.xml" not in archive.namelist():
        raise InputError(
            "The file is an archive or document but no Excel workbook. Unpack it, or save it as .xlsx or CSV."
        )
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.attrib["Id"]: posixpath.join("/xl", link.attrib["Target"])[1:] for link in links}
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    return {
        sheet.attrib["name"]: paths.get(link, "")
        for sheet in sheets
        for key, link in sheet.items()
        if key.endswith("}id")
    }


def _measure(file: IO[bytes]) -> tuple[int, int, int]:
    """The last row and the last column with content in a sheet's XML, and the number of filled cells."""
    rows, columns, filled, rest = 0, 0, 0, b""
    while chunk := file.read(MB):
        tags = pc.split_pattern(pa.array([rest + chunk], pa.binary()), "<").flatten()
        rest = tags[-1].as_py()[:200]  # The end of a chunk may cut a tag in two.
        cells = pc.extract_regex(
            tags.filter(pc.match_substring_regex(tags, FILLED_CELL)), ADDRESS
        ).drop_null()
        if len(cells):
            filled += len(cells)
            rows = max(rows, pc.max(cells.field("row").cast(pa.int64())).as_py())
            columns = max(columns, *map(_column_number, cells.field("column").unique().to_pylist()))
            check_extent(rows, columns)
    return rows, columns, filled


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26, AA is 27."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _open_xls(content: bytes) -> Book:
    # Calamine would fill the rectangles of all sheets on opening, before they can be measured.
    import xlrd

    book = xlrd.open_workbook(file_contents=content, on_demand=True, ragged_rows=True, logfile=io.StringIO())
    convert: dict[int, Callable[[Any], Any]] = {
        xlrd.XL_CELL_DATE: lambda days: xlrd.xldate_as_datetime(days, book.datemode),
        xlrd.XL_CELL_BOOLEAN: bool,
        xlrd.XL_CELL_ERROR: xlrd.error_text_from_code.get,
    }

    def load(name: str) -> tuple[int, Rows]:
        sheet = book.sheet_by_name(name)
        check_sheet(sheet.nrows, sheet.ncols, sum(map(sheet.row_len, range(sheet.nrows))))
        return max(sheet.ncols, 1), (
            [convert[cell.ctype](cell.value) if cell.ctype in convert else cell.value for cell in row]
            + [""] * (sheet.ncols - len(row))
            for row in sheet.get_rows()
        )

    return book.sheet_names(), load


def _to_grid(width: int, rows: Rows, sheets: tuple[str, ...], sheet: str) -> Grid:
    texts, stored = [pa.array([], TEXT)], [np.zeros(0, bool)]
    rows = iter(rows)
    # In chunks, as a Python object for every cell at once would take ten times the memory.
    while cells := [cell for row in islice(rows, CHUNK_CELLS // width + 1) for cell in row]:
        numbers = pa.array([cell if type(cell) is float else None for cell in cells], pa.float64())
        others = pa.array([None if type(cell) is float else _as_text(cell) for cell in cells], TEXT)
        texts.append(pc.coalesce(others, digits(numbers)))
        stored.append(numbers.is_valid().to_numpy(zero_copy_only=False))
    return Grid(
        pa.concat_arrays(texts), width, stored_numbers=np.concatenate(stored), sheets=sheets, sheet=sheet
    )


def _as_text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(getattr(cell, "value", cell))  # An error such as #DIV/0! has its text in `value`.
