"""What each cell holds: a number in one of its many spellings, a gap, a date or a word."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from algos.checks import LARGEST_VALUE, InputError
from algos.fast.arrays import Array, Floats, Ints
from algos.fast.pool import blocks, run_all
from data.tables.grid import BLOCK_CELLS, Grid
from data.tables.options import MARKS


class Kind(IntEnum):
    BLANK = 0
    GAP = 1  # a word for "missing"
    DATE = 2
    WORD = 3
    # All the rest are numbers.
    NUMBER = 4  # the same with either decimal mark: 12
    CODE = 5  # has digits that a number would lose: 007
    POINT = 6  # a number only with a decimal point: 1.5 or 1,234,567
    COMMA = 7  # a number only with a decimal comma: 1,5 or 1.234.567
    OPEN_POINT = 8  # a different number with each: 1.234
    OPEN_COMMA = 9  # 1,234


def _spelling(decimal: str, thousands: str) -> str:
    """Numbers with these marks. Groups of two are Indian: 12,34,567."""
    grouped = rf"[1-9]\d{{0,2}}(?:(?:[{thousands}]\d{{3}})+|(?:['’\pZ]\d{{3}})+)|[1-9]\d?(?:,\d\d)+,\d{{3}}"
    plain = rf"(?:\d+[{decimal}]?\d*|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    amount = rf"(?:{plain}|(?:{grouped})(?:[{decimal}]\d*)?)(?:\pZ?[%\p{{Sc}}])?"
    return rf"^(?:(?:[-+−–]?(?:\p{{Sc}}\pZ*)?|\p{{Sc}}\pZ*[-−]){amount}|\(\p{{Sc}}?{amount}\)|{amount}-)$"


WITH_POINT, WITH_COMMA = _spelling(".", ","), _spelling(",", ".")
CODE = r"^(?:0\d+|\d{16,}|\+\d{9,})$"
# A class may be called "none" or "unknown", so those two are gaps among numbers only.
MISSING = r"n/?a|n\.a\.?|<na>|nan|nat|null|missing|\?+|\.+|[-–—]+|\\n|#[a-z/0]+[!?]|#n/?[av]"
MISSING_NUMBER = rf"(?i)^(?:{MISSING}|none|nil|unknown|n\.?d\.?|k\.a\.|not available|no data)$"
DATE = (
    r"^(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d{4}-\d\d$|\d\d?:\d\d"
    r"|\d\d?[- ]\pL{3,9}[- ]\d\d|\pL{3,9} \d\d?, \d{4})"
)


@dataclass(frozen=True, eq=False)
class Cells:
    """The meaning of a grid's cells. All arrays are (n, width)."""

    kinds: Array
    values: Floats  # NaN for all but numbers; 1.234 and 1,234 are read with a decimal point

    @cached_property
    def is_filled(self) -> Array:
        return self.kinds != Kind.BLANK

    @cached_property
    def is_number(self) -> Array:
        return self.kinds >= Kind.NUMBER

    @cached_property
    def is_word(self) -> Array:
        return (self.kinds == Kind.WORD) | (self.kinds == Kind.DATE)


def matches(texts: pa.Array, pattern: str) -> Array:
    return pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)


def trim(texts: pa.Array) -> pa.Array:
    return pc.utf8_trim(texts, " \t\n\r\0\u00a0\u2009\u200b\u202f\u3000\ufeff")


def read_cells(grid: Grid) -> Cells:
    kinds, values = np.empty(len(grid.texts), np.uint8), np.empty(len(grid.texts))

    def read(block: slice) -> None:
        kinds[block], values[block] = _read_block(trim(grid.texts[block]))

    run_all(read, blocks(len(kinds), BLOCK_CELLS), cost=100 * len(kinds))
    if grid.stored_numbers is not None:
        kinds[grid.stored_numbers & (kinds >= Kind.NUMBER)] = Kind.NUMBER
    return Cells(kinds.reshape(-1, grid.width), values.reshape(-1, grid.width))


