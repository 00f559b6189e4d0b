"""K-means: each point joins its nearest centre, each centre moves to its points' mean, and so on.

A `Cloud` holds the (n, d) points and does the long loops over them. Its methods give what their
names say; `cloud.each(f, xs)` is `[f(cloud, x) for x in xs]`, and its `weights` are usually all 1.
The inertia, which K-means lowers, is the sum of squared distances to the points' centres.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import as_count, as_seed, check_choice
from algos.clusters.checks import as_centers, as_cloud, check_told_apart
from algos.fast.arrays import Floats, Ints, Labels
from algos.fast.cloud import Cloud
from algos.fast.progress import with_progress
from algos.fast.ties import at_least
from algos.record import Record

MAX_ITER = 300


class Step(NamedTuple):
    """A run just after its points were assigned, or its centres were moved."""

    kind: Literal["assign", "update"]
    iteration: int  # from 1
    centers: Floats  # (k, d)
    labels: Labels  # (n,)
    changed: int = 0  # how many labels this step changed
    relocated: tuple[int, ...] = ()  # the empty clusters that this step moved


@dataclass(frozen=True, eq=False)
class Clustering(Record):
    """Where a run ended."""

    centers: Floats  # (k, d)
    labels: Ints  # (n,): the nearest centre
    inertia: float
    start: Floats  # (k, d): as `init`, it replays the run
    iterations: int  # at most `max_iter`
    converged: bool  # False if `max_iter` stopped it

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.labels, minlength=len(self.centers))


def lloyd(cloud: Cloud, centers: Floats, max_iter: int = MAX_ITER) -> Iterator[Step]:
    """Assign and update in turn, until no point changes cluster."""
    labels = None
    for iteration in itertools.count(1):
        previous, labels = labels, cloud.nearest_center(centers)  # A tie goes to the earlier centre.
        changed = len(labels) if previous is None else int(np.count_nonzero(labels != previous))
        yield Step("assign", iteration, centers, labels, changed)
        if changed == 0 or iteration > max_iter:  # Either way, a run ends with an assign.
            return
        centers, empty = cloud.cluster_means(labels)  # `empty` lists the clusters with no point.
        if empty:
            centers = relocate(cloud, centers, labels, empty)
        yield Step("update", iteration, centers, labels, relocated=empty)


def relocate(cloud: Cloud, centers: Floats, labels: Labels, empty: tuple[int, ...]) -> Floats:
    """An empty cluster has no mean, so it moves to the point farthest from its own centre."""
    centers, errors = centers.copy(), cloud.squared_errors(centers, labels)
    for cluster in empty:
        farthest = at_least(errors, errors.max())  # Of those that tie, argmax gives the earliest.
        centers[cluster] = cloud.points[farthest.argmax()]
        # That point now has a centre, so the next empty cluster goes elsewhere.
        all_in_it = np.full_like(labels, cluster)
        errors = np.minimum(errors, cloud.squared_errors(centers, all_in_it))
    return centers


def kmeans_plus_plus(cloud: Cloud, luck: Floats) -> Floats:
    """k points that lie far apart, from (k, n_candidates) random numbers between 0 and 1.

    The first is any point. For each of the others, a few candidates are drawn, the likelier the
    farther they are from the centres so far, and the one that leaves the least inertia is kept.
    """
    errors = np.full(len(cloud.points), np.inf)  # Each point's squared distance to its nearest centre.
    rows: list[int] = []
    for draws in luck:
        candidates = cloud.draw_rows(errors, draws) if rows else cloud.draw_rows(cloud.weights, draws[:1])
        rows.append(cloud.add_best_center(candidates, errors))  # This lowers the errors too, in place.
    return cloud.points[rows]


def choose_starts(cloud: Cloud, k: int, init: str | ArrayLike, restarts: int, seed: int) -> list[Floats]:
    """The (k, d) centres that each run starts from. Given centres make one run."""
    rng, restarts = np.random.default_rng(as_seed(seed)), as_count(restarts, "restarts")
    if not isinstance(init, str):
        return [as_centers(init, k, cloud)]
    check_choice(init, "init", ("k-means++", "random"))
    if init == "random":  # The first k different points of a shuffle.
        shuffles = (rng.permutation(len(cloud.points)) for _ in range(restarts))
        return [cloud.points[cloud.distinct_rows(int(k), order)] for order in shuffles]
    n_candidates = 2 + int(math.log(k))  # As in scikit-learn.
    return cloud.each(kmeans_plus_plus, list(rng.random((restarts, k, n_candidates))))


def run(cloud: Cloud, start: Floats, max_iter: int = MAX_ITER) -> Clustering:
    """One run, to its end. A page can show its progress, and stop it between two steps."""
    steps = with_progress(lloyd(cloud, start, max_iter), "Running K-means", most=2 * max_iter + 1)
    for step in steps:
        end = step
    inertia = float(cloud.squared_errors(end.centers, end.labels).sum())
    iterations = min(end.iteration, max_iter)
    return Clustering(end.centers, end.labels.astype(np.int64), inertia, start, iterations, end.changed == 0)


def kmeans(
    points: ArrayLike,
    k: int,
    *,
    init: str | ArrayLike = "k-means++",
    restarts: int = 10,
    seed: int = 0,
    max_iter: int = MAX_ITER,
    p: float = 2,
) -> Clustering:
    """The best of several runs. `init` is "k-means++", "random", or (k, d) centres for one run.

    With `p=1`, points join the centre that is nearest by Manhattan distance.
    """
    cloud, max_iter = as_cloud(points, k, p), as_count(max_iter, "max_iter")
    starts = choose_starts(cloud, k, init, restarts, seed)
    fits = cloud.each(partial(run, max_iter=max_iter), starts)
    best = min(fits, key=lambda fit: fit.inertia)
    check_told_apart(best.sizes, best.converged)  # Refuses points so close that their squares round to 0.
    return best
