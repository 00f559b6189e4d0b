import datetime
import io
import re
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


def fruit_book(fruit, change, head=(("width", "mass", "sort"),)):
    return workbook({"fruit": [*head, *fruit.rows]}, change)


def test_a_merged_label_belongs_to_each_of_its_rows(fruit):
    def merge(sheet):
        sheet.merge_cells("C2:C5")
        sheet.merge_cells("C6:C9")

    fruit.check(read_table(fruit_book(fruit, merge), "book"))


def test_a_merged_title_and_header(fruit):
    def merge(sheet):
        for cells in ("A1:C1", "A2:B2", "C2:C3"):
            sheet.merge_cells(cells)

    head = [["Our fruit"], ["size", None, "sort"], ["width", "mass"]]
    fruit.check(read_table(fruit_book(fruit, merge, head), "book"))


def test_a_hidden_sheet_is_read_only_when_chosen():
    def hide(sheet):
        sheet.parent["lookup"].sheet_state, sheet.parent.active = "hidden", 1

    content = workbook({"lookup": ROWS, "words": [["a", "b"], *[["x", "y"], ["z", "w"]] * 2]}, hide)
    assert read_table(content, "book").sheet == "words"
    assert read_table(content, "book", Options(sheet=0)).notes[0] == "hidden sheet lookup"


@pytest.mark.parametrize(("style", "shown"), [("0%", 7), ("0.0 %", 7), ('0.00"%"', 0.07), (r"0.00\%", 0.07)])
def test_a_percentage_is_what_the_sheet_shows(style, shown):
    content = workbook(
        {"a": [[None, "x", "y"], [None, 0.07, 0.07]]}, lambda s: setattr(s["C2"], "number_format", style)
    )
    assert read_table(content, "book").frame.to_numpy().tolist() == [[0.07, shown]]


def test_times_and_durations():
    rows = [
        ["at", "took"],
        [datetime.time(6), datetime.timedelta(hours=36)],
        [datetime.time(18), datetime.timedelta(hours=3)],
    ]
    table = read_table(workbook({"a": rows}), "book")
    assert (table.dates("at").tolist(), table.dates("took").tolist()) == ([0.25, 0.75], [1.5, 0.125])


def test_a_date_that_no_calendar_reaches():
    content = workbook(
        {"a": [["x"], [-2e11]]}, lambda sheet: setattr(sheet["A2"], "number_format", "yyyy-mm-dd")
    )
    with pytest.raises(InputError, match="formatted as a date"):
        read_table(content, "book")


def test_formulas_without_a_value_are_refused_among_the_data_only(fruit):
    fruit.check(read_table(fruit_book(fruit, lambda sheet: sheet.append(["Total", "=SUM(B2:B9)"])), "book"))
    with pytest.raises(InputError, match="1 formula with no stored value, the first in row 3, column 2"):
        read_table(fruit_book(fruit, lambda sheet: sheet.__setitem__("B3", "=A3*10")), "book")


def test_rows_that_stand_in_one_column_and_a_workbook_in_a_zip(fruit):
    content = workbook({"a": [[line] for line in ["width,mass,sort", *fruit.lines()]]})
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("fruit.xlsx", content)
    fruit.check(read_table(file.getvalue(), "fruit.zip"))


def test_tags_with_a_namespace_prefix(fruit):
    def prefixed(xml):
        return re.sub(rb"<(/?)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x=")

    fruit.check(read_table(rezipped(fruit_book(fruit, lambda sheet: None), prefixed), "book"))


def test_cells_without_addresses(fruit):
    bare = rezipped(fruit_book(fruit, lambda sheet: None), lambda xml: re.sub(rb' r="\w+"', b"", xml))
    fruit.check(read_table(bare, "book"))
    far = b'<row r="90000">' + b"<c/>" * 99 + b"<c><v>1</v></c></row></sheetData>"
    with pytest.raises(InputError, match="row 90,000 and column 100"):
        read_table(rezipped(bare, lambda xml: xml.replace(b"</sheetData>", far)), "book")


@pytest.mark.parametrize("chunk", [37, 64, 101])
def test_the_survey_does_not_depend_on_where_its_chunks_end(fruit, chunk, monkeypatch):
    def change(sheet):
        for row in range(2, 10):
            sheet.cell(row, 2).number_format = "0%"

    content = rezipped(fruit_book(fruit, change), lambda xml: re.sub(rb"<v>", b"<f>1+1</f><v>", xml))
    whole = read_table(content, "book")
    monkeypatch.setattr("data.tables.survey.MB", chunk)
    assert read_table(content, "book").raw.equals(whole.raw)
    assert whole.raw["mass"][0] == "4025%"


def test_a_long_text_merged_over_many_rows_is_refused():
    rows = [["x" * 32_000, 0], *([None, n] for n in range(2000))]
    with pytest.raises(InputError, match="50 MB of text"):
        read_table(workbook({"a": rows}, lambda sheet: sheet.merge_cells("A1:A2001")), "book")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("repeated-long-text", "50 MB of text"), ("far-cell", "far from the rest"), ("negative-date", "date")],
)
def test_costly_files(reference, name, cause):
    with pytest.raises(InputError, match=cause):
        read_table((reference / f"costly/{name}.xlsx").read_bytes(), name)
