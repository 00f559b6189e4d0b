"""Which columns made a row's neighbours near."""

from collections.abc import Sequence
from functools import cache

import altair as alt

from algos.fast.arrays import Floats
from ui.charts.base import ACCENT, GREY
from ui.charts.spec import Spec, fill, finish, source

NEAR, USUAL = ACCENT, GREY
TITLE = "its part in the mean distance"


def nearness(names: Sequence[str], near: Floats, usual: Floats) -> Spec:
    """For each column, a bar for the distance to the neighbours inside one for that to any row."""
    return fill(_spec(), 60 + 24 * len(names), bars={"name": names, "near": near, "usual": usual})


@cache
def _spec() -> Spec:
    y = alt.Y("name:N").title(None).sort(None).axis(labelLimit=150, labelOverlap=False)
    usual = source("bars").mark_bar(color=USUAL, opacity=0.45).encode(alt.X("usual:Q").title(TITLE), y)
    x = alt.X("near:Q").title(TITLE).axis(tickCount=5)
    near = source("bars").mark_bar(color=NEAR, size=8).encode(x, y)
    return finish(usual + near)
