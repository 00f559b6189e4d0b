"""From a table and a choice of its columns to a data set."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from algos.checks import InputError, check_choice
from algos.fast.arrays import Array, Floats
from algos.fast.columns import side_by_side
from data.sets.dataset import Dataset, Task
from data.tables.categories import read_categories
from data.tables.column import holds_classes
from data.tables.table import Table


def to_dataset(table: Table, features: Sequence[str], label: str | None, task: Task | None = None) -> Dataset:
    """Every row, gaps and all. `task` overrides what the label seems to hold."""
    _check_columns(table, features, label)
    kinds = {name: read_categories(table, name) for name in features if table.types[name] == "category"}
    columns = [
        np.where(kinds[name].codes < 0, np.nan, kinds[name].codes) if name in kinds else amounts(table, name)
        for name in features
    ]
    places = {name: place for place, name in enumerate(table.types)}
    data = Dataset(
        name=table.name,
        points=side_by_side(columns),
        features=tuple(features),
        target=np.empty(0, np.int64),
        task="none",
        rows=np.arange(len(table.frame)),
        levels=tuple(kinds[name].names if name in kinds else () for name in features),
        dates=tuple(column for column, name in enumerate(features) if table.types[name] == "date"),
        places=tuple(places[name] for name in features),
        row_names=_row_names(table, label),
        notes=tuple(note for found in kinds.values() for note in found.notes),
    )
    return data if label is None else _with_label(data, table, label, task or _likely_task(table, label))


def amounts(table: Table, column: str) -> Floats:
    """A column of numbers, or of dates as days."""
    return table.dates(column) if table.types[column] == "date" else table.frame[column].to_numpy(float)


def _check_columns(table: Table, features: Sequence[str], label: str | None) -> None:
    if label in features:
        raise InputError(f"The column {label!r} cannot be both the label and a feature. Choose it once.")
    if not features:
        raise InputError(f"No column of {table.name} is a feature. Choose one, or correct a column's type.")
    usable = set(table.usable)
    for name in [*features, *([] if label is None else [label])]:
        if name not in table.types:
            raise InputError(f"{table.name} has no column named {name!r}. Choose among its columns.")
        if name != label and name not in usable:
            raise InputError(
                f"Features must be numbers, categories or dates, but {name!r} holds IDs or free text. "
                "Leave it out, or correct its type."
            )


def _likely_task(table: Table, label: str) -> Task:
    is_amount = table.types[label] == "number" and not holds_classes(table.frame[label].dropna().to_numpy())
    return "regression" if is_amount else "classes"


def _with_label(data: Dataset, table: Table, label: str, task: Task) -> Dataset:
    check_choice(task, "The task", ("classes", "regression"))
    known = table.frame[label].dropna()
    if known.empty:
        raise InputError(f"The column {label!r} is empty, so it cannot be the label. Choose another.")
    data = replace(data, task=task, target_name=label)
    if task == "classes":
        codes, classes, notes = read_categories(table, label)
        return replace(data, target=codes, classes=classes, notes=(*notes, *data.notes))
    if table.types[label] != "number":
        raise InputError(
            f"Regression predicts numbers, but the column {label!r} holds text such as {known.iloc[0]!r}. "
            "Treat it as classes, or choose another label."
        )
    return replace(data, target=amounts(table, label))


def _row_names(table: Table, label: str | None) -> Array:
    """The first column of IDs, if there is one."""
    ids = [name for name, column_type in table.types.items() if column_type == "id" and name != label]
    return table.written[ids[0]].str.strip().to_numpy(object, na_value="") if ids else np.empty(0, object)
