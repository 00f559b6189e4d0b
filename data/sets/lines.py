"""The cells of a small typed table, in its two written forms: lines of text, and `2_3_A~5_4_B` in a link."""

import re
from typing import TypeAlias
from urllib.parse import unquote

from algos.checks import InputError
from data.tables.numbers import read_number

Cells: TypeAlias = list[list[str]]

_ESCAPES = str.maketrans({"%": "%25", "_": "%5F", "~": "%7E"})
_FULL_WIDTH = str.maketrans("，；：（）", ",;:()")
# Coordinates in brackets, such as (2, 10), but not a unit such as (kg) or (m2).
_BRACKETED = re.compile(r"[(\[]+((?:[^()\[\]]*[,; ])?[-+−.]?\d[^()\[\]]*|[^()\[\]]*,[^()\[\]]*)[)\]]")
_NAME_FIRST = re.compile(r"([^\W\d]\w*\s*[:=]|[^\W\d]+\d+\s)\s*(?=[-+−.]?\d)")


def is_number(cell: str) -> bool:
    try:
        return any(map(str.isdigit, cell)) and read_number(cell) is not None
    except InputError:  # It is one of two numbers, and reading it will say so.
        return True


def encode(rows: Cells) -> str:
    return "~".join("_".join(cell.translate(_ESCAPES) for cell in row) for row in rows)


def decode(text: str) -> Cells:
    return _tidy([[unquote(cell) for cell in row.split("_")] for row in text.split("~")])


def split(text: str) -> Cells:
    """A row for each point in the text, however its cells are parted."""
    lines = text.translate(_FULL_WIDTH).splitlines()
    return _tidy([_cells(point) for line in lines for point in _points(line)])


def join(rows: Cells) -> str:
    """Text that `split` reads as these rows."""
    return "\n".join(map(_line, rows))


def _line(row: list[str]) -> str:
    plain_forms = ", ".join(row), "; ".join(row)
    return next((line for line in plain_forms if split(line) == [row]), "\t".join(row) + "\t")


def _tidy(rows: Cells) -> Cells:
    """Without spare spaces, empty cells at the end of a row, and empty rows."""
    rows = [[" ".join(cell.split()) for cell in row] for row in rows]
    for row in rows:
        while row and not row[-1]:
            row.pop()
    return [row for row in rows if row]


def _points(line: str) -> list[str]:
    """Books set many points on a line, as `A1(2, 10), A2(2, 5)` or as `(2, 10) red, (2, 5) blue`."""
    if "\t" in line or len(_BRACKETED.findall(line)) < 2:
        return [line]
    line = line.strip(" {}.")
    return re.split(r"[\s,;]*(?<![(\[])(?=[(\[])" if line[0] in "([" else r"(?<=[)\]])[\s,;]*", line)


def _cells(line: str) -> list[str]:
    if "\t" in line:  # From a spreadsheet, or from a book's table with (2, 10) in one cell.
        cells = line.split("\t")
        return [part for cell in cells for part in (_cells(cell) if _BRACKETED.fullmatch(cell) else [cell])]
    line = line.strip()
    if brackets := _BRACKETED.search(line):
        name = line[: brackets.start()].strip(" :=,;")
        label = re.sub(r"^[\s,;:=→]*(->)?|[\s,;.)\]]*$", "", line[brackets.end() :])
        return [*filter(None, [name]), *_parted(brackets[1]), *_parted(label)]
    if name_first := _NAME_FIRST.match(line):
        return [name_first[1].strip(" :="), *_parted(line[name_first.end() :])]
    return _parted(line)


def _parted(text: str) -> list[str]:
    """A comma is a decimal mark where something else parts the cells, and else it parts them."""
    if ";" in text:
        return text.split(";")
    if "," not in text:
        return text.split()
    pieces = re.split(r",\s+" if ", " in text else r"\s+", text.strip())
    if sum(map(is_number, pieces)) > 1 and all(_is_one_cell(piece) for piece in pieces):
        return pieces
    *first, last = text.split(",")
    number, _, label = last.strip().partition(" ")
    return [*first, number, label] if label and is_number(number) else [*first, last]


def _is_one_cell(piece: str) -> bool:
    return is_number(piece) or ("," not in piece and not is_number(piece.partition(" ")[0]))
