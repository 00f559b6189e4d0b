"""From a table and a choice of its columns to the points that the algorithms take."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
import pandas as pd

from algos.checks import InputError, check_choice
from algos.fast.arrays import Array, Floats, Ints
from data.sets.dataset import Dataset, Task
from data.tables.read import Table
from data.tables.roles import fold, holds_classes


def to_dataset(table: Table, features: Sequence[str], label: str | None, task: Task | None = None) -> Dataset:
    """The rows without a gap in the chosen columns. `task` overrides what the label seems to hold."""
    if label in features:
        raise InputError(f"The column {label!r} cannot be both the label and a feature. Choose it once.")
    points, rows = _complete_rows(table, features, label)
    if label is None:
        return Dataset(table.name, points, tuple(features), np.empty(0, np.int64), "none", rows)
    is_numeric = label in table.numeric
    values = table.frame[label].iloc[rows]
    if task is None:
        task = "regression" if is_numeric and not holds_classes(values.to_numpy()) else "classes"
    check_choice(task, "The task", ("classes", "regression"))
    if task == "classes":
        target, classes = _classes(table, label, rows)
    elif is_numeric:
        target, classes = values.to_numpy(copy=True), ()
    else:
        raise InputError(
            f"Regression predicts numbers, but the column {label!r} holds text such as {values.iloc[0]!r}. "
            "Treat it as classes, or choose another label."
        )
    return Dataset(table.name, points, tuple(features), target, task, rows, classes, label)


def match_features(table: Table, features: Sequence[str]) -> tuple[Floats, Ints]:
    """The points of a second file, with its columns found by name, and the rows that they come from."""
    by_key = {fold(name): name for name in reversed(table.frame.columns)}
    found = [name if name in table.frame else by_key.get(fold(name), "") for name in features]
    if missing := [name for name, match in zip(features, found, strict=True) if not match]:
        raise InputError(
            f"{table.name} has no column named {_listed(missing)}; it has {_listed(list(table.frame))}. "
            "Give it a header row with the same names as the first table."
        )
    return _complete_rows(table, found, None)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(repr, names[:10])) + (f" and {len(names) - 10:,} more" if len(names) > 10 else "")


def _complete_rows(table: Table, features: Sequence[str], label: str | None) -> tuple[Floats, Ints]:
    chosen = [*features, *([] if label is None else [label])]
    if not features:
        raise InputError(
            f"No column of {table.name} is chosen as a feature. Choose at least one with numbers."
        )
    if unknown := [name for name in chosen if name not in table.frame]:
        raise InputError(f"{table.name} has no column named {_listed(unknown)}. Choose among its columns.")
    if texts := sorted(set(features) - set(table.numeric)):
        raise InputError(
            f"Features must be numbers, but {table.name} has text or nothing in {_listed(texts)}. "
            "Fill in numbers, or choose other features."
        )
    gaps = table.frame[chosen].isna()
    rows = np.flatnonzero(~gaps.to_numpy().any(axis=1))
    if not len(rows):
        raise InputError(
            f"Every row of {table.name} has a gap in the chosen columns, "
            f"most often in {gaps.sum().idxmax()!r}. Leave that column out, or fill it in."
        )
    return np.ascontiguousarray(table.frame[list(features)].to_numpy()[rows]), rows


def _classes(table: Table, label: str, rows: Ints) -> tuple[Ints, tuple[str, ...]]:
    """Each row's class, and the classes' names in natural order."""
    written = table.raw[label].iloc[rows].str.strip()
    if label in table.numeric and label not in table.codes:
        _, first, target = np.unique(
            table.frame[label].to_numpy()[rows], return_index=True, return_inverse=True
        )
        return target, tuple(re.sub(r"(?<=\d)[.,]00?$", "", name) for name in written.iloc[first])
    spellings, distinct = pd.factorize(
        table.frame[label].iloc[rows] if label not in table.numeric else written
    )
    texts = distinct.tolist()
    keys = [fold(text).rstrip(".") for text in texts]
    # The commonest spelling comes last, and so names its class; of equals, the first in the file.
    counts: Array = np.bincount(spellings)
    names = {keys[n]: _tidy(texts[n]) for n in np.argsort(-counts, kind="stable")[::-1]}
    places = {key: place for place, key in enumerate(sorted(names, key=_natural))}
    return np.array([places[key] for key in keys], np.int64)[spellings], tuple(names[key] for key in places)


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _natural(text: str) -> list[tuple[int, str]]:
    """A key by which `type 2` comes before `type 10`."""
    parts = re.split(r"([0-9]+)", text)
    return [(len(part.lstrip("0")), part.lstrip("0")) if n % 2 else (0, part) for n, part in enumerate(parts)]
