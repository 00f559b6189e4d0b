"""The textbook kd-tree of a data set, and its searches."""

from typing import NamedTuple

import algos
from algos.fast.arrays import Floats, Ints
from algos.fast.progress import with_progress
from algos.neighbors import trees
from algos.neighbors.encoding import fit_encoder
from algos.neighbors.kdtrace import BuildStep, Nodes, Trace, trace_build
from algos.splits import sample_rows
from data.sets.dataset import Dataset
from ui.results.cache import cached, shared

DIMENSIONS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32)
SIZES = (10, 30, 100, 300, 1000, 3000)


class Plan(NamedTuple):
    """Which tree: of n rows of a data set, and by which textbook's rules."""

    data: Dataset
    columns: tuple[int, ...]
    n: int
    median: str
    axes: str


class Tree(NamedTuple):
    plan: Plan
    rows: Ints  # of each point in the data set
    points: Floats
    nodes: Nodes
    steps: list[BuildStep]

    @property
    def places(self) -> Floats:
        """The point of each node."""
        return self.points[self.nodes.row]

    @property
    def features(self) -> list[str]:
        return self.plan.data.names(self.plan.columns)

    @property
    def levels(self) -> int:
        return self.steps[-1].depth + 1


class Search(NamedTuple):
    query: Floats
    p: float
    trace: Trace
    agrees: bool  # a full scan gives the same rows


@shared(entries=32)
def _grown(plan: Plan) -> tuple[trees.Tree, Ints, Nodes, list[BuildStep]]:
    """It holds no data set, since the cache keeps it."""
    values, rows = plan.data.points[:, plan.columns], sample_rows(len(plan.data.points), plan.n)
    encoder = fit_encoder(values, plan.data.categorical.take(plan.columns), "none")
    built = algos.build_kdtree(encoder.fill(values[rows]), median=plan.median, axes=plan.axes)
    return built, rows, built.nodes(), trace_build(built.textbook)


def tree(plan: Plan) -> Tree:
    built, rows, nodes, steps = _grown(plan)
    return Tree(plan, rows, built.points, nodes, steps)


@cached()
def search(plan: Plan, query: Floats, k: int, p: float) -> Search:
    built, *_ = _grown(plan)
    trace, scanned = built.trace(query, k, p=p), algos.nearest(built.points, [query], k, p=p)
    return Search(query, p, trace, trace.indices.tolist() == scanned.indices[0].tolist())


@cached()
def shares_entered(sizes: tuple[int, ...], dimensions: tuple[int, ...], k: int, p: float) -> list[float]:
    cases = with_progress([(n, d) for n in sizes for d in dimensions], "Searching random trees")
    return [trees.share_entered(n, d, min(k, n), p) for n, d in cases]
