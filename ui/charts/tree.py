"""A kd-tree, drawn twice: as cuts in the plane, and as a tree. A node has the same look in both."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import altair as alt
import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.neighbors.kdtrace import Nodes, SearchStep
from algos.plane import Window, ball
from ui.charts.base import ACCENT, GREY, look, xy
from ui.charts.plane import dot_size, paths, plane
from ui.charts.spec import COLOR, ENDS, INK, SHAPE, SIZE, WIDTH, Spec, fill, finish, source

ASPECT = 1.15
MOST_CUTS = 127
MOST_RINGED = 10
FADED = f"{GREY}90"
WHOLE_TREE = 63  # Larger trees are cut short.
TOP_LEVELS = 6


class Progress(NamedTuple):
    """How far the build or the search has come. Masks and lists are of nodes."""

    built: Array
    current: Ints
    entered: Ints = np.empty(0, int)
    pruned: Ints = np.empty(0, int)  # the roots of the subtrees that were skipped
    best: Ints = np.empty(0, int)
    radius: float = np.inf


def building(nodes: Nodes, levels: int) -> Progress:
    newest = np.flatnonzero(nodes.depth == levels - 1)
    return Progress(nodes.depth < levels, newest if len(newest) <= MOST_RINGED else newest[:0])


def searching(nodes: Nodes, done: Sequence[SearchStep], *, finished: bool) -> Progress:
    return Progress(
        built=nodes.depth >= 0,
        current=np.array([step.node for step in done[-1:] if not finished], int),
        entered=np.array([step.node for step in done if step.kind == "enter"], int),
        pruned=np.array([step.child for step in done if step.kind == "prune"], int),
        best=np.flatnonzero(np.isin(nodes.row, done[-1].best if done else [])),
        radius=done[-1].radius if done else np.inf,
    )


def partition(
    nodes: Nodes,
    places: Floats,
    names: Array,
    at: Progress,
    window: Window,
    pair: list[int],
    titles: Sequence[str],
    query: Floats | None = None,
    p: float = 2,
    *,
    pick: bool = False,
) -> Spec:
    """`places` are the nodes' points and `names` their labels, or none. Features `pair` are on the axes."""
    is_flat, places, across = places.shape[1] == 2, places[:, pair], np.equal.outer(nodes.axis, pair)
    lower, upper = (side[:, pair].clip(window.lower, window.upper) for side in (nodes.lower, nodes.upper))
    style, entered, seen = _style(nodes, at), _mask(nodes, at.entered), window.holds(places)
    # The cuts nearest the root, of those in view, and all that the search has used.
    in_view = np.flatnonzero(at.built & (lower < upper).all(axis=1))
    levels = np.count_nonzero(np.bincount(nodes.depth[in_view]).cumsum() <= MOST_CUTS)
    cuts = np.union1d(in_view[nodes.depth[in_view] < levels], at.entered)
    cuts = cuts[across[cuts].any(axis=1)]
    # Of more than two features, cells would cover one another.
    cells = np.concatenate([at.pruned, at.current]) if is_flat else cuts[:0]
    is_pruned = np.arange(len(cells)) < len(at.pruned)
    center = places[:0] if query is None else query[pair]
    return plane(
        window.corners,
        titles,
        aspect=ASPECT,
        pick=pick,
        boxes=xy(lower[cells])
        | xy(upper[cells], "2")
        | {"color": np.where(is_pruned, GREY, ACCENT), "opacity": np.where(is_pruned, 0.22, 0.08)},
        cuts=xy(np.where(across, places, lower)[cuts])
        | xy(np.where(across, places, upper)[cuts], "2")
        | {
            "color": style["color"][cuts],
            "width": np.where(entered[cuts], 2.2, 1.2 if len(cuts) < 64 else 0.6),
        },
        points=xy(places[seen]) | _part(style, seen) | {"size": dot_size(int(seen.sum()))},
        centers=xy(places[at.best]) | _part(style, at.best) | {"size": 130},
        rings=xy(places[at.current]) | {"size": 420},
        ball=paths(ball(center, at.radius, p) if np.isfinite(at.radius) else places[:0]),
        names=xy(places[: len(names)]) | {"text": names},
        query=xy(center),
    )


