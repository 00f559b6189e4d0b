"""The one record that every table becomes, whether bundled, typed or uploaded."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.plane import round_to_span
from algos.record import Record

Task = Literal["classes", "regression", "none"]
NO_CLASS = -1
SECONDS_A_DAY = 86_400


@dataclass(frozen=True, eq=False)
class Dataset(Record):
    """Every row of a table as numbers, and what those numbers stand for."""

    name: str
    points: Floats  # (n, d): a number, a category's code, or a date's days since 1970; NaN for a gap
    features: tuple[str, ...]
    target: Array  # (n,): a place in `classes` or NO_CLASS; a number or NaN; empty without a task
    task: Task
    rows: Ints  # (n,): where each row stands among the source's data rows, from 0
    classes: tuple[str, ...] = ()
    target_name: str = ""
    mixed_units: bool = True  # so the pages scale it unless told otherwise
    credit: str = ""
    levels: tuple[tuple[str, ...], ...] = ()  # for each feature, its categories in the order of their codes
    dates: tuple[int, ...] = ()  # the features that are dates
    places: tuple[int, ...] = ()  # each feature's column in the source, which is its name in a link
    row_names: Array = field(default_factory=lambda: np.empty(0, object))  # (n,) IDs or names, if it has any
    notes: tuple[str, ...] = ()  # what a page must say about it, such as spellings that were merged

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "levels", self.levels or ((),) * len(self.features))
        object.__setattr__(self, "places", self.places or tuple(range(len(self.features))))

    @cached_property
    def digest(self) -> str:
        """A hash of the whole content, which the caches key on."""
        words = (self.name, self.features, self.levels, self.dates, self.task, self.classes, self.target_name)
        sha = hashlib.sha256(repr((words, self.places, self.row_names.tolist())).encode())
        for array in (self.points, self.target, self.rows):
            sha.update(np.ascontiguousarray(array).data)
        return sha.hexdigest()

    @cached_property
    def has_label(self) -> Array:
        """For each row, whether its label is known."""
        if self.task == "none":
            return np.zeros(len(self.points), bool)
        return ~np.isnan(self.target) if self.task == "regression" else self.target != NO_CLASS

    @property
    def labelled(self) -> "Dataset":
        """The rows that a model can learn from, or be scored on."""
        return self if self.task == "none" or self.has_label.all() else self._with_label

    @cached_property
    def _with_label(self) -> "Dataset":
        kept = self.has_label
        names = self.row_names[kept] if len(self.row_names) else self.row_names
        return replace(
            self, points=self.points[kept], target=self.target[kept], rows=self.rows[kept], row_names=names
        )

    @cached_property
    def categorical(self) -> Array:
        """For each feature, whether it holds categories."""
        return np.array([len(names) > 0 for names in self.levels])

    @cached_property
    def gaps(self) -> Ints:
        """For each feature, the number of its gaps."""
        return np.isnan(self.points).sum(axis=0)

    @cached_property
    def _range(self) -> tuple[Floats, Floats]:
        """Each feature's lowest and highest value, or 0 if it has none."""
        return np.nan_to_num(np.fmin.reduce(self.points)), np.nan_to_num(np.fmax.reduce(self.points))

    @cached_property
    def spans(self) -> Floats:
        return self._range[1] - self._range[0]

    @cached_property
    def middle(self) -> Floats:
        """A round point near the mean, with the commonest of each feature's categories."""
        return np.array([self._middle_of(column) for column in range(len(self.features))])

    def _middle_of(self, column: int) -> float:
        values = self.points[~np.isnan(self.points[:, column]), column]
        if not self.spans[column]:
            return float(self._range[0][column])
        if self.levels[column]:
            return float(np.bincount(values.astype(int)).argmax())
        return round_to_span(values.mean(), self.spans[column], 2)

    @cached_property
    def poor_axes(self) -> Array:
        """For each feature, whether it holds categories or two values at most."""
        low, high = self._range
        return self.categorical | ~((low < self.points) & (self.points < high)).any(axis=0)

    def names(self, columns: Sequence[int]) -> list[str]:
        return [self.features[column] for column in columns]

    def name_of(self, row: int) -> str:
        """A row's own name, or else its number in the source, from 1."""
        return (self.row_names[row] if len(self.row_names) else "") or f"row {self.rows[row] + 1}"

    def text(self, row: int, column: int) -> str:
        """A cell in the table's own terms."""
        return self.describe(self.points[row, column], column)

    def describe(self, value: float, column: int) -> str:
        """A value of one feature in the table's own terms. A gap is empty."""
        if np.isnan(value):
            return ""
        if self.levels[column]:
            return self.levels[column][int(value)]
        if column in self.dates:
            moment = np.datetime64(round(value * SECONDS_A_DAY), "s")
            day, time = str(moment).split("T")
            if 0 <= self._range[0][column] <= self._range[1][column] < 1:  # Times of day, without a date.
                return time
            return f"{day} {time}".removesuffix(" 00:00:00")
        return f"{value:.15g}"
