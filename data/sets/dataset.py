"""The one record that every table becomes, whether bundled, typed or uploaded."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.plane import round_to_span
from algos.record import Record

Task = Literal["classes", "regression", "none"]


@dataclass(frozen=True, eq=False)
class Dataset(Record):
    """Complete rows of numbers, and what is known about each."""

    name: str
    points: Floats  # (n, d)
    features: tuple[str, ...]
    target: Array  # (n,): positions in `classes`, or the numbers to predict; empty without a task
    task: Task
    rows: Ints  # (n,): where each row stands among the source's data rows, from 0
    classes: tuple[str, ...] = ()
    target_name: str = ""
    mixed_units: bool = True  # so the pages scale it unless told otherwise
    credit: str = ""

    @cached_property
    def digest(self) -> str:
        """A hash of the whole content, which the caches key on."""
        words = (self.name, self.features, self.task, self.classes, self.target_name, self.points.shape)
        sha = hashlib.sha256(repr(words).encode())
        for array in (self.points, self.target, self.rows):
            sha.update(np.ascontiguousarray(array).data)
        return sha.hexdigest()

    @cached_property
    def middle(self) -> Floats:
        """A round point near the mean."""
        pairs = zip(self.points.mean(axis=0), self.spans, strict=True)
        return np.array(
            [
                round_to_span(mean, span, 2) if span else self.points[0, n]
                for n, (mean, span) in enumerate(pairs)
            ]
        )

    @cached_property
    def two_valued(self) -> Array:
        """For each feature, whether it takes two values at most, and so makes a poor axis."""
        return ((self.points == self.points.min(axis=0)) | (self.points == self.points.max(axis=0))).all(
            axis=0
        )

    @cached_property
    def spans(self) -> Floats:
        return np.ptp(self.points, axis=0)

    def names(self, columns: Sequence[int]) -> list[str]:
        return [self.features[column] for column in columns]
