"""The points of K-means, and the long loops over them."""

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np

from algos.fast import pool, seeding
from algos.fast.arrays import Floats, Ints, Labels, writeable
from algos.fast.assignment import Assigner
from algos.fast.means import RunningSums, measure_errors
from algos.fast.ties import at_most
from algos.fast.tiles import TILE, as_tiles

Result = TypeVar("Result")

# About how many passes over the points a run takes, to judge whether it is worth a thread.
PASSES = 5


class Cloud:
    """(n, d) points, each of which counts as often as its weight, a whole number, says.

    It keeps the last centres and labels, so as to spend its time on what has changed since. So one
    thread uses it at a time, and nobody changes labels that it has given.
    """

    def __init__(
        self, points: Floats, weights: Floats | None = None, *, manhattan: bool = False, threads: bool = True
    ) -> None:
        self.points = writeable(points)
        self.weights = np.ones(len(points)) if weights is None else weights
        self.manhattan, self._threads, self._k = manhattan, threads, 0
        self._tiled: list[Floats] = []  # Filled at the first need, and shared with the copies of `each`.
        self._room = np.empty(0)
        self._labels: Labels = np.empty(0, np.int32)

    def nearest_center(self, centers: Floats) -> Labels:
        """(n,) the nearest of the (k, d) centres to each point, or the earliest of those that tie."""
        if len(centers) != self._k:
            self._prepare(len(centers))
        if self.manhattan:
            distances = self.distances(centers)
            return at_most(distances, distances.min(axis=1, keepdims=True)).argmax(axis=1).astype(np.int32)
        labels = self._labels = self._labels.copy()
        if len(self._assigners) == 1:  # Small runs are many, and feel even the cost of handing out one job.
            self._assigners[0].assign(centers, labels)
        else:
            shares = zip(self._assigners, self._blocks, strict=True)
            jobs = [partial(assigner.assign, centers, labels[rows]) for assigner, rows in shares]
            pool.run_all(operator.call, jobs, cost=math.inf)
        return labels

    def cluster_means(self, labels: Labels) -> tuple[Floats, tuple[int, ...]]:
        """(k, d) means of the clusters that `nearest_center` gave, and those that are empty and have none."""
        return self._sums.means(labels)

    def squared_errors(self, centers: Floats, labels: Labels) -> Floats:
        """(n,) squared Euclidean distances from each point to its own centre."""
        errors = np.empty(len(self.points))
        measure_errors(self.points, centers, labels, errors)
        return errors

    def distances(self, centers: Floats) -> Floats:
        """(n, k) distances from each point to each centre."""
        order = 1 if self.manhattan else 2
        return np.column_stack([np.linalg.norm(self.points - center, order, axis=1) for center in centers])

    def draw_rows(self, chances: Floats, draws: Floats) -> Ints:
        """A row for each of `draws`, which lie between 0 and 1, with odds in proportion to `chances` (n,)."""
        rows = np.empty(len(draws), np.int64)
        seeding.draw_rows(chances, draws, np.empty(len(chances) // seeding.PART + 1), rows)
        return rows

    def add_best_center(self, rows: Ints, errors: Floats) -> int:
        """Lower the (n,) weighted squared `errors` by the best of `rows` as a centre, and give that row."""
        tiles = self._tiles()
        self._room = self._room if len(self._room) else np.zeros((2, (len(tiles) + 1) * TILE))
        return seeding.add_best_center(self.points, tiles, self.weights, rows, errors, self._room)

    def distinct_rows(self, most: int, order: Ints | None = None) -> list[int]:
        """The first `most` rows, in `order`, that are no copy of an earlier one, or as many as there are."""
        order = np.arange(len(self.points)) if order is None else order
        found: dict[bytes, int] = {}
        done = 0
        while len(found) < most and done < len(order):
            rows = order[done : done + max(most, min(done, 1024))]
            values = self.points[rows] + 0.0  # Adding 0 turns −0 into 0.
            keys = values.view(f"V{values[0].nbytes}").ravel().tolist()
            for key, row in zip(keys, rows.tolist(), strict=True):
                found.setdefault(key, row)
            done += len(rows)
        return list(found.values())[:most]

    def each(self, job: Callable[["Cloud", Floats], Result], inputs: list[Floats]) -> list[Result]:
        """`job(cloud, input)` for each input of k rows, side by side, each on a fresh copy of this cloud."""

        def alone(given: Floats) -> Result:
            # Threads share the jobs, or else the rows of a lone job.
            cloud = Cloud(self.points, self.weights, manhattan=self.manhattan, threads=len(inputs) == 1)
            cloud._tiled = self._tiled
            return job(cloud, given)

        return pool.run_all(alone, inputs, cost=PASSES * self.points.size * len(inputs[0]))

    def _tiles(self) -> Floats:
        if not self._tiled:
            self._tiled.append(as_tiles(self.points))
        return self._tiled[0]

    def _prepare(self, k: int) -> None:
        n = len(self.points)
        # An assign step checks every row in a few steps, and measures about a tenth.
        large = 5 * n + self.points.size * k / 10 >= pool.SMALL_JOB
        self._blocks = pool.blocks(n, math.ceil(n / pool.THREADS) if large and self._threads else n)
        self._assigners = [Assigner(self.points[rows], k) for rows in self._blocks]
        self._k, self._labels = k, np.zeros(n, np.int32)
        self._sums = RunningSums(self.points, self.weights, k)
