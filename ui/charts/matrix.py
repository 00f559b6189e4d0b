"""A table of counts as shaded cells: the confusion matrix, and classes against clusters."""

from collections.abc import Sequence
from functools import cache

import altair as alt
import numpy as np

from algos.checks import Ints
from ui.charts.base import ACCENT, INK, Spec, as_given, fill, finish, source

MOST_CLASSES = 20
WRONG = "#d55e00"


def matrix(
    counts: Ints,
    rows: Sequence[str],
    columns: Sequence[str],
    titles: tuple[str, str],
    *,
    errors: bool = True,
    chosen: tuple[int, int] | None = None,
    pick: bool = False,
) -> Spec:
    """`titles` name the rows, then the columns. With `errors`, cells off the diagonal are mistakes."""
    i, j = np.indices(counts.shape).reshape(2, -1)
    count, wrong = counts.ravel(), (i != j) & errors
    cells = {
        "i": i,
        "j": j,
        "row": np.array(rows)[i],
        "column": np.array(columns)[j],
        "count": count,
        "color": np.where(wrong, WRONG, ACCENT),
        "opacity": np.where(count > 0, 0.22 + 0.45 * count / max(count.max(), 1), 0.04),
        "chosen": (i == chosen[0]) & (j == chosen[1]) if chosen else False,
    }
    height = 70 + len(rows) * (44 if len(rows) <= 5 else 31 if len(rows) <= 12 else 22)
    return fill(_spec(height, pick), cells=cells, frame={"yTitle": titles[0], "xTitle": titles[1]})


def confusion(counts: Ints, classes: Sequence[str]) -> Spec:
    """Of many classes, those with the most rows."""
    kept = np.sort(np.argsort(-counts.sum(axis=1), kind="stable")[:MOST_CLASSES])
    names = [classes[code] for code in kept]
    part = f" (the {len(kept)} largest)" * (len(kept) < len(classes))
    return matrix(counts[np.ix_(kept, kept)], names, names, (f"true class{part}", "predicted class"))


@cache
def _spec(height: int, pick: bool) -> Spec:
    across = alt.Axis(labelAngle=0, labelLimit={"expr": "max(24, bandwidth('x') - 4)"})
    base = source("cells").encode(
        x=alt.X("column:N", sort=alt.EncodingSortField("j", "min"), axis=across),
        y=alt.Y("row:N", sort=alt.EncodingSortField("i", "min"), axis=alt.Axis(labelLimit=100)),
    )
    numbers = base.mark_text(color=INK, fontSize=12, opacity={"expr": "datum.count ? 1 : 0"})
    cells = base.mark_rect(
        cornerRadius=3,
        stroke=INK,
        strokeWidth={"expr": "datum.chosen ? 2 : 0"},
        cursor="pointer" if pick else "default",
    ).encode(*as_given("color", "opacity"))
    if pick:
        cells = cells.add_params(alt.selection_point("pick", fields=["i", "j"], toggle=False, clear=False))
    spec = finish(cells + numbers.encode(text=alt.Text("count:Q", format=",d")), height, framed=True)
    spec["config"]["scale"] = {"bandPaddingInner": 0.06, "rectBandPaddingInner": 0.06}
    return spec
