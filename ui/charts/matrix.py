"""A table of counts as shaded cells: the confusion matrix, and classes against clusters."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from algos.fast.arrays import Ints
from ui.charts.base import ACCENT, GREY
from ui.charts.spec import (
    CLICKABLE,
    INK,
    Spec,
    amount,
    as_given,
    category,
    fill,
    finish,
    from_frame,
    layer,
    mark,
    selection,
)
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


def _classes(field: str, title: str, **axis: object) -> Spec:
    in_order = {"paddingInner": 0.06, "domain": {"expr": f"pluck(data('grid'), '{field}')"}}
    return category(field, scale=in_order, axis={"title": from_frame(title), **axis})


@cache
def _spec(height: int, pick: bool) -> Spec:
    x = _classes("column", "xTitle", labelAngle=0, labelLimit={"expr": "max(24, bandwidth('x') - 4)"})
    y = _classes("row", "yTitle", labelLimit=100)
    cursor = "pointer" if pick else "default"
    cell = mark("rect", cornerRadius=3, cursor=cursor)
    number = mark("text", color=INK, fontSize=12, cursor=cursor)
    layers = [
        layer("grid", cell | {"color": GREY, "opacity": 0.08}, x=x, y=y) | CLICKABLE,
        layer("cells", cell | {"stroke": INK}, x=x, y=y, **as_given("color", "opacity", "width")),
        layer("cells", number, x=x, y=y, text=amount("count", format=",d")),
    ]
    return finish(layers, *([selection(["i", "j"])] if pick else []), height=height, framed=True)
