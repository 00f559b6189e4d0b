"""The k nearest points to each query, exactly."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from algos.checks import Floats, InputError, Ints, as_count, as_points, as_power
from algos.partition import BATCH, partition
from algos.record import Record
from algos.search import search


@dataclass(frozen=True, eq=False)
class Neighbors(Record):
    """Nearest first. Points that tie have the very same distance here, and the lower row comes first."""

    indices: Ints  # (n_queries, k): rows of the points
    distances: Floats  # (n_queries, k)

    def first(self, k: int) -> "Neighbors":
        """What a search for fewer neighbours would give."""
        k = as_k(k, self.indices.shape[1], "neighbours found")
        return Neighbors(self.indices[:, :k], self.distances[:, :k])


def as_k(k: object, most: int, of: str = "training rows") -> int:
    count = as_count(k, "k")
    if count > most:
        raise InputError(f"k must be at most {most}, the number of {of}, but is {count}. Choose a smaller k.")
    return count


def as_search(points: ArrayLike, queries: ArrayLike, k: int, p: float) -> tuple[Floats, Floats, int, float]:
    """The checked arguments of a search."""
    points = as_points(points)
    return points, as_points(queries, "queries", width=points.shape[1]), as_k(k, len(points)), as_power(p)


def scan(points: ArrayLike, queries: ArrayLike, k: int, *, p: float = 2) -> Neighbors:
    """The k nearest of points (n, d) to each of queries (n_queries, d), by looking at every point."""
    points, queries, k, p = as_search(points, queries, k, p)
    return Neighbors(*search(partition(points, len(points)), queries, k, p))


def nearest(points: ArrayLike, queries: ArrayLike, k: int, *, p: float = 2) -> Neighbors:
    """What `scan` gives, by whichever way is quickest."""
    return find(*as_search(points, queries, k, p))


def find(points: Floats, queries: Floats, k: int, p: float) -> Neighbors:
    """`nearest`, for arguments that have been checked."""
    return Neighbors(*search(partition(points, BATCH), queries, k, p))
