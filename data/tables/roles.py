"""Proposes a role for each column: a feature, the label, or left out for a reason."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from data.tables.column import Column
from data.tables.column_types import REPEAT_SHARE, has_mixed_units
from data.tables.options import ColumnType
from data.tables.units import CURRENCY
from data.tables.values import Values
from data.tables.vocabulary import GROUP_NAME, KIND_NAME, LABEL_NAME, OUTCOME_NAME, PREDICTED_NAME, TRAIT_NAME

MAX_PROPOSED_CLASSES = 50
MAX_PROPOSED_CATEGORIES = 100


def propose(
    columns: dict[str, Column], types: dict[str, ColumnType], values: Values
) -> tuple[list[str], str | None, dict[str, str]]:
    """The features, the label, and the reason why each other column is neither."""
    reasons = {name: _reason(name, column, types[name], values) for name, column in columns.items()}
    fit = {
        name: column for name, column in columns.items() if _may_be_label(column, types[name], reasons[name])
    }
    label = _find_label(fit, types) if fit else None
    features = [name for name, reason in reasons.items() if not reason and name != label]
    if label and not features and not reasons[label]:
        features, label = [label], None
    return features, label, {name: reason for name, reason in reasons.items() if reason and name != label}


def _reason(name: str, column: Column, column_type: ColumnType, values: Values) -> str:
    """Why a column is no feature; empty if it is one."""
    if column_type == "date" and name not in values.days:
        return "day or month first?"
    amounts = values.numbers.get(name, values.days.get(name))
    present = values.texts[name].drop_null() if amounts is None else pa.array(amounts[~np.isnan(amounts)])
    if not len(present):
        return "empty"
    if column_type == "id":
        return "ID"
    if column_type == "text":
        return "mixed units" if has_mixed_units(column) else "free text"
    if 2 * len(present) < len(column.raw):
        return "mostly empty"
    if len(present) > 1 and pc.all(pc.equal(present, present[0])).as_py():
        return "constant"
    if column_type == "category" and column.n_levels > MAX_PROPOSED_CATEGORIES:
        return f"over {MAX_PROPOSED_CATEGORIES} categories"
    return ""


def _may_be_label(column: Column, column_type: ColumnType, reason: str) -> bool:
    if column_type not in ("number", "category") or reason in ("empty", "constant"):
        return False
    # A label may be known for a few rows only, or have very many classes.
    return not reason or any(pattern.fullmatch(column.words) for pattern in (LABEL_NAME, OUTCOME_NAME))


def _find_label(columns: dict[str, Column], types: dict[str, ColumnType]) -> str | None:
    """The outcome: known by its name, or else by standing last. In doubt there is none."""
    first, last = next(iter(columns)), next(reversed(columns))
    words = {name: columns[name].words for name in reversed(columns)}
    classes = [name for name in words if _looks_like_classes(columns[name], types[name])]
    # At either end of a table of measurements, the one column of classes is what they were taken for.
    ends = [name for name in (last, first) if name in classes]
    categories = [name for name in classes if types[name] == "category"]
    candidates = [
        *([last] if LABEL_NAME.fullmatch(words[last]) or _is_y(last, words, classes) else []),
        *(name for name in words if OUTCOME_NAME.fullmatch(words[name])),
        *([last] if types[last] == "number" and _is_predicted(last, columns) else []),
        *(name for name in words if KIND_NAME.fullmatch(words[name])),
        *([last] if last in classes and _ends_like_outcome(columns[last], types[last]) else []),
        *(name for name in classes if GROUP_NAME.fullmatch(words[name])),
        *(name for name in ends if categories == [name] or not columns[name].heading),
    ]
    return candidates[0] if candidates else None


def _looks_like_classes(column: Column, column_type: ColumnType) -> bool:
    if column_type == "category":
        return column.n_levels <= MAX_PROPOSED_CLASSES
    return column.holds_classes and column.n_distinct <= REPEAT_SHARE * column.n_numbers


def _is_y(last: str, words: dict[str, str], classes: list[str]) -> bool:
    """Beside x, y is more likely a coordinate."""
    return words[last] == "y" and len(words) > 2 and (last in classes or "x" not in words.values())


def _is_predicted(last: str, columns: dict[str, Column]) -> bool:
    """Whether the last column is named like a price, or is the only one with a currency sign."""
    priced = [name for name, column in columns.items() if re.fullmatch(CURRENCY, column.unit)]
    return priced == [last] or bool(PREDICTED_NAME.search(columns[last].words))


def _ends_like_outcome(column: Column, column_type: ColumnType) -> bool:
    """Counts and ratings are a few whole numbers too, so a named column of numbers must have just two."""
    is_class = column_type == "category" or not column.heading or column.n_distinct == 2
    return is_class and not TRAIT_NAME.fullmatch(column.words)
