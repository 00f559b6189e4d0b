"""Works out what a column holds: numbers, categories, dates, free text or identifiers."""

import re
from statistics import fmean

import numpy as np

from data.tables.column import Column
from data.tables.grid import matches
from data.tables.kinds import Kind
from data.tables.options import ColumnType
from data.tables.vocabulary import AMOUNT_NAME, DATE_NAME, ID_NAME, LABEL_NAME, SERIAL_NAME

STRAY_SHARE = 0.2  # with more words than this among its numbers, a column is text
REPEAT_SHARE = 0.7  # with more distinct values than this among its cells, a column holds no categories
OPEN_CLASS = r"(?i)^(?:[<>≤≥]=? ?\d+|\d+ ?(?:\+|plus|(?:or |and )?(?:more|over|less)|(?:[-–]|to) ?\d+))$"
TICKS = re.compile(r"[1-9][0-9]?(, ?[1-9][0-9]?)*")
COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
REGION = re.compile(r"emea|apac|apj|latam|mena|anz|eu[nw]?e?|europe|asia|africa|oceania", re.IGNORECASE)
COUNTRY = re.compile(r"(?!NO)[A-Z]{2}")


def find_types(columns: list[Column]) -> list[ColumnType]:
    numeric = [column for column in columns if _holds_numbers(column)]
    has_points = any(column.mark == "." for column in numeric)
    can_spare = len(numeric) > 2 or len(columns) > 3
    # A first column of long numbers is suspect, unless the second has them too, as coordinates do.
    leader = columns[0] if len(columns) > 1 and not _is_long(columns[1]) else None
    types: list[ColumnType] = []
    for column in columns:
        if _holds_ticks(column, has_points=has_points):
            types.append("category")
        elif column in numeric:
            types.append(_number_type(column, leads=column is leader, can_spare=can_spare))
        else:
            types.append(_text_type(column, is_last=column is columns[-1]))
    return ["id", *types[1:]] if _starts_with_index(columns) else types


def _holds_numbers(column: Column) -> bool:
    """Among 1 to 5, `6+` is one more class and no slip of the pen."""
    if not _is_mostly(column.n_numbers, column):
        return False
    return not (column.n_words and column.holds_classes and matches(column.strays, OPEN_CLASS).any())


def _is_mostly(n: int, column: Column) -> bool:
    """Whether `n` cells are all of the column but for its gaps and a few strays."""
    n_all = column.n_numbers + column.n_words
    return n > 0 and n_all - n <= max(STRAY_SHARE * n_all, 1)


def _is_long(column: Column) -> bool:
    return column.n_numbers > 0 and column.is_whole and column.numbers.min() >= 1e4


def _holds_ticks(column: Column, *, has_points: bool) -> bool:
    """Whether cells such as `1,3` list ticked options: some list three, or decimals have points."""
    if not (column.counts[Kind.COMMA] and (has_points or column.n_words)):
        return False
    return all(map(_is_list_of_options, column.levels))


def _is_list_of_options(text: str) -> bool:
    options = [int(option) for option in text.split(",")] if TICKS.fullmatch(text) else []
    return len(set(options)) == len(options) > 0 and (max(options) < 10 or sorted(options) == options)


def _starts_with_index(columns: list[Column]) -> bool:
    """pandas and R write their row numbers under no name."""
    first, *others = columns
    is_unnamed = bool(others) and not first.heading and all(column.heading for column in others)
    return is_unnamed and first.is_whole and not first.counts[Kind.DATE] and first.n_levels == len(first.raw)


def _is_named_id(column: Column) -> bool:
    return bool(ID_NAME.fullmatch(column.words)) and not LABEL_NAME.fullmatch(
        column.words.removesuffix(" id")
    )


def _number_type(column: Column, *, leads: bool, can_spare: bool) -> ColumnType:
    if not column.is_whole or column.unit or LABEL_NAME.fullmatch(column.words):
        return "number"
    if DATE_NAME.fullmatch(column.words) and all(map(COMPACT_DATE.fullmatch, column.levels)):
        return "date"
    is_id = _is_code(column, leads=leads) or (can_spare and _counts_rows(column, leads=leads))
    return "id" if _is_named_id(column) or (is_id and column.n_numbers > 2) else "number"


def _is_code(column: Column, *, leads: bool) -> bool:
    numbers, n_distinct = column.numbers, column.n_distinct
    is_distinct = n_distinct >= 0.8 * len(numbers)
    if column.counts[Kind.CODE] > 0.02 * len(numbers) and (n_distinct > 60 or is_distinct):
        return True  # Fewer codes than that are more likely months or minutes.
    if is_distinct and column.heading and SERIAL_NAME.fullmatch(column.words):
        return True
    if leads and is_distinct and not column.heading:
        return _is_serial(column) and bool(np.median(numbers) >= 1e5)
    is_coordinate = column.words in ("x", "y", "northing", "easting")
    least_digits = 8 if is_coordinate or not is_distinct else 6 if leads else 7
    return _is_serial(column) and len(f"{numbers.min():.0f}") == len(f"{numbers.max():.0f}") >= least_digits


def _is_serial(column: Column) -> bool:
    """Serial numbers are long. Unlike amounts they are neither round nor grouped in thousands."""
    if not _is_long(column) or column.counts[Kind.POINT :].any() or AMOUNT_NAME.search(column.words):
        return False
    return bool((column.numbers % 10 == 0).mean() <= 0.5)


def _counts_rows(column: Column, *, leads: bool) -> bool:
    numbers = column.numbers
    if len(numbers) < 10 or numbers.min() not in (0, 1) or np.ptp(numbers) != len(numbers) - 1:
        return False
    return bool((np.diff(numbers) == 1).all()) or (leads and column.n_distinct >= 0.8 * len(numbers))


def _text_type(column: Column, *, is_last: bool) -> ColumnType:
    if _is_mostly(n_dates := column.counts[Kind.DATE], column) and n_dates > column.n_numbers:
        return "date"
    if _is_named_id(column):
        return "id"
    n, n_levels = column.n_texts, column.n_levels
    if n < 3 or (is_last and n < 10):
        return "category"
    if has_mixed_units(column) or _holds_sentences(column):
        return "text"
    if n_levels <= REPEAT_SHARE * n or n_levels < n < 10:
        return "category"
    return "id" if n_levels == n and not any(" " in text for text in column.levels) else "text"


def _holds_sentences(column: Column) -> bool:
    """The answers that a survey offers are long too, but they repeat."""
    is_long = fmean(text.count(" ") + 1 for text in column.levels) > 4
    return is_long and fmean(n == 1 for n in column.levels.values()) > 0.5


def has_mixed_units(column: Column) -> bool:
    """Measures that their column did not accept, too varied to be classes such as 1st and 2nd."""
    is_measured = column.counts[Kind.MEASURE] > 0 and _is_mostly(column.counts[Kind.MEASURE :].sum(), column)
    return bool(is_measured) and column.n_levels > min(20, REPEAT_SHARE * column.n_texts)


def names_places(column: Column) -> bool:
    """Whether the column holds regions, or mostly codes of countries, so that NA is one too."""
    n_countries = sum(bool(COUNTRY.fullmatch(text)) for text in column.levels)
    return any(map(REGION.fullmatch, column.levels)) or 2 * n_countries > len(column.levels)
