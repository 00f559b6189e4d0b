import csv
import io

import numpy as np
import openpyxl
import pytest

from algos import InputError
from data import read_table
from data.export.results import plain_sheet, to_csv, with_results
from data.export.xlsx import to_xlsx

SOURCE = """id;card;x;note;cluster
0001;12345678901234567890;1,5;=1+1;a
0002;12345678901234567891;oops;"a, ""b"" & <c>";b
0003;12345678901234567892;-3;http://example.org;a
0004;12345678901234567893;1.234,5;;b
"""


@pytest.fixture(scope="module")
def sheet():
    table = read_table(SOURCE.encode(), "source.csv")
    return with_results(
        table, [0, 2, 3], {"cluster": [2, 1, 2], "=s": [0.5, np.nan, -0.25], "c": ["@a", "-1", "b"]}
    )


def csv_rows(sheet):
    return list(csv.reader(io.StringIO(to_csv(sheet).decode(), newline="")))


def test_workbook(sheet):
    book = openpyxl.load_workbook(io.BytesIO(to_xlsx({"rows": sheet, "a/b": plain_sheet({"x": [1e-20]})})))
    assert list(book["rows"].values) == [
        ("id", "card", "x", "note", "cluster", "cluster (2)", "=s", "c"),
        ("0001", "12345678901234567890", 1.5, "=1+1", "a", 2, 0.5, "@a"),
        ("0002", "12345678901234567891", "oops", 'a, "b" & <c>', "b", None, None, None),
        ("0003", "12345678901234567892", -3, "http://example.org", "a", 1, None, "-1"),
        ("0004", "12345678901234567893", 1234.5, None, "b", 2, -0.25, "b"),
    ]
    cells = [cell for row in book["rows"] for cell in row]
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None), ("n", None)}
    assert list(book["a b"].values) == [("x",), (1e-20,)]


def test_csv(sheet):
    assert csv_rows(sheet) == [
        ["id", "card", "x", "note", "cluster", "cluster (2)", "'=s", "c"],
        ["0001", "12345678901234567890", "1,5", "'=1+1", "a", "2", "0.5", "'@a"],
        ["0002", "12345678901234567891", "oops", 'a, "b" & <c>', "b", "", "", ""],
        ["0003", "12345678901234567892", "-3", "http://example.org", "a", "1", "", "-1"],
        ["0004", "12345678901234567893", "1.234,5", "", "b", "2", "-0.25", "b"],
    ]


@pytest.mark.parametrize(
    "text", ["=A1", "+A1", "-1+1", "@SUM(1)", " =A1", "\t=A1", "\rx", "＝1", "-A1", "+1-A1", "-2+cmd|x"]
)
def test_no_text_starts_a_formula_in_csv(text):
    assert csv_rows(plain_sheet({text: [text]})) == [["'" + text]] * 2


WRITTEN = {
    "well": ["12E3", "45E1", "70E2"],
    "step": ["1.10", "1.9", "1.1"],
    "version": ["1.10", "2.20", "3.10"],
    "sign": ["+", "-", "+/-"],
    "mass": ["-5 kg", "6 kg", "7.50 kg"],
    "share": ["12%", "-3%", "5%"],
    "day": ["25/03/2024", "01/02/2024", "NA"],
}


def exported(columns):
    text = "\n".join(map(",".join, [columns, *zip(*columns.values(), strict=True)]))
    return with_results(read_table(text.encode(), "a.csv"), [], {})


def test_cells_come_back_as_written():
    rows = [list(WRITTEN), *map(list, zip(*WRITTEN.values(), strict=True))]
    assert csv_rows(exported(WRITTEN)) == rows
    book = openpyxl.load_workbook(io.BytesIO(to_xlsx({"a": exported(WRITTEN)})))
    assert list(map(list, book["a"].values)) == rows


def test_amounts_and_plain_ids_stay_numbers_in_a_workbook():
    sheet = exported({"id": ["1", "2"], "price": ["1.10", "25.00"]})
    row = openpyxl.load_workbook(io.BytesIO(to_xlsx({"a": sheet})))["a"][2]
    assert [(cell.value, cell.number_format) for cell in row] == [(1, "General"), (1.1, "0.00")]


def test_awkward_text_survives_a_workbook():
    texts = [" a ", "a\nb", "_x0041_", "好瓜 🍉", "a\x1bb"]
    table = read_table(to_xlsx({"a": plain_sheet({"text": texts, "x": range(5)})}), "book")
    assert table.raw["text"].tolist() == [*texts[:-1], "a\ufffdb"]
    with pytest.raises(InputError, match=r"32,767 characters .* 'text' has 40,000"):
        to_xlsx({"a": plain_sheet({"text": ["x" * 40_000]})})


@pytest.mark.parametrize("write", [to_csv, lambda sheet: to_xlsx({"a": sheet})], ids=["csv", "xlsx"])
def test_numbers_come_back_exactly_over_several_pieces(write):
    random = np.random.default_rng(0)
    points = random.normal(size=(7500, 30)) * 10.0 ** random.integers(-20, 20, 30)
    table = read_table(write(plain_sheet({f"x{n}": column for n, column in enumerate(points.T)})), "back")
    np.testing.assert_array_equal(table.frame, points)