def diagram(nodes: Nodes, names: Array, at: Progress) -> Spec:
    """Of a large tree, the top levels, or the nodes that the search has met."""
    drawn = np.flatnonzero(_drawn(nodes, at))
    is_search = at.built.all() and len(at.entered) > 0
    rank = np.zeros(len(nodes.row))
    rank[drawn] = (np.arange(len(drawn)) + 0.5) / len(drawn)
    height = (nodes.depth + 0.5) / (nodes.depth[drawn].max() + 1)
    drawn = drawn[at.built[drawn]]
    spots, style, entered = np.column_stack([rank, height]), _style(nodes, at), _mask(nodes, at.entered)
    children = drawn[nodes.parent[drawn] >= 0]
    size = float(np.clip(3000 / max(len(drawn), 1), 24, 200))
    sizes = nodes.stop - nodes.start
    if len(names):
        named, texts = drawn, names[drawn].tolist()
    else:
        named = at.pruned[(sizes[at.pruned] > 1) & (len(sizes) > WHOLE_TREE)]
        texts = [f"{size:,}" for size in sizes[named]]
    # A name goes where no edge runs: under a node without children, and else on its outer side.
    numbers = np.arange(len(sizes))
    sides = np.where(numbers < nodes.parent, -1, 1) * np.isin(numbers, nodes.parent[drawn])
    return fill(
        _diagram_spec(),
        edges=xy(spots[children])
        | xy(spots[nodes.parent[children]], "2")
        | {"width": np.where(entered[children], 2.4, 0.6 if is_search else 1)},
        nodes=xy(spots[drawn])
        | _part(style, drawn)
        | {"size": size, "width": np.where(_mask(nodes, at.best)[drawn], 2, 0)},
        rings=xy(spots[np.intersect1d(at.current, drawn)]) | {"size": size * 2.5 + 80},
        names=xy(spots[named]) | {"text": np.array(texts, str), "side": sides[named]},
    )


def _drawn(nodes: Nodes, at: Progress) -> Array:
    if len(nodes.row) <= WHOLE_TREE:
        return nodes.depth >= 0
    if not len(at.entered):
        return nodes.depth < TOP_LEVELS
    return _mask(nodes, at.entered) | np.isin(nodes.parent, at.entered)


def _mask(nodes: Nodes, numbers: Ints) -> Array:
    return np.bincount(numbers, minlength=len(nodes.row)) > 0


def _style(nodes: Nodes, at: Progress) -> dict[str, Array]:
    """The colour and shape of the axis that a node cuts. It is grey until built, and once pruned."""
    live = at.built.copy()
    for root in at.pruned:
        live[nodes.start[root] : nodes.stop[root]] = False
    style = look(nodes.axis * at.built)
    return style | {"color": np.where(live, style["color"], FADED)}


def _part(style: dict[str, Array], nodes: Array) -> dict[str, Array]:
    return {name: values[nodes] for name, values in style.items()}


@cache
def _diagram_spec() -> Spec:
    x = alt.X("x:Q").axis(None).scale(domain=[-0.04, 1.04], nice=False)
    y = alt.Y("y:Q").axis(None).scale(domain=[1.03, 0], nice=False)
    names = source("names").mark_text(
        color=INK,
        fontSize=alt.ExprRef("11 * zoom"),
        dx=alt.ExprRef("11 * zoom * datum.side"),
        dy=alt.ExprRef("zoom * (datum.side ? -6 : 19)"),
        align=alt.ExprRef("['right', 'center', 'left'][datum.side + 1]"),
    )
    chart = alt.layer(
        source("edges").mark_rule(color=INK, opacity=0.6).encode(*ENDS, WIDTH),
        source("nodes").mark_point(filled=True, opacity=1, stroke=INK).encode(COLOR, SHAPE, SIZE, WIDTH),
        source("rings").mark_point(color=INK, strokeWidth=1.2, opacity=0.9).encode(SIZE),
        names.encode(text="text:N"),
        height=345,
        autosize=alt.AutoSizeParams(type="none", contains="padding"),
    )
    return finish(chart.encode(x, y))
