"""Each guess about a file is shown, and can be corrected."""

import io

import openpyxl
import pandas as pd
import pytest

ROWS = "".join(
    f"{n},5;{n % 3 + 1};{['EU', 'NA'][n % 2]};0{n % 9 + 1}/03/2024;{'ab'[n % 2]}\n" for n in range(12)
)
TABLE = ("size µm;grade;zone;day;kind\n" + ROWS).encode("cp1252")


@pytest.fixture
def analyst(visit):
    return visit("your_data").upload("table", "plots.csv", TABLE)


def test_the_guesses_are_on_the_page(analyst):
    for guess in ("encoding", "semicolons", "decimal comma", "NA is a value in zone", "Dates: day."):
        assert guess in analyst.text
    assert "The dates in day may start with the day or with the month" in analyst.text


def test_each_guess_can_be_corrected_and_reaches_the_link(analyst):
    analyst.set("selectbox", "enc", "cp1252").set("selectbox", "na", True).set("selectbox", "dates", False)
    analyst.set("selectbox", "column of", 1).set("selectbox", "types", "category")
    for reading in (
        "Numbers: size µm.",
        "Categories: grade, zone and kind.",
        "NA is a gap",
        "dates start with the month",
    ):
        assert reading in analyst.text
    assert "may start with" not in analyst.text
    assert analyst.link.items() >= {"enc": "cp1252", "na": "gap", "dates": "mdy", "types": "1c"}.items()


def test_a_refused_file_is_mended_by_its_decimal_mark(visit):
    analyst = visit("your_data").upload("table", "a.csv", b"a;b\n1.234;2\n3.456;4\n")
    assert "Choose the decimal mark" in analyst.errors
    assert "2 rows" in analyst.set("selectbox", "dec", ",").text


def test_another_sheet_can_be_chosen_when_the_first_is_refused(visit):
    book = openpyxl.Workbook()
    for row in range(4):
        book.active.append([row, "=A1"])
    good = book.create_sheet("good")
    for row in range(5):
        good.append([row, row * row])
    book.save(file := io.BytesIO())
    analyst = visit("your_data").upload("table", "book.xlsx", file.getvalue())
    assert "no stored value" in analyst.errors
    assert "5 rows" in analyst.set("selectbox", "sheet", 1).text


def test_a_second_file_is_read_like_the_first_and_keeps_its_own_correction(visit, downloads):
    def predicted():
        [write] = [write for name, write in downloads.items() if name.endswith(".csv")]
        return pd.read_csv(io.BytesIO(write()))["prediction"].tolist()

    rows = "".join(f"{90 + n},5;low\n{90 + n}.000;high\n" for n in range(20))
    analyst = visit("your_data").upload("table", "pay.csv", f"pay;kind\n{rows}".encode())
    analyst.go("your_data?data=upload&tab=predict").upload("new rows", "new.csv", b"pay\n95.000\n")
    assert predicted() == ["high"]
    analyst.set("selectbox", "new rows dec", ".").go("knn").go("your_data?data=upload&tab=predict")
    assert predicted() == ["low"]
    analyst.upload("new rows", "next.csv", b"pay\n96.000\n")
    assert predicted() == ["high"]
