"""Workbooks as LibreOffice really writes them, and our exports as it opens them."""

import csv
import datetime
import shutil
import subprocess

import numpy as np
import openpyxl
import pytest

from data import read_table
from data.export.results import to_csv, with_results
from data.export.xlsx import to_xlsx

SOFFICE = shutil.which("soffice")
pytestmark = pytest.mark.skipif(not SOFFICE, reason="LibreOffice's soffice is not on the PATH")

ROWS = [
    ["A survey of plots"],
    ["code", "size", "share", "twice", "day", "at", "wet", "kind"],
    ["007", 1.234, 0.12, "=B3*2", datetime.date(2024, 3, 25), datetime.time(6), True, "rye"],
    ["012", 2.5, 0.075, "=1/0", datetime.date(2024, 2, 1), datetime.time(12), False, None],
    ["031", 4, 1.5, '=""', -2e6, datetime.time(18), True, "oats"],
    ["044", 8, 0.3, "=B6*2", datetime.date(1999, 12, 31), datetime.time(21), False, None],
    ["Total", "=SUM(B3:B6)"],
]
SOURCE = """id,well,step,price,sign,note
007,12E3,1.10,1.10,+,=1+1
012,45E1,1.9,25.00,-,"a, ""b"" & <c> 好"
031,70E2,1.1,-3.50,+,@SUM(1)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("office")


def convert(folder, kind, *paths):
    """Open the files and save them as `kind`, with a profile of this test's own."""
    profile, saved = f"-env:UserInstallation={(folder / 'profile').as_uri()}", folder / "saved"
    command = [SOFFICE, profile, "--headless", "--convert-to", kind, "--outdir", saved, *paths]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    return [saved / f"{path.stem}.{kind.split(':')[0]}" for path in paths]


def draft(path):
    book = openpyxl.Workbook()
    sheet, hidden = book.active, book.create_sheet("old", 0)
    for row in ROWS:
        sheet.append(row)
        hidden.append([1, 2, 3])
    for row in range(3, 7):
        sheet.cell(row, 3).number_format, sheet.cell(row, 5).number_format = "0.0%", "dd/mm/yyyy"
    for cells in ("A1:H1", "H3:H4", "H5:H6"):
        sheet.merge_cells(cells)
    hidden.sheet_state, book.active = "hidden", 1
    book.save(path)
    return path


@pytest.mark.parametrize("kind", ["xlsx", "xls"])
def test_a_workbook_that_it_wrote(folder, kind):
    [path] = convert(folder, kind, draft(folder / "plots.xlsx"))
    table = read_table(path.read_bytes(), path.name)
    assert (table.sheet, table.label, table.left_out) == ("Sheet", "kind", {"code": "ID"})
    np.testing.assert_array_equal(
        table.frame[["size", "share", "twice"]],
        [[1.234, 12, 2.468], [2.5, 7.5, np.nan], [4, 150, np.nan], [8, 30, 16]],
    )
    np.testing.assert_array_equal(table.dates("day"), [19807, 19754, np.nan, 10956])
    assert table.dates("at").tolist() == [0.25, 0.5, 0.75, 0.875]
    assert table.frame["wet"].tolist() == ["TRUE", "FALSE"] * 2
    assert table.frame["kind"].tolist() == ["rye", "rye", "oats", "oats"]


def test_our_exports_as_it_opens_them(folder):
    sheet = with_results(read_table(SOURCE.encode(), "source.csv"), [0, 2], {"cluster": [2, 1]})
    (folder / "book.xlsx").write_bytes(to_xlsx({"rows": sheet}))
    (folder / "text.csv").write_bytes(to_csv(sheet))
    # Commas, quotes and UTF-8, with each cell as it is shown.
    paths = convert(
        folder, "csv:Text - txt - csv (StarCalc):44,34,76", folder / "book.xlsx", folder / "text.csv"
    )
    book, text = (list(csv.reader(path.read_text("utf-8").splitlines())) for path in paths)
    assert [row[:-1] for row in book] == list(csv.reader(SOURCE.splitlines()))
    assert [row[-1] for row in book] == ["cluster", "2", "", "1"]
    assert [row[4] for row in text] == ["sign", "+", "-", "+"]
    assert text[1][5] == "'=1+1"
