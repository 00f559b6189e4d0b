"""Typed cells as a data set, and as further points in that data set's terms: a query, or centres."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from algos.checks import InputError
from algos.fast.arrays import Floats
from algos.words import count, listing
from data.sets.dataset import NO_CLASS, Dataset, Task
from data.sets.lines import Cells, encode, is_number
from data.sets.parts import Layout, holds_numbers, meant_as_number, task_of, width_of
from data.tables.numbers import read_number

MOST_ROWS = 100
MOST_FEATURES = 10
MOST_CHARACTERS = 15_000  # in the link
EXAMPLE = "2_3_A~5_4_A~9_6_B~4_7_A~8_1_B~7_2_B"
UNKNOWN = ("", "?")


def check_cells(rows: Cells) -> None:
    """Refuse what would not fit in a link, and a row that has more cells than most."""
    if len(encode(rows)) > MOST_CHARACTERS:
        raise InputError(
            f"A typed table may have {MOST_ROWS} rows and {MOST_CHARACTERS:,} characters, so that it fits in "
            "a link. Shorten this one, or upload it on the page Your data."
        )
    longest = [row for row in rows if len(row) == width_of(rows)]
    if width_of(rows) > 3 and 2 * len(longest) < len(rows):
        raise InputError(
            f"The line {', '.join(longest[0])} has {len(longest[0])} cells, more than most of the others. "
            "Give every point the same cells, with commas between them if a label has spaces."
        )


def to_dataset(layout: Layout) -> Dataset:
    """The rows that have every feature, without their labels. With one feature they lie on a line."""
    (headings, cells), features, kept = layout, layout.features, layout.finished
    _check_size(len(cells), len(features))
    if not len(kept) or not features:
        raise InputError("Type at least one point, such as 2, 10 or, with a label, 2, 10, A.")
    names = [headings[column] for column in features]
    columns = [_feature(cells[:, column].tolist(), headings[column]) for column in features]
    if len(features) == 1:
        names, columns = [*names, "y" if names != ["y"] else "x"], [*columns, (np.zeros(len(cells)), ())]
    values, levels = zip(*columns, strict=True)
    points, row_names = np.column_stack(values)[kept], cells[kept if any(cells[:, 0]) else [], 0]
    data = Dataset("Typed points", points, tuple(names), kept[:0], "none", kept, mixed_units=False)
    return replace(data, levels=levels, row_names=row_names)


def _check_size(rows: int, features: int) -> None:
    for n, most, noun in ((rows, MOST_ROWS, "rows"), (features, MOST_FEATURES, "features")):
        if n > most:
            raise InputError(
                f"A typed table may have {most} {noun}, but this one has {n:,}. "
                "Delete some, or upload the table on the page Your data."
            )


def _feature(cells: list[str], heading: str) -> tuple[Floats, tuple[str, ...]]:
    """Numbers, or else the codes of categories, and those categories."""
    if holds_numbers([cell for cell in cells if cell]):
        return _numbers(cells, heading), ()
    levels = tuple(dict.fromkeys(filter(None, cells)))
    return np.array([levels.index(cell) if cell else np.nan for cell in cells], float), levels


def _numbers(cells: list[str], heading: str, advice: str = "") -> Floats:
    for row, cell in enumerate(cells, 1):
        if cell and not is_number(cell):
            raise InputError(f"Under {heading}, row {row} holds {cell!r} where a number belongs. {advice}")
    return np.array([read_number(cell) if cell else np.nan for cell in cells], float)


def labels_of(layout: Layout) -> list[str]:
    return [label for label in layout.cells[layout.finished, -1] if label not in UNKNOWN]


def with_labels(data: Dataset, layout: Layout, task: Task | None = None) -> Dataset:
    """The rows that have a label, with it. Without a `task`, the labels suggest one.

    Points that have no labels at all still have neighbours. They make one class, and have no `target_name`.
    """
    cells = ["" if label in UNKNOWN else label for label in layout.cells[:, -1]]
    labels, name = [cells[row] for row in data.rows], layout.headings[-1]
    if not any(labels):
        return replace(data, target=np.zeros(len(labels), int), task="classes", classes=("point",))
    if (task or suggested_task(labels_of(layout))) == "regression":
        amounts = _numbers(cells, name, "Correct it, or say that the labels are classes.")
        return replace(data, target=amounts[data.rows], task="regression", target_name=name).labelled
    codes, classes = _classes(labels)
    return replace(data, target=codes, task="classes", classes=classes, target_name=name).labelled


def suggested_task(labels: list[str]) -> Task:
    """A slip among amounts must not make classes of them. Among a few whole numbers, 6+ is a class."""
    if not holds_numbers(labels):
        return "classes"
    words = [label for label in labels if not is_number(label)]
    return "regression" if any(map(meant_as_number, words)) else task_of(labels)


def _classes(labels: list[str]) -> tuple[Floats, tuple[str, ...]]:
    """Each label's code, and the classes in order. 1 and 1.0 are one class."""
    given = [label for label in labels if label]
    numeric = all(map(is_number, given))
    keys = {label: (read_number(label), "") if numeric else (label.casefold(), label) for label in given}
    order = sorted(set(keys.values()))
    classes = tuple(next(label for label in given if keys[label] == key) for key in order)
    return np.array([order.index(keys[label]) if label else NO_CLASS for label in labels]), classes


def to_value(cell: str, data: Dataset, column: int) -> float:
    """A typed value of one feature: a number, a category's code or a date's days."""
    if levels := data.levels[column]:
        if cell not in levels:
            known = listing(levels, 7)
            raise InputError(f"No row has {cell!r} as its {data.features[column]}. They have {known}.")
        return levels.index(cell)
    if column in data.dates and not is_number(cell):
        return _days(cell)
    if (number := read_number(cell)) is None:
        raise InputError(f"{data.features[column]} is given as {cell!r}, where a number belongs.")
    return number


def _days(cell: str) -> float:
    try:
        return float((np.datetime64(cell) - np.datetime64(0, "D")) / np.timedelta64(1, "D"))
    except ValueError as error:
        raise InputError(f"{cell!r} is not a date. Write it as 2024-12-31.") from error


def to_point(row: list[str], data: Dataset, columns: Sequence[int]) -> Floats:
    """The values in a row, or those of the point that it names. NaN marks one that is missing.

    A feature that never varies, such as the y of points on a line, need not be typed.
    """
    if len(row) == 1 and row[0] in data.row_names:
        return data.points[data.row_names.tolist().index(row[0]), list(columns)]
    if len(row) > len(columns):  # It may have a name before its values, or a label after them.
        row = row[1:] if is_number(row[-1]) and not is_number(row[0]) else row
        row = row if is_number(row[-1]) else row[:-1]
    if len(row) > len(columns):
        raise InputError(f"({', '.join(row)}) has {len(row)} values, for {count(len(columns), 'feature')}.")
    point = np.where(data.spans == 0, data.middle, np.nan).take(columns)
    for place, cell in enumerate(row):
        point[place] = to_value(cell, data, columns[place]) if cell else point[place]
    return point
