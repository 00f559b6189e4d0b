"""Proposes a role for each column: a feature, the label, or left out for a reason."""

import re

import pandas as pd

from data.tables.column import Column, fold, holds_classes
from data.tables.column_types import REPEAT_SHARE, has_mixed_units
from data.tables.options import ColumnType
from data.tables.units import CURRENCY
from data.tables.vocabulary import GROUP_NAME, KIND_NAME, LABEL_NAME, OUTCOME_NAME, PREDICTED_NAME, TRAIT_NAME

__all__ = ["fold", "holds_classes"]

MAX_PROPOSED_CLASSES = 50
MAX_PROPOSED_CATEGORIES = 100


def reason_left_out(column: Column, column_type: ColumnType, values: pd.Series) -> str:
    """Why a column is not proposed as a feature; empty if it is."""
    present = values.dropna()
    if present.empty:
        return "empty"
    if column_type == "id":
        return "ID"
    if column_type == "text":
        return "mixed units" if has_mixed_units(column) else "free text"
    if 2 * len(present) < len(values):
        return "mostly empty"
    if len(present) > 1 and (present == present.iloc[0]).all():
        return "constant"
    if column_type == "category" and len(column.levels) > MAX_PROPOSED_CATEGORIES:
        return f"over {MAX_PROPOSED_CATEGORIES} categories"
    return ""


def find_label(
    columns: dict[str, Column], types: dict[str, ColumnType], left_out: dict[str, str]
) -> str | None:
    """The outcome: known by its name, or else by standing last. In doubt there is none."""
    names = [name for name in columns if _may_be_label(columns[name], types[name], left_out.get(name))]
    if not names or all(name in left_out or name == names[-1] for name in columns):
        return None
    last, words = names[-1], {name: columns[name].words for name in reversed(names)}
    classes = [name for name in words if _looks_like_classes(columns[name], types[name])]
    candidates = [
        *([last] if LABEL_NAME.fullmatch(words[last]) or _is_y(last, words, classes) else []),
        *(name for name in words if OUTCOME_NAME.fullmatch(words[name])),
        *([last] if types[last] == "number" and _is_predicted(last, columns) else []),
        *(name for name in words if KIND_NAME.fullmatch(words[name])),
        *([last] if last in classes and _ends_like_outcome(columns[last], types[last]) else []),
        *(name for name in classes if GROUP_NAME.fullmatch(words[name])),
        *(
            name
            for name in (last, names[0])
            if name in classes and _stands_out(name, columns, types, classes)
        ),
    ]
    return candidates[0] if candidates else None


def _may_be_label(column: Column, column_type: ColumnType, reason: str | None) -> bool:
    if reason and reason != "empty" and column_type in ("number", "category"):
        # A label may be known for a few rows only.
        return reason != "constant" and bool(
            LABEL_NAME.fullmatch(column.words) or OUTCOME_NAME.fullmatch(column.words)
        )
    return not reason and column_type != "date"


def _looks_like_classes(column: Column, column_type: ColumnType) -> bool:
    if column_type == "category":
        return len(column.levels) <= MAX_PROPOSED_CLASSES
    numbers = column.numbers
    return (
        column.is_whole and holds_classes(numbers) and len(pd.unique(numbers)) <= REPEAT_SHARE * len(numbers)
    )


def _is_y(last: str, words: dict[str, str], classes: list[str]) -> bool:
    """After x alone, y is a coordinate."""
    return words[last] == "y" and len(words) > 2 and (last in classes or "x" not in words.values())


def _is_predicted(last: str, columns: dict[str, Column]) -> bool:
    """Whether the last column is named like a price, or is the only one with a currency sign."""
    priced = [name for name, column in columns.items() if re.fullmatch(CURRENCY, column.unit)]
    return priced == [last] or bool(PREDICTED_NAME.search(columns[last].words))


def _ends_like_outcome(column: Column, column_type: ColumnType) -> bool:
    """Counts and ratings are a few whole numbers too, so a named column of numbers must have just two."""
    is_class = column_type == "category" or not column.heading or len(pd.unique(column.numbers)) == 2
    return is_class and not TRAIT_NAME.fullmatch(column.words)


def _stands_out(
    name: str, columns: dict[str, Column], types: dict[str, ColumnType], classes: list[str]
) -> bool:
    """At either end of a table of measurements, the one column of classes is what they were taken for."""
    is_only = [other for other in classes if types[other] == "category"] == [name]
    return is_only or not columns[name].heading
