"""A table of counts as shaded cells: the confusion matrix, and classes against clusters."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import altair as alt
import numpy as np

from algos.checks import Ints
from ui.charts.base import ACCENT, GREY, INK, Spec, as_given, fill, finish, source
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
        _spec(70 + len(rows) * (44 if len(rows) <= 5 else 31 if len(rows) <= 12 else 22), pick),
        grid=grid,
        cells={name: values[marked] for name, values in cells.items()},
        frame={"yTitle": titles[0], "xTitle": titles[1]},
    )


def confusion(counts: Ints, classes: Sequence[str]) -> Spec:
    """Of many classes, those with the most rows."""
    kept = np.sort(np.argsort(-counts.sum(axis=1), kind="stable")[:MOST_CLASSES])
    names = [classes[code] for code in kept]
    part = when(len(kept) < len(classes), f" (the {len(kept)} largest)")
    return matrix(counts[np.ix_(kept, kept)], names, names, (f"true class{part}", "predicted class"))


@cache
def _spec(height: int, pick: bool) -> Spec:
    across = alt.Axis(labelAngle=0, labelLimit={"expr": "max(24, bandwidth('x') - 4)"})
    in_order = [
        alt.Scale(paddingInner=0.06, domain={"expr": f"pluck(data('grid'), '{name}')"})
        for name in ("column", "row")
    ]
    x, y = (
        alt.X("column:N", scale=in_order[0], axis=across),
        alt.Y("row:N", scale=in_order[1], axis=alt.Axis(labelLimit=100)),
    )
    cursor: Any = "pointer" if pick else "default"
    grid = source("grid").mark_rect(cornerRadius=3, color=GREY, opacity=0.08, cursor=cursor)
    if pick:
        grid = grid.add_params(alt.selection_point("pick", fields=["i", "j"], toggle=False, clear=False))
    cells = source("cells").mark_rect(cornerRadius=3, stroke=INK, cursor=cursor)
    numbers = source("cells").mark_text(color=INK, fontSize=12, cursor=cursor)
    layers = [
        grid,
        cells.encode(*as_given("color", "opacity", "width")),
        numbers.encode(alt.Text("count:Q", format=",d")),
    ]
    return finish(alt.layer(*(layer.encode(x, y) for layer in layers)), height, framed=True)
