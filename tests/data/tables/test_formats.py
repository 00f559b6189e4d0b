import gzip
import io
import zipfile

import numpy as np
import pytest

from algos import InputError
from data import limits, read_table
from data.tables import Options

HEADER = "width,mass,sort"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.fixture
def text(fruit):
    return "\n".join([HEADER, *fruit.lines()]) + "\n"


FORMS = {
    "rows in quotes": lambda text: "".join(f'"{line}"\n' for line in text.splitlines()),
    "rows in quotes, padded": lambda text: "".join(f'"{line}";;\n' for line in text.splitlines()),
    "semicolon rows in quotes": lambda text: "".join(
        f'"{line}"\n' for line in text.replace(",", ";").replace(".", ",").splitlines()
    ),
    "some rows in quotes": lambda text: "".join(
        '"' + line.replace("lime", '""lime""') + '"\n' if "lime" in line else line + "\n"
        for line in text.splitlines()
    ),
    "wide commas": lambda text: text.replace(",", "，"),
    "some wide commas": lambda text: text.replace(",l", "，l"),
    "wide semicolons": lambda text: text.replace(",", "；"),
    "end-of-file mark": lambda text: text + "\x1a",
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_text(fruit, text, form):
    fruit.check(read_table(FORMS[form](text).encode(), "fruit.csv"))


def test_a_wide_comma_inside_a_cell_stays(text):
    table = read_table(text.replace("plum", "甜，软").encode(), "fruit.csv")
    assert table.frame["sort"][0] == "甜，软"


def test_a_lone_column_of_amounts_is_not_cut():
    assert read_table(b'price\n"1,234.5"\n"2,500.25"\n"3,000.5"\n', "a").frame["price"][1] == 2500.25


def test_the_encoding_and_the_separator_can_be_corrected():
    content = "size µm;a,b\n1;2,5\n3;4,5\n".encode("cp1252")
    table = read_table(content, "a", Options(encoding="cp1252", separator=";"))
    assert table.frame.to_dict("list") == {"size µm": [1, 3], "a,b": [2.5, 4.5]}


@pytest.mark.parametrize("sign", "€£")
def test_currency_signs_from_windows(fruit, sign):
    fruit.check(read_table("\n".join([HEADER, *fruit.lines(sign + "{},{},{}")]).encode("cp1252"), "a"))


PACKINGS = {
    "gzip": gzip.compress,
    "zip": lambda content: zipped({"fruit.csv": content}),
    "zip from a Mac": lambda content: zipped(
        {"a/": "", "a/fruit.txt": content, "__MACOSX/a/._fruit.txt": "x"}
    ),
    "zip with notes": lambda content: zipped({"README.txt": "x", "fruit.names": "x", "fruit.data": content}),
}


@pytest.mark.parametrize("packing", PACKINGS)
def test_a_packed_table(fruit, text, packing, monkeypatch):
    content = PACKINGS[packing](text.encode())
    fruit.check(read_table(content, "fruit"))
    with pytest.raises(InputError, match="cut off"):
        read_table(content[:-30], "fruit")
    monkeypatch.setattr(limits, "MAX_FILE_MB", 1)
    with pytest.raises(InputError, match="unpacks to more"):
        read_table(PACKINGS[packing](b"1,2\n" * 300_000), "fruit")


def test_an_archive_of_two_tables_names_them(text):
    with pytest.raises(InputError, match=r"2 files .* a\.csv and b\.csv"):
        read_table(zipped({"a.csv": text, "b.csv": text}), "fruit.zip")


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_damaged_entry(text, method):
    content = bytearray(zipped({"a.csv": text}, method))
    content[44:60] = b"\xff" * 16
    with pytest.raises(InputError, match="damaged"):
        read_table(bytes(content), "fruit.zip")


ARFF = r"""% 1. Title: fruit, 2024
%    5.1,3.5,1.4
@RELATION 'our fruit'

@ATTRIBUTE 'width, outer'	REAL % in cm
@attribute grade{1,2,3}
@attribute note string
@attribute class {'sweet plum',lime}

@DATA
% 3 rows
3.500, 1, 'it\'s 5% off', 'sweet plum'
?,2,"a, b",lime, {2}
4.250,2,?,lime % checked
%
"""


def test_arff():
    table = read_table(ARFF.encode(), "fruit.arff")
    assert list(table.frame) == ["width, outer", "grade", "note", "class"]
    np.testing.assert_array_equal(table.frame["width, outer"], [3.5, np.nan, 4.25])
    assert table.frame["note"].fillna("").tolist() == ["it's 5% off", "a, b", ""]
    assert table.frame["class"].tolist() == ["sweet plum", "lime", "lime"]
    assert (table.types["grade"], table.label) == ("category", "class")


@pytest.mark.parametrize(("tail", "cause"), [("", "lacks"), ("@data\n{0 1.5, 3 lime}\n", "sparse")])
def test_arff_that_cannot_be_read(tail, cause):
    with pytest.raises(InputError, match=cause):
        read_table((ARFF.split("@DATA")[0] + tail).encode(), "fruit.arff")


@pytest.mark.parametrize("cell", ['"' + "a\n" * 70_000 + '"', "a" * 5_000_000], ids=["quoted", "plain"])
def test_a_huge_cell_is_named(cell):
    with pytest.raises(InputError, match="100,000 characters at most, but one in row 3"):
        read_table(f"x,y,note\n1,2,a\n3,4,{cell}\n5,6,b\n".encode(), "a")


def test_one_byte_too_many():
    with pytest.raises(InputError, match="50 MB at most, but this one has just over that"):
        read_table(bytes(limits.MAX_FILE_MB * limits.MB + 1), "a")


def test_the_awkward_files(reference):
    weights = [12.5, 14.25, 11.5, 13.75, 15.5, 12.25, 31.5, 29.75, 33.25, 30.5, 28.25, 32.5]
    paths = [path for path in (reference / "awkward").iterdir() if path.suffix != ".md"]
    assert paths
    for path in paths:
        table = read_table(path.read_bytes(), path.name)
        first, _ = table.numeric
        assert table.frame[first].fillna(12.25).tolist() == weights, path.name
        assert table.label == list(table.frame)[-1], path.name
        assert table.frame[table.label].notna().all(), path.name


def test_a_space_before_a_quote_goes_only_outside_cells():
    table = read_table(b'x, note\n1, "a, b"\n2,"said, ""no"""\n3, "ends, "\n', "a")
    assert table.raw["note"].tolist() == ["a, b", 'said, "no"', "ends, "]
