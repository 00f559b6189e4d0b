"""Whether two clusters are separate groups: do the points thin out on the way from one to the other?"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.record import Record

# Places on the line between two centres, which stand at 0 and 1. Points are counted in each tenth.
EDGES = np.linspace(-0.5, 1.5, 21)
FIRST, SECOND = 5, 15  # The edges at which the centres stand.
# Every way to lay three windows: a peak round each centre, reaching 1 to 3 bins to either side, and
# a valley of at least 3 bins between them. A row holds the two reaches and the valley's two edges.
WINDOWS = np.array(
    [
        (left, right, start, stop)
        for left in (1, 2, 3)
        for right in (1, 2, 3)
        for start in range(FIRST + left, SECOND)
        for stop in range(start + 3, SECOND - right + 1)
    ]
)
# Other clusters take some of the points midway, so even a single group dips by about this factor.
WAIST = 1.15
POINTS_AN_ENTRY = 4  # With only so many points to each entry of the covariance, clusters count as round.
FEWEST_POINTS = 3  # A smaller cluster is a few strays, not a group.


@dataclass(frozen=True, eq=False)
class Valley(Record):
    """The points of two neighbouring clusters, seen along the line between their centres."""

    pair: tuple[int, int]
    counts: Ints  # (2, bins): each cluster's points between the EDGES
    depth: float  # how far the middle lies below the lower peak, in standard errors


def valleys(points: Floats, labels: Ints) -> Iterator[Valley]:
    """The valley between each cluster and its two nearest, the closest pair first."""
    clusters = groups(labels)
    members = [points[labels == cluster] for cluster in clusters]
    centers = np.array([each.mean(axis=0) for each in members])
    for a, b in _neighbors(centers):
        first, second = members[a] - centers[a], members[b] - centers[b]
        rounder = _rounder(np.vstack([first, second]))
        line = (centers[b] - centers[a]) @ rounder
        places = _places(first @ rounder, line), 1 - _places(second @ rounder, -line)
        counts = np.array([np.histogram(side, EDGES)[0] for side in places])
        yield Valley((clusters[a], clusters[b]), counts, depth(counts.sum(axis=0)))


def groups(labels: Ints) -> list[int]:
    """The clusters that are large enough to be groups."""
    return [cluster for cluster, size in enumerate(np.bincount(labels)) if size >= FEWEST_POINTS]


def depth(counts: Ints) -> float:
    """How far the valley lies below the lower of its two peaks, with the windows that show it best."""
    before = np.concatenate([[0], counts.cumsum()])
    left, right, start, stop = WINDOWS.T
    valley = before[stop] - before[start], (stop - start) / WAIST
    first = before[FIRST + left] - before[FIRST - left], 2 * left
    second = before[SECOND + right] - before[SECOND - right], 2 * right
    return float(np.minimum(_excess(*first, *valley), _excess(*second, *valley)).max())


def _excess(count: Ints, width: Ints, other_count: Ints, other_width: Floats) -> Floats:
    """By how many standard errors one window is more crowded than another: the root of the G-test."""
    counts, widths = np.array([count, other_count]), np.array([width, other_width])
    expected = widths * counts.sum(axis=0) / widths.sum(axis=0)
    ratios = np.divide(counts, expected, out=np.ones(counts.shape), where=counts > 0)
    g = 2 * (counts * np.log(ratios)).sum(axis=0)
    return np.asarray(np.sign(count - expected[0]) * np.sqrt(np.abs(g)))


def _neighbors(centers: Floats) -> list[tuple[int, int]]:
    if len(centers) < 2:
        return []
    distances = np.linalg.norm(centers[:, None] - centers, axis=2)
    nearest = distances.argsort(axis=1)[:, 1:3].tolist()
    pairs = {(min(a, b), max(a, b)) for a, others in enumerate(nearest) for b in others if distances[a, b]}
    return sorted(pairs, key=lambda pair: distances[pair])


def _rounder(offsets: Floats) -> Floats:
    """(d, d): the map that makes clusters round, so that long ones side by side are seen along their gap.

    Few points tell little about a shape, so it is blended with a ball.
    """
    n, d = offsets.shape
    doubt = min(1, POINTS_AN_ENTRY * d**2 / n)
    scatter = offsets.T @ offsets
    if doubt == 1 or not scatter.any():
        return np.eye(d)
    shape = (1 - doubt) * scatter * d / scatter.trace() + doubt * np.eye(d)
    return np.linalg.inv(np.linalg.cholesky(shape)).T


def _places(offsets: Floats, line: Floats) -> Floats:
    """Where a cluster's points lie on the line from their own centre, at 0, to another, at 1.

    Each point has pulled its centre sideways, and so tilted the line away from itself. With many
    features those tilts add up to a valley that is not there, so each is taken back.
    """
    along = offsets @ line / (line @ line)
    sideways = (offsets**2).sum(axis=1) / (line @ line) - along**2
    return np.asarray(along + sideways / (len(offsets) - 1))
