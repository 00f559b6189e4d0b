"""Works out from the first lines of a text file what parts its columns, and how many there are."""

import csv
import re
from collections import Counter
from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from data.tables.grid import TEXT
from data.tables.options import SEPARATORS

WIDE_SEPARATORS = {"，": ",", "；": ";", "、": ",", "\u3000": "\t"}
SAMPLE_LINES = 100
SAMPLE_BYTES = 200_000
# Points typed as "1,5 2,5", and one named column of such numbers, have commas that part nothing.
SPACED_CELLS = re.compile(r"(?:[-+]?\d+,\d+|[^\s,;|]+)(?: (?:[-+]?\d+,\d+|[^\s,;|]+))+")
QUOTED_CELL = re.compile(r'(?<![^,;|\t\n])"(?:[^"]|"")*+"(?=[,;|\t\n])')
ONE_COLUMN = re.compile(
    r"[^\d,;|\t\n][^,;|\t\n]*(?:\n[-+$€£]?\d+(?:,\d+|(?:,\d{3})+(?:\.\d+)?)?(?: ?[%€])?)+"
    r"|[^\s,;|]+\n\d[\d.,]* ([^\d\s,;|]+)(?:\n\d[\d.,]* \1)*"  # one name over amounts in one unit
)


def find_separator(text: bytes) -> str:
    import clevercsv

    lines = [re.sub(" +", " ", line.strip(" ")) for line in _sample(text)]
    if ONE_COLUMN.fullmatch("\n".join(lines)):
        return "\t"
    if all(map(SPACED_CELLS.fullmatch, lines)):
        return " "
    # A separator parts most of the rows below the titles. That rules out the punctuation of a name.
    lines = ([line for line in lines if not line.startswith("#")] or lines)[-20:]
    common = [mark for mark in SEPARATORS if 2 * sum(mark in line for line in lines) >= len(lines)]
    # Spaces also stand inside cells and beside other separators, so they come last.
    marks = [mark for mark in common if mark != " "] or common or ["\t"]
    dialect = clevercsv.Detector().detect("\n".join(line[:500] for line in lines), delimiters=marks)
    return dialect.delimiter if dialect and dialect.delimiter else marks[0]


def narrow_commas(text: bytes) -> bytes:
    """East Asian keyboards type wide commas. They part the columns if more rows then agree in length."""
    lines = _sample(text)
    for wide, narrow in WIDE_SEPARATORS.items():
        if any(wide in line for line in lines):
            as_typed = max(_agreeing(lines, mark) for mark in SEPARATORS if mark != " ")
            narrowed = _agreeing([line.replace(wide, narrow) for line in lines], narrow)
            if narrowed > max(as_typed, len(lines) / 2):
                return text.replace(wide.encode(), narrow.encode())
    return text


def holds_rows(cells: list[str]) -> bool:
    """Whether the cells of a lone column are whole rows. Decimal commas under one name are not."""
    lines = [cell for cell in cells if cell.strip()]
    if len(lines) < 2 or any("\n" in line or "\r" in line for line in lines):
        return False
    is_separated = any(_agreeing(lines, mark) > 0.8 * len(lines) for mark in ",;\t")
    return is_separated and not ONE_COLUMN.fullmatch("\n".join(lines))


def _agreeing(lines: list[str], separator: str) -> int:
    """How many lines the separator cuts into the commonest number of cells; 0 if that is one cell."""
    width, agreeing = _commonest(cut_line(line, separator) for line in lines)
    return agreeing if width > 1 else 0


def find_width(text: bytes, separator: str) -> tuple[int, bool]:
    """How many cells most rows have, and whether a run of separators counts as one."""
    sample = _sample(text)
    width, agreeing = _commonest(cut_line(line, separator) for line in sample)
    tight = [cut_line(line, separator, skip_runs=True) for line in sample]
    tight_width, tight_agreeing = _commonest(tight)
    # Columns lined up by eye have uneven runs of tabs. Those are no gaps: the rows agree better without them.
    # With other separators one such row is no proof, as it may be a header that ends in a comma.
    skip_runs = 0 < tight_width == max(map(len, tight)) and tight_agreeing > agreeing + (separator != "\t")
    return (tight_width if skip_runs else width), skip_runs


def close_up_quotes(text: bytes, separator: str) -> bytes:
    """Arrow takes a quote for a letter unless it follows the separator at once."""
    if f'{separator} "'.encode() not in text:
        return text
    cell = rf'(?m)(^|[{separator}]) *("(?:[^"]|"")*")'
    return pc.replace_substring_regex(pa.array([text], TEXT), cell, r"\1\2")[0].as_buffer().to_pybytes()


def spaces_to_tabs(text: bytes) -> bytes:
    """Where only the wide gaps line up, single spaces belong to the cells, as in `Iris setosa`."""
    sample = _sample(text)
    narrow, wide = r'("[^"\n]*")?[ \t]+', r'("[^"\n]*")?[ \t]{2,}'
    narrow_rows, wide_rows = ([re.findall(gap, line.strip()) for line in sample] for gap in (narrow, wide))
    lead = _commonest(wide_rows)[1] - _commonest(narrow_rows)[1]
    parts_numbers = any(re.search(r"\d \S|\t", line) for line in sample)
    gap = wide if all(wide_rows) and (lead > 0 or (lead == 0 and not parts_numbers)) else narrow
    lines = pc.ascii_trim_whitespace(pc.split_pattern(pa.array([text], TEXT), "\n").flatten())
    # The added gap lets a quoted cell at the end of a line match, and so keep its spaces.
    lines = pc.binary_join_element_wise(lines, pa.scalar("", TEXT), pa.scalar("  ", TEXT))
    lines = pc.ascii_rtrim(pc.replace_substring_regex(lines, gap, "\\1\t"), "\t")
    return "\n".join(lines.to_pylist()).encode()


def _commonest(rows: Iterable[list[str]]) -> tuple[int, int]:
    """The commonest length of the rows, and how many have it. Of two such lengths, the greater."""
    return max(Counter(map(len, rows)).items(), key=lambda pair: pair[::-1])


def cut_line(line: str, separator: str, *, skip_runs: bool = False) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    if len(cells) == 1 and separator in cells[0] and '"' in cells[0]:
        # A spreadsheet that expected another separator has put this whole row in quotes.
        cells = next(csv.reader([cells[0].replace("\n", " ")], delimiter=separator, skipinitialspace=True))
    return [cell for cell in cells if cell.strip()] if skip_runs else cells


def _sample(text: bytes) -> list[str]:
    """The first whole rows that are not empty, each on one line."""
    start = len(text) - len(text.lstrip(b"\n"))
    sample = text[start : start + SAMPLE_BYTES].decode(errors="ignore")
    *lines, partial = QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), sample).split("\n")
    return [line for line in lines if line.strip()][:SAMPLE_LINES] or [partial + " "]
