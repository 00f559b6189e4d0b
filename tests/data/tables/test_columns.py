import datetime

import numpy as np
import pytest

from algos import InputError
from data import read_table
from data.tables import Options
from data.tables.numbers import read_number

NAN = np.nan


def table_of(columns, options=None, like=None):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    text = "".join("\t".join(map(str, row)) + "\n" for row in rows)
    return read_table(text.encode(), "table.tsv", options, like=like)


def beside_numbers(cells, name="x", **options):
    """The cells as a middle column."""
    others = [n * n + 0.5 for n in range(len(cells))]
    return table_of({"u": others, name: cells, "v": others[::-1]}, Options(**options))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["12.5 kg", "3kg", "-4 Kg", "NA"], [12.5, 3, -4, NAN]),
        (["1 year", "2 years", "10 years"], [1, 2, 10]),
        (["20 °C", "-3,5 °C", "0 °C"], [20, -3.5, 0]),
        (["55 m²", "1 200 m²", "80 m²"], [55, 1200, 80]),
        (["50 km/h", "70 km/h", "5.5 km/h"], [50, 70, 5.5]),
        (["USD 5", "USD 1,200.50", "7"], [5, 1200.5, 7]),
        (["-$5", "$-6", "($7.5)", "$(8)"], [-5, -6, -7.5, -8]),
        (["12%", "3.5 %", "-1%"], [12, 3.5, -1]),
        (["12.5 p", "3 ", "4 be", ": c", ":"], [12.5, 3, 4, NAN, NAN]),
        (["12.5*", "3**", "4 (p)", "5"], [12.5, 3, 4, 5]),
        (["1 kg", "2 kg", "3 kg", "4 kg", "500 g"], [1, 2, 3, 4, NAN]),
        (["$1", "$2", "$3", "$4", "€5"], [1, 2, 3, 4, NAN]),
        (["900", "800", "700", "600", "5k"], [900, 800, 700, 600, NAN]),
        (["1,23,456", "1,23,456,7", "12,34,567.5"], [123456, NAN, 1234567.5]),
    ],
    ids=str,
)
def test_units_and_flags(cells, expected):
    np.testing.assert_array_equal(beside_numbers(cells).frame["x"], expected)


@pytest.mark.parametrize(
    "units", [("kg", "g"), ("mW", "MW"), ("€", "$"), ("s", "d"), ("ns", "us"), ("k", "")]
)
def test_mixed_units_are_never_merged(units):
    table = beside_numbers([f"{n + 1} {units[n % 2]}" for n in range(12)])
    assert table.left_out == {"x": "mixed units"}


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1", "2", "3", "4", "5", "2", "3", "1", "4", "5", "3", "6+"], "category"),
        (["1", "2", "3", "4", "5", "2", "3", "1", "4", "5", "3", "oops"], "number"),
        (["1,3", "2", "1,2", "2,4", "1,3", "2"], "category"),
        (["1,2,4", "2", "1,2", "3", "1,2", "2"], "category"),
        (["12,5", "2,25", "1,5", "3,0"], "number"),
        (["1st", "2nd", "3rd", "1st", "1st", "2nd"], "category"),
        (["TRUE", "FALSE", "TRUE", "TRUE"], "category"),
        (["2024-01-05", "2024-02-11", "soon", "2023-12-31"], "date"),
        ([f"I liked part {n} of it very much" for n in range(12)], "text"),
        ([f"AB-{n * 37}" for n in range(12)], "id"),
        ([4_100_200_301 + 977 * n * n for n in range(12)], "id"),
        ([31_000_000 + 10_000 * n for n in range(12)], "number"),
        ([7 ** (n + 2) for n in range(12)], "number"),
    ],
    ids=lambda value: value if isinstance(value, str) else str(value[-1]),
)
def test_types(cells, expected):
    table = beside_numbers(cells)
    assert table.types["x"] == expected
    assert ("x" in table.features) == (expected not in ("text", "id"))


def test_long_amounts_are_no_ids():
    assert beside_numbers([41_200_301 + 977 * n for n in range(12)], "revenue").types["revenue"] == "number"


def test_a_type_can_be_corrected():
    cells = ["007", "012", "x", "031"]
    assert beside_numbers(cells, types=((1, "category"),)).frame["x"].tolist() == cells
    table = beside_numbers(cells, types=((1, "number"), (99, "id")))
    np.testing.assert_array_equal(table.frame["x"], [7, 12, NAN, 31])
    assert (table.features, table.strays) == (["u", "x", "v"], [("x", 4, "x")])


@pytest.mark.parametrize(
    ("others", "is_gap"),
    [
        (["EU", "APAC"], False),
        (["DE", "FR"], False),
        (["male", "female"], True),
        (["M", "F"], True),
        (["YES", "NO"], True),
    ],
    ids=str,
)
def test_na_is_a_place_among_places(others, is_gap):
    cells = [*others, "NA"] * 2
    table = beside_numbers(cells)
    assert (table.frame["x"].isna().any(), table.options.na_is_gap) == (is_gap, is_gap)
    assert f"NA is a {'gap' if is_gap else 'value'} in x" in table.notes
    assert beside_numbers(cells, na_is_gap=not is_gap).frame["x"].isna().any() != is_gap


def test_na_is_a_gap_where_the_numbers_use_it_so():
    assert table_of({"n": [1, "NA", 3], "state": ["TX", "CA", "NA"]}).frame["state"].isna().sum() == 1


@pytest.mark.parametrize("cells", [["+", "-"], ["Na", "K"], ["none", "some"], ["++", "-"]], ids=str)
def test_classes_that_look_like_gaps(cells):
    assert beside_numbers(cells * 2).frame["x"].tolist() == cells * 2


