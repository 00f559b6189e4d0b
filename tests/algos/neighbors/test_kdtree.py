import math

import numpy as np
import pytest

from algos.checks import InputError
from algos.neighbors.distance import minkowski
from algos.neighbors.kdtrace import trace_build
from algos.neighbors.knn import nearest
from algos.neighbors.trees import build_kdtree, share_entered

SIX = [(2, 3), (5, 4), (9, 6), (4, 7), (8, 1), (7, 2)]


def textbook_tree(points, rows, depth=0):
    """(row, axis, left, right), straight from the definition."""
    if not rows:
        return None
    axis, middle = depth % points.shape[1], len(rows) // 2
    rows = sorted(rows, key=lambda row: (points[row, axis], row))
    left, right = (textbook_tree(points, part, depth + 1) for part in (rows[:middle], rows[middle + 1 :]))
    return rows[middle], axis, left, right


def textbook_steps(tree, points, query, k, p, distances):
    """(kind, row) for each step of the recursive search."""
    if tree is None:
        return
    row, axis, left, right = tree
    yield "enter", row
    gap = query[axis] - points[row, axis]
    near, far = (left, right) if gap < 0 else (right, left)
    yield from textbook_steps(near, points, query, k, p, distances)
    distances.append(minkowski(points[row], query, p))
    yield "measure", row
    if far is not None:
        crosses = len(distances) < k or abs(gap) <= sorted(distances)[k - 1]
        yield "cross" if crosses else "prune", row
        yield from textbook_steps(far if crosses else None, points, query, k, p, distances)


def test_the_six_points_make_the_textbook_tree():
    nodes = build_kdtree(SIX, leaf_size=1).nodes()
    point = [SIX[row] for row in nodes.row]
    assert point == [(2, 3), (5, 4), (4, 7), (7, 2), (8, 1), (9, 6)]
    assert nodes.parent.tolist() == [1, 3, 1, -1, 5, 3]
    assert nodes.depth.tolist() == [2, 1, 2, 0, 2, 1]
    assert nodes.axis.tolist() == [0, 1, 0, 0, 0, 1]
    assert (nodes.lower[2].tolist(), nodes.upper[2].tolist()) == ([-math.inf, 4], [7, math.inf])


@pytest.mark.parametrize("leaf_size", [1, 32])
def test_the_textbook_search(leaf_size):
    tree = build_kdtree(SIX, leaf_size=leaf_size)
    trace, rows = tree.trace((3, 4.5), 1), tree.nodes().row
    assert [SIX[rows[node]] for node in trace.entered] == [(7, 2), (5, 4), (4, 7), (2, 3)]
    assert (SIX[trace.indices[0]], trace.n_distances) == ((2, 3), 4)
    assert trace.distances[0] == pytest.approx(1.8027756)
    assert [(step.kind, step.node, step.gap, step.child, step.kept) for step in trace.steps] == [
        ("enter", 3, -4, 1, False),
        ("enter", 1, 0.5, 2, False),
        ("enter", 2, -1, -1, False),
        ("measure", 2, -1, -1, True),
        ("measure", 1, 0.5, 0, True),
        ("cross", 1, 0.5, 0, False),
        ("enter", 0, 1, -1, False),
        ("measure", 0, 1, -1, True),
        ("measure", 3, -4, 5, False),
        ("prune", 3, -4, 5, False),
    ]
    radii = [step.radius for step in trace.steps if step.kind == "measure"]
    assert radii == pytest.approx([2.6926, 2.0616, 1.8028, 1.8028], abs=5e-5)


def test_the_lower_median_and_the_widest_axis():
    nodes = build_kdtree(SIX, median="lower").nodes()
    assert [SIX[row] for row in nodes.row[nodes.depth < 2]] == [(2, 3), (5, 4), (7, 2)]
    # The root's left cell spreads 3 in x and 4 in y; its right one 1 and 5.
    tall = [(x, 10 * y) for x, y in SIX]
    assert build_kdtree(SIX, axes="widest").nodes().axis.tolist() == [0, 1, 0, 0, 0, 1]
    nodes = build_kdtree(tall, axes="widest").nodes()
    assert (tall[nodes.row[nodes.depth == 0][0]], nodes.axis[nodes.depth < 2].tolist()) == (
        (5, 40),
        [1, 1, 1],
    )
    assert build_kdtree([(0.1, 0.4), (0.3, 0.6000000000000001)], axes="widest").nodes().axis[1] == 0


