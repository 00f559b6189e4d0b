"""Chooses the sheet of an Excel workbook that holds the table, and turns it into cells."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from algos.checks import InputError
from data.limits import check_sheet
from data.tables.grid import Grid
from data.tables.options import Options
from data.tables.sheets import Outline, to_texts
from data.tables.xls import OldBook
from data.tables.xlsx import Book

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how .xlsx and .xls files begin
SHEETS_TRIED = 30


def read_workbook(content: bytes, options: Options) -> Grid:
    with _opened(content) as book:
        sheet, outline = _choose_sheet(book, options.sheet)
        name = book.names[sheet]
        if not outline.n_filled:
            raise InputError(f"The sheet {name!r} is empty. Choose another sheet or file.")
        check_sheet(outline.height, outline.width, outline.n_filled)
        texts, stored = to_texts(outline, book.load(sheet))
    notes = [f"{'hidden ' if outline.is_hidden else ''}sheet {name}"] if len(book.names) > 1 else []
    options = replace(options, sheet=sheet, encoding=None, separator=None)
    grid = Grid(texts, outline.width, options, tuple(notes), sheets=tuple(book.names))
    return replace(grid, stored_numbers=stored, uncomputed=outline.uncomputed)


def sheet_names(content: bytes) -> list[str]:
    with _opened(content) as book:
        return book.names


@contextmanager
def _opened(content: bytes) -> Iterator[Book | OldBook]:
    try:
        yield OldBook(content) if content.startswith(OLE) else Book(content)
    except InputError:
        raise
    except Exception as error:  # On a damaged file the libraries raise errors of a dozen kinds.
        raise InputError(
            "The file cannot be read as an Excel workbook: it is cut off, damaged, locked with a password "
            "or of another kind. Save it as .xlsx or CSV, without a password."
        ) from error


def _choose_sheet(book: Book | OldBook, chosen: int | None) -> tuple[int, Outline]:
    """The first sheet in sight with a column of numbers, and so not just notes; or else the fullest."""
    if chosen is not None and chosen < len(book.names):
        return chosen, book.outline(chosen)
    outlines = []
    for sheet in range(min(len(book.names), SHEETS_TRIED)):
        outlines.append(outline := book.outline(sheet))
        if not outline.is_hidden and outline.n_numbers >= 3:
            return sheet, outline
    return max(enumerate(outlines), key=lambda pair: _fullness(pair[1]))


def _fullness(outline: Outline) -> tuple[bool, int]:
    return outline.n_filled > 0 and not outline.is_hidden, outline.n_filled + 5 * outline.n_numbers
