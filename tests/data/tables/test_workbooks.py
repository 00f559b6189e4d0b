import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from algos import InputError
from data import read_table
from data.tables import Options
from data.tables.formats import list_sheets

# Sheet "points" holds ROWS; sheet "far" has one cell in its first corner and one in its last.
OLD = (Path(__file__).parent / "old.xls").read_bytes()
ROWS = [
    ["code", "x", "y", "day", "class"],
    ["007", 1.234, 2, datetime.date(2024, 1, 1), "a"],
    ["008", 3, "oops", datetime.date(2024, 1, 2), "b"],
    ["009", 5, 6, datetime.date(2024, 1, 3), "a"],
]


def workbook(sheets, change=lambda sheet: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    change(sheet)
    book.save(file := io.BytesIO())
    return file.getvalue()


def rezipped(content, change):
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file := io.BytesIO(), "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "worksheets" in name else old.read(name))
    return file.getvalue()


@pytest.mark.parametrize("content", [workbook({"points": ROWS}), OLD], ids=["xlsx", "xls"])
def test_cells_keep_their_kinds(content):
    table = read_table(content, "book")
    assert table.raw.iloc[0].tolist() == ["007", "1.234", "2", "2024-01-01", "a"]
    assert (table.sheet, table.features, table.label) == ("points", ["x", "y", "day"], "class")
    assert (table.left_out, table.strays) == ({"code": "ID"}, [("y", 3, "oops")])


def test_a_table_away_from_the_corner_reports_the_rows_of_the_sheet():
    table = read_table(workbook({"points": [[], [], *([None, None, *row] for row in ROWS)]}), "book")
    assert (list(table.frame), table.strays) == (ROWS[0], [("y", 5, "oops")])


def test_stored_numbers_are_not_read_by_the_decimal_mark_of_text():
    table = read_table(workbook({"a": [["x", "y"], [1.234, "1,5"], ["2,5", 2.5]]}), "book")
    assert table.frame.to_numpy().tolist() == [[1.234, 1.5], [2.5, 2.5]]


def test_sheets_of_notes_are_passed_over():
    content = workbook({"empty": [], "notes": [["Read me"], ["Version", 2]], "points": ROWS})
    table = read_table(content, "book")
    assert (table.sheets, table.sheet) == (["empty", "notes", "points"], "points")
    assert list_sheets(content) == table.sheets
    with pytest.raises(InputError, match="'empty' is empty"):
        read_table(content, "book", Options(sheet=0))


@pytest.mark.parametrize("address", ["XFD1048576", "Z400000", "BXX3000"])
def test_a_far_away_cell_is_refused_but_spares_the_other_sheets(address):
    content = workbook({"points": ROWS, "far": ROWS}, lambda sheet: sheet.__setitem__(address, 1))
    assert len(read_table(content, "book", Options(sheet=0)).frame) == 3
    with pytest.raises(InputError, match="far from the rest"):
        read_table(content, "book", Options(sheet=1))


def test_a_far_away_cell_in_an_old_workbook():
    with pytest.raises(InputError, match="far from the rest"):
        read_table(OLD, "old.xls", Options(sheet=1))


def test_a_far_away_format_or_a_huge_declared_size_does_no_harm():
    content = workbook({"points": ROWS}, lambda sheet: setattr(sheet["XFD1048576"], "number_format", "0.0"))
    assert b"A1:XFD1048576" in zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")
    assert read_table(content, "book").frame.shape == (3, 5)


def test_a_workbook_that_unpacks_too_far(monkeypatch):
    monkeypatch.setattr("data.limits.MAX_UNPACKED_MB", 1)
    with pytest.raises(InputError, match="unpacks to 2 MB"):
        read_table(rezipped(workbook({"points": ROWS}), lambda xml: xml + b" " * 2**21), "book")


@pytest.mark.parametrize(
    "content",
    [workbook({"a": ROWS})[:2000], OLD[:2000], rezipped(workbook({"a": ROWS}), lambda xml: xml[:-200])],
    ids=["xlsx", "xls", "sheet"],
)
def test_a_cut_off_workbook(content):
    with pytest.raises(InputError, match="cut off"):
        read_table(content, "book")


def test_another_archive():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<a/>")
        archive.writestr("_rels/.rels", "<a/>")
    with pytest.raises(InputError, match="no Excel workbook"):
        read_table(file.getvalue(), "table.zip")
