"""Tells a file's format by its content, and turns the file into a grid of cells."""

import gzip
import io
import re
import zlib
from dataclasses import replace

import pyarrow.compute as pc

from algos.checks import InputError
from data.limits import MAX_FILE_MB, MB, check_unpacked, open_archive
from data.tables.arff import ARFF, read_arff
from data.tables.delimited import read_delimited
from data.tables.grid import Grid
from data.tables.options import Options
from data.tables.separators import holds_rows
from data.tables.workbooks import OLE, ZIP, read_workbook, sheet_names

GZIP = b"\x1f\x8b"
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".data", ".dat", ".arff", ".xlsx", ".xlsm", ".xls")
NO_TABLE = re.compile(r"(^|/)(\.[^/]|__MACOSX|read_?me|licen[cs]e)", re.IGNORECASE)  # in an archive
OTHER_FORMAT = re.compile(rb'\s*(?:[{\[]\s*["{\[]|\{\\rtf|<[!?]|<html|<table|<svg|%PDF)', re.IGNORECASE)


def read_grid(content: bytes, options: Options) -> Grid:
    content, notes = _unpack(content)
    grid = read_workbook(content, options) if content.startswith((ZIP, OLE)) else _read_text(content, options)
    grid = _split_lone_column(grid)
    return replace(grid, notes=(*notes, *grid.notes))


def list_sheets(content: bytes) -> list[str]:
    """The sheets to choose from when one cannot be read. Empty for anything but a sound workbook."""
    try:
        content, _ = _unpack(content)
        return sheet_names(content) if content.startswith((ZIP, OLE)) else []
    except InputError:
        return []


def _unpack(content: bytes) -> tuple[bytes, list[str]]:
    """The one table in a zip or gzip file. Any other file stays as it is."""
    if content.startswith(GZIP):
        return _gunzip(content), ["unpacked from gzip"]
    if not content.startswith(ZIP):
        return content, []
    with open_archive(content) as archive:
        if "xl/workbook.xml" in archive.namelist():
            return content, []
        path = _only_table(archive.namelist())
        check_unpacked(archive.getinfo(path).file_size)
        return archive.read(path), [f"{path[-60:]} unpacked from the archive"]


def _gunzip(content: bytes) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_FILE_MB * MB + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(
            "The gzip file cannot be unpacked: it is cut off or damaged. Pack it again."
        ) from error
    check_unpacked(len(unpacked))
    return unpacked


def _only_table(paths: list[str]) -> str:
    files = [path for path in paths if not NO_TABLE.search(path)]
    tables = [path for path in files if path.lower().endswith(TABLE_SUFFIXES)]
    tables = tables or [path for path in files if path.lower().endswith(".txt")]
    if len(tables) > 1:
        raise InputError(
            f"The archive holds {len(tables):,} files that may be tables, such as {tables[0]} and "
            f"{tables[1]}. Unpack it, and upload one of them."
        )
    if not tables:
        raise InputError(
            "The file is an archive or document, but no Excel workbook, and it holds no table. "
            "Save the table as .xlsx or CSV."
        )
    return tables[0]


def _read_text(content: bytes, options: Options) -> Grid:
    encoding = options.encoding or _detect_encoding(content)
    text = content.decode(encoding, "replace").removeprefix("\ufeff").encode() if encoding else b""
    if not encoding or OTHER_FORMAT.match(text):
        raise InputError(
            "The file is no table. Save it as CSV, as text with columns or as an Excel workbook."
        )
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n").translate(None, b"\0\x1a")
    read = read_arff if ARFF.match(text) else read_delimited
    grid = read(text, replace(options, encoding=encoding, sheet=None))
    is_sure = options.encoding or encoding.startswith(("ascii", "utf"))
    doubt = "" if is_sure else ", which is a guess: if names look wrong, choose another"
    return replace(grid, notes=(f"encoding {encoding}{doubt}", *grid.notes))


def _detect_encoding(content: bytes) -> str | None:
    import chardet

    return chardet.detect(
        content,
        max_bytes=len(content),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=["cp874", "tis-620"],
        compat_names=False,
    )["encoding"]


def _split_lone_column(grid: Grid) -> Grid:
    """A spreadsheet that expects another separator puts each line into one cell, and saves it so."""
    first, others = grid.texts[: grid.height], grid.texts[grid.height :]
    if pc.max(pc.binary_length(others)).as_py() or not holds_rows(first[:100].to_pylist()):
        return grid
    inner = read_delimited("\n".join(first.to_pylist()).encode(), replace(grid.options, separator=None))
    notes = [note for note in grid.notes if not note.startswith("separated")]
    return replace(inner, sheets=grid.sheets, notes=(*notes, "each row stood in one cell", *inner.notes))
