import pickle

import numpy as np
import pytest

from algos import InputError
from data import limits, read_table
from data.tables import Options
from data.tables.selection import to_dataset

NAN = np.nan
PLAIN = "miles,hours,kind\n40920,8.25,café\n14488,-7.5,thé\n950,1.125,café\n75136,13,thé\n"
POINTS = [[40920, 8.25], [14488, -7.5], [950, 1.125], [75136, 13]]


def read(text, **options):
    return read_table(text.encode(), "table.csv", Options(**options))


def numbers(table):
    return table.frame[table.numeric].to_numpy()


def counted(header, row, n=12):
    return read("\n".join([header, *(row(i) for i in range(n))]))


@pytest.mark.parametrize(
    ("path", "sheet", "rows", "n_features", "label"),
    [
        ("tables/penguins.csv", None, 344, 7, "species"),
        ("tables/winequality-red.csv", None, 1599, 11, "quality"),
        ("tables/iris.data", None, 150, 4, "column 5"),
        ("tables/Mall_Customers.csv", None, 200, 3, "Genre"),
        ("tables/breast_cancer_data.csv", None, 569, 30, "diagnosis"),
        ("tables/breast-cancer-wisconsin.data", None, 699, 9, "column 11"),
        ("tables/seeds_dataset.txt", None, 210, 7, "column 8"),
        ("tables/watermelon_3.csv", None, 17, 8, "好瓜"),
        ("tables/datasets.xlsx", None, 32, 11, None),
        ("tables/datasets.xlsx", 1, 71, 1, "feed"),
        ("tables/datasets.xlsx", 2, 1000, 5, None),
        ("book/datingTestSet.txt", None, 1000, 3, "column 4"),
        ("book/datingTestSet2.txt", None, 1000, 3, "column 4"),
    ],
)
def test_public_files(reference, path, sheet, rows, n_features, label):
    table = read_table((reference / path).read_bytes(), path, Options(sheet=sheet))
    assert (len(table.frame), table.label, table.strays) == (rows, label, [])
    assert to_dataset(table, table.features, label).points.shape == (rows, n_features)


def test_uneven_tabs_agree_with_numpy(reference):
    path = reference / "tables/seeds_dataset.txt"
    np.testing.assert_array_equal(numbers(read_table(path.read_bytes(), path.name)), np.loadtxt(path))


SAVED = {
    "plain": PLAIN,
    "windows": PLAIN.replace("\n", "\r\n"),
    "old mac": PLAIN.replace("\n", "\r"),
    "no last line end": PLAIN.strip(),
    "empty rows": "\n" + PLAIN.replace("\n", "\n \n,,\n"),
    "tabs": PLAIN.replace(",", "\t"),
    "spaces": PLAIN.replace(",", "   "),
    "stray spaces": PLAIN.replace(",", " , "),
    "quotes": '"' + PLAIN.strip().replace(",", '", "').replace("\n", '"\n"') + '"',
    "trailing separator": PLAIN.replace("\n", ",\n"),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "german thousands": PLAIN.replace(",", ";").replace(".", ",").replace("40920", "40.920"),
    "english thousands": PLAIN.replace("40920", '"40,920"'),
    "spaced thousands": PLAIN.replace("40920", "40\u202f920").replace("14488", "14'488"),
    "money": PLAIN.replace("8.25", "$8.25").replace("-7.5", "($7.50)"),
    "other signs": PLAIN.replace("-7.5", "7.5-").replace("950", "９５０").replace("1.125", "1125e-3"),
    "titles": "Survey, spring 2024, by us, final\nRows,4\n\n" + PLAIN,
    "many comments": "# a remark\n" * 60 + PLAIN,
    "group names": "Travel,,Person\n" + PLAIN,
    "units": PLAIN.replace("kind\n", "kind\nkm,h,\n"),
    "footers": PLAIN + "Total,14.875,\n\nSource: our survey, 2nd wave\n",
    "excel's hint": "sep=;\n" + PLAIN.replace(",", ";"),
    "code fence": f"```csv\n{PLAIN}```\n",
    "markdown": "|" + PLAIN.replace("kind\n", "kind\n---,---,---\n").replace(",", "|").replace("\n", "|\n|"),
    "numpy": "# " + PLAIN.replace(",", " "),
}


