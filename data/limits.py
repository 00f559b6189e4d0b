"""How large an upload may be, and the checks that refuse one before its memory is spent."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from algos.checks import InputError

MB = 2**20  # as Streamlit's server counts. Its page counts in millions, and so refuses a little sooner.
MAX_FILE_MB = 50
MAX_ROWS = 500_000
MAX_COLUMNS = 2_000
MAX_MEGAPIXELS = 50
MAX_UNPACKED_MB = 200
MAX_CELL_CHARACTERS = 100_000
# Gaps take memory but next to no room in a file. No full table within MAX_FILE_MB has so many cells.
MAX_CELLS = 27_000_000
# A sheet is read as a whole rectangle, so past this size at least one cell in ten must be filled.
MAX_SPARSE_CELLS = 2_000_000

LIMITS = (
    f"The limits are {MAX_FILE_MB} MB a file, {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns, "
    f"{MAX_MEGAPIXELS} megapixels, and {MAX_UNPACKED_MB} MB unpacked for an archive or workbook."
)


def check_file(content: bytes) -> None:
    if not content:
        raise InputError("The file is empty. Save it again, or choose another.")
    if len(content) > MAX_FILE_MB * MB:
        # Rounded to 50.0, the size would seem to be within the limit.
        size = f"{len(content) / MB:,.1f} MB" if len(content) > (MAX_FILE_MB + 0.1) * MB else "just over that"
        raise InputError(
            f"A file may have {MAX_FILE_MB} MB at most, but this one has {size}. Save a smaller part of it."
        )


def check_unpacked(size: int) -> None:
    """A packed table, or the text of a sheet, may be no larger than a plain file."""
    if size > MAX_FILE_MB * MB:
        raise InputError(
            f"A table may hold {MAX_FILE_MB} MB of text at most, but this one unpacks to more. "
            "Save a smaller part of it, or delete its columns of long text."
        )


def check_cell(length: int, row: int) -> None:
    if length > MAX_CELL_CHARACTERS:
        raise InputError(
            f"A cell may hold {MAX_CELL_CHARACTERS:,} characters at most, but one in row {row:,} has "
            f"{length:,}. Shorten it, or delete its column."
        )


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table of data that is too long or too wide."""
    _check_count(rows, MAX_ROWS, "rows")
    _check_count(columns, MAX_COLUMNS, "columns")


def check_extent(rows: int, columns: int) -> None:
    """The check before a table is read, when titles, empty rows and margins still count."""
    if rows > 3 * MAX_ROWS or columns > 2 * MAX_COLUMNS:
        check_shape(rows, columns)
    _check_count(rows * columns, MAX_CELLS, "cells")


def check_sheet(rows: int, columns: int, filled: int) -> None:
    """Refuse a sheet that a few far-away cells have made huge."""
    check_extent(rows, columns)
    if rows * columns > max(MAX_SPARSE_CELLS, 10 * filled):
        raise InputError(
            f"The sheet reaches row {rows:,} and column {columns:,}, but only {filled:,} cells are filled. "
            "Delete the cells far from the rest, or copy the table to a new sheet."
        )


def _check_count(count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise InputError(
            f"A table may have {limit:,} {unit} at most, but this one reaches {count:,}. "
            "Save a smaller part of it, and delete any stray cell far from the rest."
        )


@contextmanager
def open_archive(content: bytes) -> Iterator[zipfile.ZipFile]:
    """A zip file that is small enough to unpack. Damage met while reading it is an InputError too."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # zipfile never unpacks more than an entry declares, so the sum can be trusted.
            size = sum(entry.file_size for entry in archive.infolist())
            if size > MAX_UNPACKED_MB * MB:
                raise InputError(
                    f"An archive or workbook may unpack to {MAX_UNPACKED_MB} MB at most, but this one "
                    f"unpacks to {size / MB:,.0f} MB. Save a smaller part of it, or a table as CSV."
                )
            yield archive
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
    ) as error:
        raise InputError(
            "The file cannot be unpacked: it is cut off, damaged, locked with a password or of another "
            "kind. Save it again, without a password."
        ) from error