@pytest.mark.parametrize("median", ["upper", "lower"])
@pytest.mark.parametrize("axes", ["in_turn", "widest"])
def test_every_textbooks_tree_finds_the_nearest(median, axes):
    points, queries = np.split(np.random.default_rng(0).integers(6, size=(90, 3)) * [0.1, 0.3, 0.2], [80])
    tree = build_kdtree(points, median=median, axes=axes)
    assert [tree.trace(query, 4).indices.tolist() for query in queries] == nearest(
        points, queries, 4
    ).indices.tolist()
    assert sorted(step.cell[step.middle] for step in trace_build(tree.textbook)) == list(range(80))


def test_the_build_names_a_tie_at_the_median():
    root, *_ = trace_build(build_kdtree([(5, 1), (1, 2), (5, 3), (5, 4), (9, 5)]).textbook)
    assert (root.cell, root.middle, root.tied, root.spreads.tolist()) == ([1, 0, 2, 3, 4], 2, [1, 3], [8, 4])


@pytest.mark.parametrize("p", [1, 2, 2.5, math.inf])
@pytest.mark.parametrize(("n", "d", "k"), [(1, 2, 1), (2, 1, 2), (8, 2, 3), (100, 2, 1), (150, 3, 40)])
@pytest.mark.parametrize("whole", [False, True])
def test_the_steps_are_those_of_the_recursive_search(n, d, k, p, whole):
    table = np.random.default_rng(n).random((n + 3, d)) * 6
    points, queries = np.split(table.round() if whole else table, [n])
    tree, reference = build_kdtree(points, leaf_size=1), textbook_tree(points, list(range(n)))
    nodes = tree.nodes()
    for query in queries:
        steps = tree.trace(query, k, p=p).steps
        expected = textbook_steps(reference, points, query, k, p, [])
        assert [(step.kind, nodes.row[step.node]) for step in steps] == list(expected)
        seen, radius = [], math.inf
        for step in steps:
            if step.kind == "measure":
                seen = sorted({*seen, nodes.row[step.node]})
                best = nearest(points[seen], [query], min(k, len(seen)), p=p)
            assert step.best == (tuple(seen[i] for i in best.indices[0]) if seen else ())
            assert step.kept == (step.kind == "measure" and nodes.row[step.node] in step.best)
            assert step.radius_before == radius
            radius = step.radius
            assert radius == pytest.approx(best.distances[0, -1] if len(seen) >= k else math.inf)
            assert step.child == -1 or nodes.parent[step.child] == step.node


@pytest.mark.parametrize("n", [1, 2, 3, 4, 7, 8, 100])
def test_each_cell_holds_its_subtree(n):
    points = np.random.default_rng(n).random((n, 3))
    nodes = build_kdtree(points, leaf_size=1).nodes()
    for node in range(n):
        inside = ((nodes.lower[node] < points) & (points < nodes.upper[node])).all(axis=1)
        assert set(np.flatnonzero(inside)) == set(nodes.row[nodes.start[node] : nodes.stop[node]])


def test_copies_keep_the_tree_balanced():
    nodes = build_kdtree([[0, 0]] * 5000 + [[1, 1]] * 5000, leaf_size=1).nodes()
    assert nodes.depth.max() == 13
    assert sorted(nodes.row) == list(range(10_000))


def test_the_tree_keeps_its_own_points():
    points = np.array(SIX, float)
    tree = build_kdtree(points)
    points[:] = 0
    assert tree.query([[9, 6]], 1).indices[0, 0] == tree.trace([9, 6], 1).indices[0] == 2


@pytest.mark.parametrize(("dimensions", "about"), [(2, 17), (4, 50), (8, 400), (16, 1000)])
def test_pruning_fades_with_dimension(dimensions, about):
    mean = np.mean([share_entered(1000, dimensions, 1, 2, seed) for seed in range(5)])
    assert 1000 * mean == pytest.approx(about, rel=0.2)


def test_every_node_is_entered_when_all_are_wanted():
    assert share_entered(10, 2, 10) == 1


def test_bad_arguments():
    with pytest.raises(InputError, match="leaf_size"):
        build_kdtree(SIX, leaf_size=0)
    with pytest.raises(InputError, match="'lower'"):
        build_kdtree(SIX, median="mean")
    with pytest.raises(InputError, match="one point"):
        build_kdtree(SIX).trace(SIX, 1)
    with pytest.raises(InputError, match="at most 5"):
        share_entered(5, 2, 6)
