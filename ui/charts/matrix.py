"""A table of counts as shaded cells: the confusion matrix, and classes against clusters."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

import altair as alt
import numpy as np

from algos.counting import largest
from algos.fast.arrays import Ints
from ui.charts.base import ACCENT, GREY
from ui.charts.pointer import with_pick
from ui.charts.spec import COLOR, INK, OPACITY, WIDTH, Spec, fill, source, titled
from ui.text import when

MOST_CLASSES = 20
WRONG = "#d55e00"


def matrix(
    counts: Ints,
    rows: Sequence[str],
    columns: Sequence[str],
    titles: tuple[str, str],
    *,
    errors: bool = True,
    chosen: tuple[int, int] = (-1, -1),
    pick: bool = False,
) -> Spec:
    """`titles` name the rows, then the columns. With `errors`, cells off the diagonal are mistakes."""
    i, j = np.indices(counts.shape).reshape(2, -1)
    count, wrong = counts.ravel(), (i != j) & errors
    grid = {"i": i, "j": j, "row": np.array(rows)[i], "column": np.array(columns)[j]}
    cells = grid | {
        "count": count,
        "color": np.where(wrong, WRONG, ACCENT),
        "opacity": np.where(count > 0, 0.22 + 0.45 * count / max(count.max(), 1), 0),
        "width": 2 * ((i == chosen[0]) & (j == chosen[1])),
    }
    # Most cells are empty. As part of the grid alone, they need no redraw when the counts change.
    marked = (count > 0) | (cells["width"] > 0)
    return fill(
        _spec(pick),
        70 + len(rows) * (44 if len(rows) <= 5 else 31 if len(rows) <= 12 else 22),
        grid=grid,
        cells={name: values[marked] for name, values in cells.items()},
        frame={"yTitle": titles[0], "xTitle": titles[1]},
    )


def confusion(counts: Ints, classes: Sequence[str]) -> Spec:
    """Of many classes, those with the most rows."""
    kept = largest(counts.sum(axis=1), MOST_CLASSES)
    names = [classes[code] for code in kept]
    part = when(len(kept) < len(classes), f" (the {len(kept)} largest)")
    return matrix(counts[np.ix_(kept, kept)], names, names, (f"true class{part}", "predicted class"))


def _in_order(field: str) -> alt.Scale:
    return alt.Scale(paddingInner=0.06, domain=alt.ExprRef(f"pluck(data('grid'), '{field}')"))


@cache
def _spec(pick: bool) -> Spec:
    room = alt.ExprRef("max(24, bandwidth('x') - 4)")
    x = alt.X("column:N", scale=_in_order("column")).axis(title=None, labelAngle=0, labelLimit=room)
    y = alt.Y("row:N", scale=_in_order("row")).axis(
        title=None, labelLimit=alt.ExprRef("100 * zoom"), minExtent=16
    )
    cursor: Literal["pointer", "default"] = "pointer" if pick else "default"
    grid = source("grid").mark_rect(cornerRadius=3, color=GREY, opacity=0.08, cursor=cursor)
    cells = source("cells").mark_rect(cornerRadius=3, stroke=INK, cursor=cursor).encode(COLOR, OPACITY, WIDTH)
    counts = source("cells").mark_text(color=INK, cursor=cursor)
    layers = [grid, cells, counts.encode(alt.Text("count:Q").format(",d"))]
    if pick:
        layers = with_pick(layers, ["i", "j"])
    return titled([layer.encode(x, y) for layer in layers])