@pytest.mark.parametrize("way", SAVED)
def test_the_ways_people_save_a_table(way):
    table = read(SAVED[way])
    assert (table.features, table.label, table.strays) == (["miles", "hours"], "kind", [])
    assert table.frame["kind"].tolist() == ["café", "thé"] * 2
    np.testing.assert_array_equal(numbers(table), POINTS)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(encoding):
    text = PLAIN.replace("kind", "boisson préférée")
    assert read_table(text.encode(encoding), "table.csv").frame.equals(read(text).frame)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 2", [[1, 2]]),
        ("1,2", [[1, 2]]),
        ("x y\n1 2", [[1, 2]]),
        ("1\t2\tA", [[1, 2]]),
        ("1, 2\n3, 4", [[1, 2], [3, 4]]),
        ("a;b\n1,5;2,5", [[1.5, 2.5]]),
        ("1,5 2,5\n3 4,5", [[1.5, 2.5], [3, 4.5]]),
        ("  1   2\n 10  20", [[1, 2], [10, 20]]),
        ("weight\n1,5\n2", [[1.5], [2]]),
        ("0,1\n2.5,3.5", [[0, 1], [2.5, 3.5]]),
        ("2000,2010\n5,6", [[2000, 2010], [5, 6]]),
        ("5.1,oops\n1,2\n3,4", [[5.1, NAN], [1, 2], [3, 4]]),
        ("1\t\t3\n4\t5\t6\n\t8\t9", [[1, NAN, 3], [4, 5, 6], [NAN, 8, 9]]),
        ("1\t\t3\n4\t5\n7\t8", [[1, 3], [4, 5], [7, 8]]),
        ("x\ty\tz\n1\t\t3\n4\t5\n7\t8\n1\t\t2", [[1, NAN, 3], [4, 5, NAN], [7, 8, NAN], [1, NAN, 2]]),
        ("x,y,z\n1,2\n3,4,5\n6,7\n", [[1, 2, NAN], [3, 4, 5], [6, 7, NAN]]),
        ("1\t2\n3\t4\n5 6", [[1, 2], [3, 4], [NAN, NAN]]),
        ("c,x,y\nm,-,-\nf,1,2\nm,3,4\nf,,", [[NAN, NAN], [1, 2], [3, 4], [NAN, NAN]]),
    ],
)
def test_few_and_awkward_rows_are_all_kept(text, expected):
    np.testing.assert_array_equal(numbers(read(text)), expected)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a,a,,b\n1,2,3,4\n", ["a", "a (2)", "column 3", "b"]),
        ("Sepal.Length,a:b,a[0],**x**,$x\n1,2,3,4,5\n", ["Sepal.Length", "a:b", "a[0]", "**x**", "$x"]),
        ("Sepal.Length,$5\n1,2\n3,4\n", ["Sepal.Length", "$5"]),
        ("Na,K\n1,2\n", ["Na", "K"]),
        ("country,2019,2020\nA,1.5,2\nB,3,4\n", ["country", "2019", "2020"]),
        ("0,1\n" + "0.5,1.5\n" * 12, ["0", "1"]),
        ('"a" "b c"\n"1" 2 3\n"2" 4 5\n', ["column 1", "a", "b c"]),
        ("petal size  kind\n5.1  Iris setosa\n4.9  Iris virginica\n", ["petal size", "kind"]),
        ("Year,2024\nRows,3\n\nname,v\nA,1\nB,2\nC,5\n", ["name", "v"]),
    ],
)
def test_names(text, names):
    table = read(text)
    assert list(table.frame) == list(table.raw) == names


def test_the_header_can_be_corrected():
    text = "Title\n\n1,2.5\n3,4\n5,6\n"
    assert read(text).header == 0
    assert list(read(text, header=2).frame) == ["1", "2.5"]
    assert read(PLAIN, header=0).raw.iloc[0].tolist() == ["miles", "hours", "kind"]
    with pytest.raises(InputError, match="Row 9 cannot be the header"):
        read(text, header=9)


@pytest.mark.parametrize("way", SAVED)
def test_the_header_that_was_found_can_be_passed_back(way):
    found = read(SAVED[way])
    assert read(SAVED[way], header=found.header).frame.equals(found.frame)


def test_short_rows_are_noted():
    assert read("1 2 3\n4 6\n7 8 9").notes[-1] == "1 short row filled up with gaps at the end (row 2)"


def test_skipped_rows_are_noted():
    notes = read("Our survey\n" + PLAIN.replace("950", "\n950") + "Total,1,\n").notes
    assert notes[-3:] == [
        "1 row skipped above the table (row 1: Our survey)",
        "1 row skipped below the table (row 8: Total 1)",
        "1 empty row skipped",
    ]


