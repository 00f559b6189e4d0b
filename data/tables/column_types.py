"""Works out what a column holds: numbers, categories, dates, free text or identifiers."""

import re

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from data.tables.column import Column, holds_classes
from data.tables.grid import matches
from data.tables.kinds import Kind
from data.tables.options import ColumnType
from data.tables.vocabulary import AMOUNT_NAME, DATE_NAME, ID_NAME, LABEL_NAME, SERIAL_NAME

STRAY_SHARE = 0.2  # with more words than this among its numbers, a column is text
REPEAT_SHARE = 0.7  # with more distinct values than this among its cells, a column holds no categories
OPEN_CLASS = r"(?i)^(?:[<>≤≥]=? ?\d+|\d+ ?(?:\+|plus|(?:or |and )?(?:more|over|less))|\d+ ?(?:[-–]|to) ?\d+)$"
COMPACT_DATE = r"^(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])$"
REGION = re.compile(
    r"(?!NO)[A-Z]{2}|(?i:emea|apac|apj|latam|lac|mena|anz|row|eu[nrw]e?|europe|asia|africa|oceania)"
)


def find_types(columns: list[Column]) -> list[ColumnType]:
    numeric = [_holds_numbers(column) for column in columns]
    has_points = any(
        column.mark == "." for column, is_numeric in zip(columns, numeric, strict=True) if is_numeric
    )
    can_spare = sum(numeric) > 2 or len(columns) > 3
    # Long numbers in the first column are suspect, unless the second has them too, as coordinates do.
    leads = len(columns) > 1 and not (
        numeric[1] and np.median(columns[1].numbers[:100]) >= 1e4 and columns[1].is_whole
    )
    types: list[ColumnType] = []
    for place, column in enumerate(columns):
        if _holds_ticks(column, has_points=has_points):
            types.append("category")
        elif numeric[place]:
            types.append(_number_type(column, is_first=place == 0 and leads, can_spare=can_spare))
        else:
            types.append(_text_type(column, is_last=place == len(columns) - 1))
    if _is_row_index(columns[0]) and len(columns) > 1 and all(column.heading for column in columns[1:]):
        types[0] = "id"
    return types


def _holds_numbers(column: Column) -> bool:
    return _is_mostly(column.n_numbers, column) and not _is_scale_with_words(column)


def _is_mostly(n: int, column: Column) -> bool:
    """Whether `n` cells are all of the column but for its gaps and a few strays."""
    n_all = column.n_numbers + column.n_words
    return n > 0 and n_all - n <= max(STRAY_SHARE * n_all, 1)


def _is_scale_with_words(column: Column) -> bool:
    """Among 1 to 5, `6+` is one more class and no slip of the pen."""
    return bool(column.n_words and holds_classes(column.numbers) and matches(column.strays, OPEN_CLASS).any())


def _holds_ticks(column: Column, *, has_points: bool) -> bool:
    """Whether cells such as `1,3` list ticked options: some list three, or decimals have points."""
    if not (column.counts[Kind.COMMA] and (has_points or column.n_words)) or len(column.levels) > 1000:
        return False
    if not column.levels.index.str.fullmatch(r"[1-9][0-9]?(, ?[1-9][0-9]?)*").all():
        return False
    lists = [[int(option) for option in text.split(",")] for text in column.levels.index]
    return all(
        len(set(ticks)) == len(ticks) and (max(ticks) < 10 or sorted(ticks) == ticks) for ticks in lists
    )


def _is_row_index(column: Column) -> bool:
    """pandas and R write their row numbers under no name."""
    is_index = not column.heading and column.is_whole and not column.counts[Kind.DATE]
    return is_index and len(column.raw.unique()) == len(column.raw)


def _number_type(column: Column, *, is_first: bool, can_spare: bool) -> ColumnType:
    if not column.is_whole or column.unit or LABEL_NAME.fullmatch(column.words.removesuffix(" id")):
        return "number"
    if DATE_NAME.fullmatch(column.words) and column.levels.index.str.fullmatch(COMPACT_DATE).all():
        return "date"
    if ID_NAME.fullmatch(column.words):
        return "id"
    is_id = _is_code(column, is_first=is_first) or (can_spare and _counts_rows(column, is_first=is_first))
    return "id" if is_id and len(column.numbers) > 2 else "number"


def _is_code(column: Column, *, is_first: bool) -> bool:
    numbers, n_distinct = column.numbers, len(pd.unique(column.numbers))
    is_distinct = n_distinct >= 0.8 * len(numbers)
    if column.counts[Kind.CODE] > 0.02 * len(numbers) and (n_distinct > 60 or is_distinct):
        return True  # Fewer codes than that are more likely months or minutes.
    if is_distinct and column.heading and SERIAL_NAME.fullmatch(column.words):
        return True
    # Serial numbers are long and of one length, and unlike prices they are not round.
    if numbers.min() < 1e4 or AMOUNT_NAME.search(column.words) or (numbers % 10 == 0).mean() > 0.5:
        return False
    shortest, longest = (len(f"{number:.0f}") for number in (numbers.min(), numbers.max()))
    if is_first and is_distinct and not column.heading:
        return bool(np.median(numbers) >= 1e5)
    return (
        shortest == longest >= (6 if is_first and is_distinct else 8)
        and not column.counts[Kind.POINT :].any()
    )


def _counts_rows(column: Column, *, is_first: bool) -> bool:
    numbers = column.numbers
    if len(numbers) < 10 or numbers.min() not in (0, 1) or np.ptp(numbers) != len(numbers) - 1:
        return False
    return bool((np.diff(numbers) == 1).all()) or (is_first and len(pd.unique(numbers)) >= 0.8 * len(numbers))


def _text_type(column: Column, *, is_last: bool) -> ColumnType:
    if _is_mostly(column.counts[Kind.DATE], column) and column.counts[Kind.DATE] > column.n_numbers:
        return "date"
    if ID_NAME.fullmatch(column.words) and not LABEL_NAME.fullmatch(column.words.removesuffix(" id")):
        return "id"
    levels, n = column.levels, column.levels.sum()
    if n < 3 or (is_last and n < 10):
        return "category"
    n_words = levels.index[:1000].str.count(" ").to_numpy() + 1
    if has_mixed_units(column) or (n_words.mean() > 4 and (levels == 1).mean() > 0.5):
        return "text"
    if len(levels) <= REPEAT_SHARE * n or len(levels) < n < 10:
        return "category"
    return "id" if len(levels) == n and n_words.max() == 1 else "text"


def has_mixed_units(column: Column) -> bool:
    """Measures that their column did not accept, too varied to be classes such as 1st and 2nd."""
    is_measured = (
        column.counts[Kind.MEASURE] and column.counts[Kind.MEASURE :].sum() > 0.8 * column.levels.sum()
    )
    return bool(is_measured) and len(column.levels) > min(20, REPEAT_SHARE * column.levels.sum())


def has_na(column: Column) -> bool:
    return (
        bool(column.counts[Kind.DOUBT])
        and pc.any(pc.equal(pc.utf8_trim_whitespace(column.raw), "NA")).as_py()
    )


def names_places(column: Column) -> bool:
    """Whether the column's other texts are regions or countries, so that NA is one too."""
    return 2 * sum(bool(REGION.fullmatch(text)) for text in column.levels.index[:300]) > len(
        column.levels[:300]
    )
