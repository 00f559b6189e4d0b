"""Proposes a role for each column: a feature, the label, or left out for a reason."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from algos.fast.arrays import Array, Floats
from data.tables.cells import Kind

MAX_NUMBERED_CLASSES = 20
MAX_PROPOSED_CLASSES = 50
# These match a column's name, written as lower-case words.
ID_NAME = re.compile(
    r"(.* )?((customer|user|patient|passenger|row|uu)?id|(zip|post|postal) ?code|zip|phone|编号|序号)"
    r"|id .*|unnamed \d+"
)
SERIAL_NAME = re.compile(r"(.* )?(no|nr|num|number|code|key)|index|idx|row|rownames|obs|sample|")
DATE_NAME = re.compile(r"(?!.* (to|since) date)(.* )?(date|datetime|timestamp)|datum|日期")
LABEL_NAME = re.compile(
    r"(.* )?(label|class|target|species|diagnosis|outcome|variety|cultivar|类别|标签)( name)?"
    r"|labels|classes"
)
CLASS_NAME = re.compile(r"(.* )?(quality|category|type|group|cluster|survived|result)")


def fold(text: str) -> str:
    """The same for texts that differ only in letter case, spacing or how an accent is stored."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def holds_classes(numbers: Floats) -> bool:
    """Whether a target of numbers, without gaps, is a few whole ones."""
    return not (numbers % 1).any() and len(pd.unique(numbers)) <= MAX_NUMBERED_CLASSES


@dataclass(frozen=True, eq=False)
class Column:
    heading: str  # as written, and empty if there is none
    kinds: Array  # (n,)
    numbers: Floats | None  # (n,), with NaN for gaps, in a number column
    texts: pa.Array | None  # (n,), with null for gaps, in any other

    @cached_property
    def words(self) -> str:
        """`CustomerID` and `customer_id` both give `customer id`."""
        return fold(re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]", " ", self.heading))

    @cached_property
    def present(self) -> Floats:
        return np.empty(0) if self.numbers is None else self.numbers[~np.isnan(self.numbers)]

    @cached_property
    def n_present(self) -> int:
        return len(self.present) if self.texts is None else len(self.texts) - self.texts.null_count

    @cached_property
    def n_distinct(self) -> int:
        return len(pd.unique(self.present)) if self.texts is None else len(self.texts.drop_null().unique())


def propose(columns: dict[str, Column]) -> tuple[list[str], str | None, dict[str, str]]:
    """The features, the label, and the reason why each other column is neither."""
    n_numeric = sum(column.numbers is not None for column in columns.values())
    reasons = {
        name: _reason(column, is_first=place == 0, can_spare=n_numeric > 2)
        for place, (name, column) in enumerate(columns.items())
    }
    first, *others = columns
    if _is_row_index(columns[first]) and others and all(columns[name].heading for name in others):
        reasons[first] = "ID"
    usable = {name: columns[name] for name, reason in reasons.items() if reason in ("", "text")}
    label = _find_label(usable, n_features=list(reasons.values()).count(""))
    features = [name for name, reason in reasons.items() if not reason and name != label]
    return features, label, {name: reason for name, reason in reasons.items() if reason and name != label}


def _is_row_index(column: Column) -> bool:
    """pandas and R write their row numbers under no name."""
    return not column.heading and column.n_distinct == len(column.kinds) and not (column.present % 1).any()


def _reason(column: Column, *, is_first: bool, can_spare: bool) -> str:
    """Why a column is no feature; empty if it is one."""
    if column.n_present == 0:
        return "empty"
    if 2 * column.n_present < len(column.kinds):
        return "mostly empty"
    n_dates = np.count_nonzero(column.kinds == Kind.DATE)
    if 2 * n_dates > column.n_present or DATE_NAME.fullmatch(column.words):
        return "date"
    if _is_id(column, is_first=is_first, can_spare=can_spare):
        return "ID"
    if column.n_distinct == 1 and column.n_present > 1:
        return "constant"
    return "text" if column.numbers is None else ""


def _is_id(column: Column, *, is_first: bool, can_spare: bool) -> bool:
    numbers = column.present
    if (numbers % 1).any() or LABEL_NAME.search(column.words.removesuffix(" id")):
        return False
    if ID_NAME.fullmatch(column.words):
        return True
    if column.numbers is None or len(numbers) < 3:
        return False
    is_distinct = column.n_distinct >= 0.8 * len(numbers)
    if (column.kinds == Kind.CODE).any() and column.n_distinct > min(60, 0.8 * len(numbers)):
        return True  # Fewer codes than that are more likely months or minutes.
    if not is_distinct:
        return False
    if column.heading and SERIAL_NAME.fullmatch(column.words):
        return True
    counts_rows = len(numbers) >= 10 and numbers.min() in (0, 1) and np.ptp(numbers) == len(numbers) - 1
    # Sample numbers are long, and unlike prices they are not round.
    is_serial = not column.heading and numbers.min() >= 1e4 and np.median(numbers) >= 1e5
    is_serial = is_serial and (numbers % 10 == 0).mean() < 0.5
    in_order = bool((np.diff(numbers) == 1).all())
    return bool(can_spare and ((counts_rows and (in_order or is_first)) or (is_serial and is_first)))


def _find_label(columns: dict[str, Column], n_features: int) -> str | None:
    """By its name if possible, and otherwise by holding a few values that repeat."""
    names = [name for name, column in columns.items() if column.numbers is None or n_features > 1]
    if not names:
        return None
    last = list(columns)[-1]
    classes = [name for name in names if _looks_like_classes(columns[name], is_last=name == last)]
    texts = [name for name in classes if columns[name].numbers is None]
    # Counts and ratings are a few whole numbers too, so a named column of numbers needs more to show for it.
    numbered = [name for name in (last, names[0]) if name in classes and not columns[name].heading]
    if last in classes and n_features > 2 and (columns[last].n_distinct == 2 or columns[last].words == "y"):
        numbered.append(last)
    candidates = [
        *(name for name in reversed(names) if LABEL_NAME.fullmatch(columns[name].words)),
        *(name for name in reversed(classes) if CLASS_NAME.fullmatch(columns[name].words)),
        *([last] if last in texts + numbered else []),
        *texts,
        *numbered,
    ]
    return candidates[0] if candidates else None


def _looks_like_classes(column: Column, *, is_last: bool) -> bool:
    repeats = column.n_distinct <= 0.7 * column.n_present
    if column.numbers is not None:
        return repeats and holds_classes(column.present)
    return column.n_distinct <= MAX_PROPOSED_CLASSES and (repeats or (is_last and column.n_present < 10))
