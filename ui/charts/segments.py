"""The valleys between clusters, and the heat map of their profiles."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import altair as alt
import numpy as np

from algos.clusters.valleys import EDGES, Valley
from algos.fast.arrays import Floats
from ui.charts.base import GREY, look
from ui.charts.curves import MAIN, SECOND
from ui.charts.figure import Entry
from ui.charts.spec import COLOR, ENDS, INK, OPACITY, Rows, Spec, fill, finish, source

HIGH, LOW = MAIN, SECOND
HEAT_LEGEND = (Entry("above all rows", HIGH, "■"), Entry("below", LOW, "■"))
BARS_SHARE = 0.6  # Of a valley's strip. Its caption takes the rest.
NARROW = 90  # pixels
STRONGEST = 2  # The contrast at which a cell's colour is full.


def valley_strips(valleys: Sequence[Valley], captions: Sequence[str]) -> Spec:
    """A histogram for each pair of clusters, one below the other."""
    strips = [_strip(valley, floor) for floor, valley in enumerate(valleys, 1)]
    bars = {name: np.concatenate([strip[name] for strip in strips]) for name in strips[0]}
    captioned = {"x": EDGES[0], "y": np.arange(len(valleys)) + 0.34, "text": list(captions)}
    return fill(_valleys_spec(len(valleys)), bars=bars, captions=captioned)


def _strip(valley: Valley, floor: int) -> Rows:
    """The two clusters' bars, stacked. The y axis points down."""
    heights = valley.counts * BARS_SHARE / max(valley.counts.sum(axis=0).max(), 1)
    tops = floor - heights.cumsum(axis=0)
    return {
        "x": np.tile(EDGES[:-1] + 0.004, 2),
        "x2": np.tile(EDGES[1:] - 0.004, 2),
        "y": tops.ravel(),
        "y2": (tops + heights).ravel(),
        "color": look(np.repeat(valley.pair, len(EDGES) - 1))["color"],
    }


@cache
def _valleys_spec(n: int) -> Spec:
    names = "datum.value == 0 ? 'one centre' : datum.value == 1 ? 'the other' : 'midway'"
    x = alt.X("x:Q").scale(domain=EDGES[[0, -1]].tolist(), nice=False)
    x = x.axis(
        title="rows along the way between two centres", values=[0, 0.5, 1], labelExpr=names, grid=False
    )
    y = alt.Y("y:Q").scale(domain=[0, n], reverse=True, nice=False).axis(None)
    bars = source("bars").mark_rect().encode(x, y, *ENDS, COLOR)
    captions = source("captions").mark_text(
        align="left",
        baseline="bottom",
        color=INK,
        fontSize=alt.ExprRef("13 * zoom"),
        limit=alt.ExprRef("width"),
    )
    return finish((bars + captions.encode(x, y, text="text:N")).properties(height=55 + 68 * n))


def heat_map(
    contrasts: Floats, texts: Sequence[Sequence[str]], features: Sequence[str], clusters: Sequence[str]
) -> Spec:
    """A row for each feature and a column for each cluster, as `contrasts` and `texts` have."""
    # The clusters' names are a first row of cells. As an axis, they would run into the title of a download.
    contrast = np.vstack([np.zeros(len(clusters)), contrasts]).ravel()
    i, j = np.divmod(np.arange(len(contrast)), len(clusters))
    cells = {
        "place": j,
        "feature": np.array([" ", *features])[i],
        "cluster": np.array(clusters)[j],
        "text": np.ravel([clusters, *texts]),
        "color": np.where(contrast == 0, GREY, np.where(contrast > 0, HIGH, LOW)),
        "opacity": (i > 0) * (0.06 + 0.64 * np.minimum(np.abs(contrast) / STRONGEST, 1)),
    }
    return fill(_heat_spec(), 38 + 28 * len(features), cells=cells)


@cache
def _heat_spec() -> Spec:
    x = alt.X("place:O").scale(paddingInner=0.03).axis(None)
    y = alt.Y("feature:N").scale(paddingInner=0.06, domain=alt.ExprRef("pluck(data('cells'), 'feature')"))
    y = y.axis(title=None, labelLimit=150, labelOverlap=False, labelFlush=False)
    tip, room = alt.ExprRef("datum.cluster + ': ' + datum.text"), alt.ExprRef("bandwidth('x')")
    cells = source("cells").mark_rect(cornerRadius=3, tooltip=tip).encode(x, y, COLOR, OPACITY)
    # In a narrow cell, a category and its share take a line each.
    two = f"{room.expr} < {NARROW} * zoom && indexof(datum.text, '% ') > 0"
    lines = alt.ExprRef(f"{two} ? split(replace(datum.text, '% ', '%\\n'), '\\n') : datum.text")
    lettering: dict[str, Any] = {
        "text": lines,
        "dy": alt.ExprRef(f"{two} ? -6 * zoom : 0"),
        "lineHeight": alt.ExprRef("12 * zoom"),
    }
    texts = source("cells").mark_text(color=INK, limit=room, tooltip=tip, **lettering).encode(x, y)
    return finish(cells + texts)
