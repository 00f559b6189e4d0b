"""Charts made of bars: shares of a whole, and the silhouette of every point."""

from collections.abc import Sequence
from functools import cache

import altair as alt
import numpy as np

from algos.fast.arrays import Floats, Ints
from ui.charts.base import ACCENT, look
from ui.charts.spec import COLOR, INK, Spec, fill, finish, source
from ui.text import percent

MOST_BARS = 6
MOST_STEPS = 60


def shares(
    names: Sequence[str],
    values: Floats,
    order: Ints,
    title: str = "share of the squared distance",
    most: int = MOST_BARS,
) -> Spec:
    """Each feature's share of the distance, in the given order. The last bar gathers a long tail."""
    alone = order if len(order) <= most else order[: most - 1]
    labels, sizes = [names[column] for column in alone], list(values[alone])
    if len(alone) < len(order):
        labels.append(f"the other {len(order) - len(alone):,}")
        sizes.append(values[order[len(alone) :]].sum())
    rows = {"name": labels, "share": sizes, "text": [percent(size) for size in sizes]}
    return fill(_shares_spec(title), 60 + 20 * len(labels), bars=rows)


@cache
def _shares_spec(title: str) -> Spec:
    x = alt.X("share:Q").title(title).scale(domain=[0, 1.3], nice=False)
    y = alt.Y("name:N").title(None).sort(None).axis(labelLimit=alt.ExprRef("125 * zoom"), labelOverlap=False)
    base = source("bars").encode(x.axis(format="%", values=[0, 0.5, 1], grid=False), y)
    texts = base.mark_text(align="left", dx=4, color=INK).encode(alt.Text("text:N"))
    return finish(base.mark_bar(color=ACCENT) + texts)


def silhouette_plot(values: Floats, labels: Ints) -> Spec:
    """The points from top to bottom, cluster by cluster and best first, as one outline a cluster."""
    order = np.lexsort((-values, labels))
    values, labels = values[order], labels[order]
    # A pixel holds several points, so draw some. The ends of each cluster keep its extremes.
    lasts = np.flatnonzero(np.diff(labels, append=-1))
    evenly = np.linspace(0, len(values) - 1, MOST_STEPS).astype(int)
    tops = np.unique(np.concatenate([evenly, lasts, lasts[:-1] + 1]))
    # Each step reaches down to the next, so a cluster's last point is given its lower edge too.
    drawn, edges = np.concatenate([tops, lasts]), np.concatenate([tops, lasts + 1])
    rows = {
        "value": values[drawn],
        "place": edges + labels[drawn] * len(values) / 60,
        "cluster": labels[drawn],
        "color": look(labels[drawn])["color"],
    }
    return fill(_silhouette_spec(), points=rows, mean={"value": values.mean()})


@cache
def _silhouette_spec() -> Spec:
    x = alt.X("value:Q").title("silhouette of each point").scale(domainMax=1).stack(None)
    y = alt.Y("place:Q").title("points, by cluster").scale(reverse=True, nice=False)
    area = source("points").mark_area(orient="horizontal", interpolate="step-before", opacity=0.85)
    outlines = area.encode(x, y.axis(labels=False, grid=False), COLOR, alt.Detail("cluster:N"))
    mean = source("mean").mark_rule(color=INK, strokeDash=[5, 3]).encode(x)
    return finish((outlines + mean).properties(height=280))