def _read_block(texts: pa.Array) -> tuple[Array, Floats]:
    if not pc.all(pc.string_is_ascii(texts)).as_py():
        # East Asian keyboards type digits of their own. Other cells stay, or 5² would become 52.
        texts = pc.if_else(matches(texts, "[０-９]"), pc.utf8_normalize(texts, "NFKC"), texts)
    with_point, with_comma = matches(texts, WITH_POINT), matches(texts, WITH_COMMA)
    values = np.full(len(texts), np.nan)
    for chosen, decimal, thousands in ((with_point, ".", ","), (with_comma & ~with_point, ",", ".")):
        if chosen.any():
            values[chosen] = _to_floats(texts.filter(chosen), decimal, thousands)
    values[np.abs(values) > LARGEST_VALUE] = np.nan
    kinds = np.where(with_point, Kind.POINT, Kind.COMMA).astype(np.uint8)
    either, neither = with_point & with_comma, np.isnan(values)
    kinds[either] = _first_match(
        texts.filter(either), {r"\.": Kind.OPEN_POINT, ",": Kind.OPEN_COMMA, CODE: Kind.CODE}, Kind.NUMBER
    )
    kinds[neither] = _first_match(
        texts.filter(neither), {"^$": Kind.BLANK, MISSING_NUMBER: Kind.GAP, DATE: Kind.DATE}, Kind.WORD
    )
    return kinds, values


def _first_match(texts: pa.Array, kinds: dict[str, Kind], otherwise: Kind) -> Array:
    return np.select([matches(texts, pattern) for pattern in kinds], list(kinds.values()), otherwise)


def _to_floats(texts: pa.Array, decimal: str, thousands: str) -> Floats:
    texts = pc.replace_substring(pc.replace_substring(texts, thousands, ""), decimal, ".")
    try:
        return texts.cast(pa.float64()).to_numpy()
    except pa.ArrowInvalid:  # Only now pay for taking off currencies, spaces and signs such as (5) and 5-.
        sizes = pc.replace_substring_regex(texts, r"([eE]-)|[^\d.eE]", r"\1").cast(pa.float64()).to_numpy()
        return np.where(matches(texts, r"(?:^|[^eE])-|[−–(]"), -sizes, sizes)


def settle_marks(
    grid: Grid, kinds: Array, rows: Ints, columns: Ints, decimal: str | None, usual: str | None
) -> tuple[Array, list[str]]:
    """Which of the number `columns` have a decimal comma, and notes on that. `kinds` covers just those cells.

    A column's own cells decide. Failing that the other columns do, and then the separator.
    """
    if decimal:
        return np.full(len(columns), decimal == ","), [f"decimal {'comma' if decimal == ',' else 'point'}"]
    points, commas = (kinds == Kind.POINT).sum(axis=0), (kinds == Kind.COMMA).sum(axis=0)
    has_comma, undecided = commas > points, points + commas == 0
    marks = set(has_comma[~undecided].tolist())
    notes = ["decimal comma" if mark else "decimal point" for mark in sorted(marks)]
    if len(marks) == 1:
        return np.full(len(columns), marks.pop()), notes
    if usual:
        return np.where(undecided, usual == ",", has_comma), notes or [f"decimal {MARKS[usual]}"]
    for kind in (Kind.OPEN_COMMA, Kind.OPEN_POINT):
        if (is_open := (kinds == kind) & undecided).any():
            row, column = divmod(int(is_open.argmax()), len(columns))
            notes.append(_assume_point(grid, rows[row], columns[column], kind))
    return has_comma, notes


def _assume_point(grid: Grid, row: int, column: int, kind: Kind) -> str:
    """A note on a cell that nothing in the file explains, or a refusal where neither reading is usual."""
    cell = f"{grid.row(row)[column]} in row {row + 1:,}"
    if grid.separator != "," and (grid.separator == ";" or kind == Kind.OPEN_COMMA):
        raise InputError(
            f"The mark in {cell} may set off decimals or thousands, and no other cell tells which. "
            "Choose the decimal mark, or write the numbers with a decimal point and no thousands marks."
        )
    reading = "decimals" if kind == Kind.OPEN_POINT else "thousands"
    return f"the mark in {cell} is taken to set off {reading}: if it does not, choose the decimal mark"


def apply_marks(kinds: Array, values: Floats, has_comma: Array) -> None:
    """Correct `values` for each column's decimal mark. A number spelt for the other mark becomes a gap."""
    values[kinds == np.where(has_comma, Kind.POINT, Kind.COMMA)] = np.nan
    thousands = (kinds == Kind.OPEN_POINT) & has_comma
    values[thousands] = np.rint(values[thousands] * 1000)
    values[(kinds == Kind.OPEN_COMMA) & has_comma] /= 1000