def days(*moment):
    return (datetime.datetime(*moment) - datetime.datetime(1970, 1, 1)) / datetime.timedelta(days=1)


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-02-01", "2024-03-25 18:00"],
        ["2024/2/1", "2024-03-25T18:00:00Z"],
        ["01/02/2024", "25/03/2024 18:00:00"],
        ["2/1/24", "3/25/24 6:00 PM"],
        ["01.02.2024", "25.03.24, 18:00"],
        ["1 Feb 2024", "25-Mar-24 18:00"],
        ["February 1, 2024", "Monday, 25 March 2024 18:00"],
    ],
    ids=str,
)
def test_dates(cells):
    expected = [days(2024, 2, 1), days(2024, 3, 25, 18), NAN]
    np.testing.assert_array_equal(beside_numbers([*cells, ""]).dates("x"), expected)


def test_times_and_compact_dates():
    np.testing.assert_array_equal(
        beside_numbers(["06:00", "12:00 am", "36:00:00"]).dates("x"), [0.25, 0, 1.5]
    )
    assert beside_numbers([20240201, 20240325], "date").dates("date")[0] == days(2024, 2, 1)


def test_a_day_that_no_month_has_is_a_stray():
    assert beside_numbers(["25/03/2024", "31/02/2024", "01/02/2024"]).strays == [("x", 3, "31/02/2024")]


@pytest.mark.parametrize("cells", [["01/02/2024", "03/04/2024"], ["01/02/2024", "13/04/2024", "04/13/2024"]])
def test_the_order_of_day_and_month_is_not_guessed(cells):
    table = beside_numbers(cells)
    assert table.left_out == {"x": "day or month first?"}
    with pytest.raises(InputError, match=r"01/02/2024.*Choose the order"):
        table.dates("x")
    assert beside_numbers(cells, day_first=True).dates("x")[0] == days(2024, 2, 1)
    assert beside_numbers(cells, day_first=False).dates("x")[0] == days(2024, 1, 2)


def test_a_second_file_is_read_as_the_first_was():
    first = table_of(
        {
            "pay": ["1,5", "2.000"] * 2,
            "size": ["1", "big"] * 2,
            "zone": ["EU", "NA"] * 2,
            "on": ["25/03/2024"] * 4,
        }
    )
    new = {"ON": ["01/02/2024"], "Zone": ["NA"], "size": ["1"], "pay": ["95.000"]}
    second = table_of(new, like=first)
    assert second.frame.iloc[0].tolist() == ["01/02/2024", "NA", "1", 95_000]
    assert second.dates("ON")[0] == days(2024, 2, 1)
    assert table_of(new, Options(decimal="."), first).frame["pay"][0] == 95


def test_a_second_file_that_shows_its_own_mark_keeps_it():
    first = table_of({"a": ["1,5", "2"], "b": [3, 4]})
    assert table_of({"a": ["95.000"], "b": ["0.5"]}, like=first).frame["a"][0] == 95


def test_a_second_file_in_another_unit_is_refused():
    first = table_of({"mass": ["1 kg", "2 kg"]})
    assert [table_of({"mass": [cell]}, like=first).frame["mass"][0] for cell in ("3 Kg", "3")] == [3, 3]
    with pytest.raises(InputError, match="is in g here, but in kg"):
        table_of({"mass": ["500 g"]}, like=first)


COLUMNS = {
    "words": ["a", "b", "c"] * 4,
    "binary": [0, 1, 1] * 4,
    "amounts": [n * n + 0.5 for n in range(12)],
    "money": [f"${n * n}.50" for n in range(12)],
}


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ("sex:words age:amounts price:amounts", "price"),
        ("age:amounts town:words size:amounts paid:money", "paid"),
        ("age:amounts sex:words bought:binary", "bought"),
        ("age:amounts type:words size:amounts failed:binary", "failed"),
        ("age:amounts class:words fare:amounts", "fare"),
        ("survived:binary class:words age:amounts port:words", "survived"),
        ("species:words size:amounts sex:words", "species"),
        ("age:amounts default:binary y:words", "y"),
        ("height:amounts weight:amounts sex:words", "sex"),
        ("age:amounts town:words depth:amounts", None),
        ("x:amounts y:amounts", None),
        ("food:money drink:money toys:money", None),
    ],
)
def test_the_proposed_label_is_the_outcome(columns, label):
    pairs = (column.split(":") for column in columns.split())
    assert table_of({name: COLUMNS[kind] for name, kind in pairs}).label == label


def test_the_last_column_is_proposed_in_the_tables_for_prediction(reference):
    paths = list((reference / "prediction").glob("*/*.csv"))
    tables = {path.name: read_table(path.read_bytes(), path.name) for path in paths}
    assert paths
    assert [name for name, table in tables.items() if table.label != list(table.frame)[-1]] == []
    reasons = {reason for table in tables.values() for reason in table.left_out.values()}
    assert reasons == {"constant", "empty", "mostly empty"}


@pytest.mark.parametrize(
    ("text", "decimal", "expected"),
    [
        ("2.5", None, 2.5),
        (" 1,5", None, 1.5),
        ("−3", None, -3),
        ("1e-3", None, 0.001),
        (".5", None, 0.5),
        ("1.234", None, 1.234),
        ("1,234", ",", 1.234),
        ("1,234", ".", 1234),
        ("1,5", ".", None),
        ("2O", None, None),
        ("", None, None),
        ("inf", None, None),
        ("1e999", None, None),
    ],
)
def test_one_typed_number(text, decimal, expected):
    assert read_number(text, decimal) == expected


def test_a_typed_number_with_two_readings():
    with pytest.raises(InputError, match=r"1234 or 1\.234"):
        read_number("1,234")