@pytest.mark.parametrize(
    "gap", ["", " ", "NA", "n/a", "?", "-", "NULL", "nan", "#N/A", "#DIV/0!", "None", "."]
)
def test_spellings_of_missing(gap):
    table = read(PLAIN.replace("8.25", gap))
    assert (table.frame["hours"].isna().tolist(), table.strays) == ([True, False, False, False], [])
    assert table.raw["hours"][0] == gap


@pytest.mark.parametrize("word", ["oops", "inf", "1e999", "5²", "7,5"])
def test_a_stray_is_reported_with_its_row_in_the_file(word):
    table = read(f"Title\n\nx;y\n1;2.5\n\n3;{word}\n5;6.5\n7;8.5\n")
    assert (table.features, table.strays) == (["x", "y"], [("y", 6, word)])
    assert np.isnan(table.frame["y"][1])


@pytest.mark.parametrize("text", ["a;b\n1.234;2\n3.456;4", "a\tb\n1,234\t2\n3,456\t4"])
def test_an_open_mark_is_not_guessed(text):
    with pytest.raises(InputError, match=r"1.234 in row 2.*decimal mark"):
        read(text)
    assert {read(text, decimal=mark).frame["a"][0] for mark in ".,"} == {1.234, 1234}


def test_a_usual_reading_of_an_open_mark_is_noted():
    table = read('a,b\n"1,234",2\n"3,456",4')
    assert table.frame["a"][0] == 1234
    assert "1,234 in row 2" in table.notes[-1]


def test_columns_are_left_out_with_a_reason():
    table = counted(
        "CustomerID,n,zero,none,rare,day,name,x,y,class",
        lambda i: (
            f"{i * 7:04},{i + 1},0,,{i if i < 3 else ''},2024-01-{i + 1:02},p{i},{i / 2},{i * i},{i % 2}"
        ),
    )
    assert (table.features, table.label) == (["day", "x", "y"], "class")
    assert table.left_out == {
        "CustomerID": "ID",
        "n": "ID",
        "zero": "constant",
        "none": "empty",
        "rare": "mostly empty",
        "name": "ID",
    }
    assert table.numeric == ["zero", "rare", "x", "y", "class"]


def test_measurements_are_not_taken_for_ids_or_labels():
    table = counted("price,acid,month,rooms", lambda i: f"{200_000 + i * 1371},{i * 3},{i % 4:02},{i % 3}")
    assert (table.features, table.label) == (["price", "acid", "month", "rooms"], None)
    assert counted("x,y", lambda i: f"{i},{i * i}").features == ["x", "y"]


def test_the_digest_follows_content_and_options():
    tables = [read(PLAIN), read(PLAIN.replace("950", "951")), read(PLAIN, header=0), read(PLAIN, decimal=".")]
    assert len({table.digest for table in tables}) == 4
    assert pickle.loads(pickle.dumps(tables[0])).digest == read(PLAIN).digest


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \r\n\n", "empty"),
        (b"x,y\n", "No row of data"),
        (b'[{"x": 1, "y": 2}]', "no table"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "no table"),
        (b"x,y\n1,2\n3,4,5\n6,7\n", "Row 3 has 3 cells"),
        (b'x,y,t\n1,2,"a\n3,4,b\n5,6,c\n', "quotation mark .* line 2"),
        (PLAIN.encode() + b"123,4", "cut off"),
        (b"1,2\n" * 500_001, "500,000 rows"),
        (b"1\n" * 5_000_000, "500,000 rows"),
        (b"1," * 2000 + b"1\n", "2,000 columns"),
        (b"1," * 1999 + b"1\n" + b"\n" * 100_000 + b"1,2\n", "cells at most"),
        (bytes(limits.MAX_FILE_MB * limits.MB + 1), "50 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(content, cause):
    with pytest.raises(InputError, match=cause):
        read_table(content, "table.csv")


def test_a_table_as_wide_as_the_limit():
    points = np.random.default_rng(0).normal(size=(120, limits.MAX_COLUMNS))
    table = read("\n".join(",".join(map(repr, row)) for row in points.tolist()))
    np.testing.assert_array_equal(table.frame[table.features], points)


def test_damaged_files_give_a_table_or_an_input_error():
    random, outcomes = np.random.default_rng(0), set()
    for _ in range(300):
        content = bytearray(random.choice(list(SAVED.values())).encode())
        for place in random.integers(len(content), size=3):
            content[place] = random.choice(list(b'",;\t \n.-1e#\0\xff'))
        try:
            table = read_table(bytes(content[: random.integers(1, 2 * len(content))]), "table.csv")
            outcomes.add(table.frame.shape == table.raw.shape)
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
