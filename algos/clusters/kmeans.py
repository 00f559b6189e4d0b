"""The public calls of K-means: the best of several runs, or one run step by step."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError, as_count, as_points, as_seed, check_choice
from algos.clusters.lloyd import State, last, lloyd
from algos.clusters.starts import INITS, Start, distinct_rows
from algos.fast.arrays import Floats, Ints
from algos.fast.means import squared_errors
from algos.fast.pool import run_all
from algos.record import Record

MAX_ITER = 300
# About how many passes over the points a run takes, to judge whether it is worth a thread.
PASSES = 5


@dataclass(frozen=True, eq=False)
class Step(Record):
    """A run just after its points were assigned, or its centres were moved."""

    kind: Literal["assign", "update"]
    iteration: int  # from 1
    centers: Floats  # (k, d)
    labels: Ints  # (n,)
    inertia: float  # of these labels and these centres
    changed: int  # how many labels this step changed
    relocated: tuple[int, ...]  # the empty clusters that this step moved to the farthest point


@dataclass(frozen=True, eq=False)
class Clustering(Record):
    """Where a run ended."""

    centers: Floats  # (k, d)
    labels: Ints  # (n,): the nearest centre
    inertia: float  # the sum of squared distances to the nearest centre
    start: Floats  # (k, d): as `init`, it replays the run
    iterations: int  # at most `max_iter`
    converged: bool  # False if `max_iter` stopped it
    sizes: Ints  # (k,)


def kmeans(
    points: ArrayLike,
    k: int,
    *,
    init: str | ArrayLike = "k-means++",
    restarts: int = 10,
    seed: int = 0,
    max_iter: int = MAX_ITER,
) -> Clustering:
    """The run with the least inertia. `init` is "k-means++", "random", or (k, d) centres for one run."""
    table, k, max_iter = as_points(points), as_count(k, "k"), as_count(max_iter, "max_iter")
    starts = _starts(table, k, init, [seed], as_count(restarts, "restarts"))
    # Threads share the runs, or else the rows of a lone run.
    finish = partial(_finish, table, max_iter=max_iter, pool=len(starts) == 1)
    inertia, start, end = min(run_all(finish, starts, cost=table.size * k * PASSES), key=lambda run: run[0])
    sizes = np.bincount(end.labels, minlength=k)
    if not end.changed and not sizes.all():
        raise InputError(
            f"Only {np.count_nonzero(sizes)} of {k} clusters can be told apart, as squared distances "
            "below about 1e-300 vanish. Scale the points up."
        )
    iterations = min(end.iteration, max_iter)
    return Clustering(end.centers, end.labels, inertia, start, iterations, not end.changed, sizes)


def kmeans_steps(
    points: ArrayLike, k: int, *, init: str | ArrayLike = "k-means++", seed: int = 0, max_iter: int = MAX_ITER
) -> Iterator[Step]:
    """The steps of one run: assign, update, assign and so on, ending with an assign.

    With `init=fit.start`, they end at that fit. With a seed, they are the first of its restarts.
    """
    # A copy, since the caller may change theirs between two steps.
    table, k, max_iter = as_points(points).copy(), as_count(k, "k"), as_count(max_iter, "max_iter")
    [start] = _starts(table, k, init, [seed], 1)
    return (_keep(table, state) for state in lloyd(table, np.ones(len(table)), start(), max_iter, pool=True))


def inertia_by_seed(points: ArrayLike, k: int, init: str, seeds: Iterable[int]) -> Floats:
    """(n_seeds,) the inertia that a single run ends with, for each seed."""
    table, k = as_points(points), as_count(k, "k")
    check_choice(init, "init", INITS)

    def inertia(start: Start) -> float:
        return _finish(table, start, max_iter=MAX_ITER, pool=False)[0]

    return np.array(run_all(inertia, _starts(table, k, init, seeds, 1), cost=table.size * k * PASSES))


def center_distances(points: ArrayLike, centers: ArrayLike) -> Floats:
    """(n, k) Euclidean distances from each point to each centre."""
    points = as_points(points)
    centers = as_points(centers, "centers", width=points.shape[1])
    squares = [squared_errors(points, centers, np.full(len(points), c)) for c in range(len(centers))]
    return np.sqrt(np.column_stack(squares))


def count_distinct(points: ArrayLike, most: int) -> int:
    """How many different rows there are, counting no further than `most`."""
    points = as_points(points)
    return len(distinct_rows(points, np.arange(len(points)), as_count(most, "most")))


def _starts(points: Floats, k: int, init: str | ArrayLike, seeds: Iterable[int], runs: int) -> list[Start]:
    """The start of each run of each seed."""
    seeds = [as_seed(seed) for seed in seeds]
    if (distinct := len(distinct_rows(points, np.arange(len(points)), k))) < k:
        raise InputError(
            f"{k:,} clusters need {k:,} distinct points, but the data has only {distinct:,} distinct "
            f"point{'s' if distinct > 1 else ''}. Ask for at most {distinct:,}."
        )
    if isinstance(init, str):
        check_choice(init, "init", INITS)
        return INITS[init](points, k, seeds, runs)
    centers = as_points(init, "init", width=points.shape[1])
    if len(centers) != k:
        raise InputError(f"init must hold one centre for each of the {k} clusters, but holds {len(centers)}.")
    return [centers.copy]


def _finish(points: Floats, choose: Start, *, max_iter: int, pool: bool) -> tuple[float, Floats, State]:
    """The final inertia, the start and the last state of one run."""
    start = choose()
    end = last(lloyd(points, np.ones(len(points)), start, max_iter, pool=pool))
    return _inertia(points, end), start, end


def _inertia(points: Floats, state: State) -> float:
    return float(squared_errors(points, state.centers, state.labels).sum())


def _keep(points: Floats, state: State) -> Step:
    kind, iteration, centers, labels, changed, relocated = state
    return Step(kind, iteration, centers.copy(), labels.copy(), _inertia(points, state), changed, relocated)
