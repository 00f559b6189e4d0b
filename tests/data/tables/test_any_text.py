"""Any text in any cell gives a table or an InputError, and whatever is read can be used and exported."""

import csv
import io
from collections import Counter

import numpy as np
import pytest

from algos import InputError
from data import read_table
from data.export.results import plain_sheet, to_csv, with_results
from data.export.xlsx import to_xlsx
from data.tables import Options
from data.tables.options import COLUMN_TYPES
from data.tables.selection import to_dataset

PIECES = [
    *"0123456789,,..--+()%$€ :/;|\"'\t\n\r\0eE²１，−\u00a0\ufeff٣#=\\",
    *[
        "12",
        "234",
        "1,",
        "NA",
        " kg",
        "Total",
        "2024-",
        "13/",
        "Jan ",
        "12:30",
        "9" * 20,
        "e999",
        " p",
        "好",
        "6+",
        "0000",
    ],
]
COLUMNS = [
    ["1.5", "2", "30"],
    ["1,5", "2.000"],
    ["a", "b"],
    ["25/03/2024", "01/02/2024"],
    ["5 kg", "7 kg"],
    ["1", "2"],
    [""],
]


def random_rows(random):
    kinds = [COLUMNS[n] for n in random.integers(len(COLUMNS), size=random.integers(1, 5))]
    rows = [[f"c{n}" for n in range(len(kinds))]] * random.integers(2)
    rows += [[str(random.choice(kind)) for kind in kinds] for _ in range(random.integers(1, 14))]
    for _ in range(random.integers(1, 6)):
        text = "".join(PIECES[n] for n in random.integers(len(PIECES), size=random.integers(6)))
        rows[random.integers(len(rows))][random.integers(len(kinds))] = text
    return rows


def as_csv(rows, random):
    csv.writer(file := io.StringIO(), delimiter=random.choice(list(",;\t"))).writerows(rows)
    return file.getvalue().encode()


def as_workbook(rows, random):
    return to_xlsx({"a": plain_sheet({f"x{n}": column for n, column in enumerate(zip(*rows, strict=True))})})


def outcome(content, options):
    try:
        table = read_table(content, "table", options)
        assert table.frame.shape == table.raw.shape
        assert [name for name in table.frame if table.frame[name].dtype == float] == table.numeric
        sheet = with_results(table, [0], {"result": [1]})
        assert to_csv(sheet)
        assert to_xlsx({"a": sheet})
        assert len(to_dataset(table, table.features, table.label).points) == len(table.frame)
        assert read_table(content, "again", options, like=table).types == table.types
    except InputError:
        return "refused"
    return "read"


@pytest.mark.parametrize(("write", "n"), [(as_csv, 120), (as_workbook, 30)])
def test_any_text_in_any_cell(write, n):
    random, outcomes = np.random.default_rng(0), Counter()
    for _ in range(n):
        types = ((0, COLUMN_TYPES[random.integers(5)]),) if random.random() < 0.3 else ()
        outcomes[outcome(write(random_rows(random), random), Options(types=types))] += 1
    assert outcomes["read"] > outcomes["refused"] > 0
