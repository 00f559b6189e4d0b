"""The controls that several pages share, so that a setting means the same on each."""

import math
from collections.abc import Callable, Sequence
from itertools import compress

import streamlit as st

from algos import Metric
from algos.neighbors.scaling import Scaler
from algos.words import count, listing
from data.sets.dataset import Dataset
from ui.frame import link
from ui.results.clusters import MOST_CLUSTERS
from ui.results.knn import MOST_NEIGHBORS
from ui.text import literal, when
from ui.widgets import controls
from ui.widgets.columns import feature_list

SCALINGS = {"none": "None", "minmax": "Min-max", "zscore": "Z-score"}
SCALING_HELP = (
    "Min-max squeezes each feature into 0 to 1. Z-score measures it in standard deviations from its mean. "
    "Unscaled, features with large numbers rule the distance."
)
WEIGHTS = {"uniform": "Equal", "distance": "1 / distance", "distance_squared": "1 / distance²"}
MINKOWSKI = {
    "Manhattan": Metric(p=1.0),
    "Euclidean": Metric(),
    "Chebyshev": Metric(p=math.inf),
    "Any p": Metric(p=3.0),
}
MINKOWSKI_HELP = (
    "Manhattan adds up the differences (p = 1), Euclidean is the straight line (p = 2), "
    "and Chebyshev takes the largest difference (p = ∞). All are Minkowski distances."
)
OTHER_METRICS = {"Cosine": Metric("cosine"), "Hamming": Metric("hamming")}
OTHER_METRICS_HELP = (
    " Cosine compares directions from the origin, and Hamming counts the features that differ."
)


def neighbors(
    default: int, rows: int, noun: str = "training row", more: str = "", most: int = MOST_NEIGHBORS
) -> int:
    """The slider for k. It stops at the number of `rows`, which `noun` and `more` describe."""
    return controls.slider(
        "Neighbours, k",
        "k",
        default,
        1,
        min(rows, most),
        help="How many of the nearest points are consulted.",
        limit=when(rows < most, f"With {count(rows, noun)}{more}, k stops at {rows}."),
    )


def clusters(distinct: int, most: int, default: int = 4) -> int:
    most = max(most, default)
    return controls.slider(
        "Clusters, K",
        "clusters",
        default,
        1,
        min(distinct, most),
        help="How many centres there are.",
        limit=when(distinct < most, f"With {count(distinct, 'distinct point')}, K stops at {distinct}."),
    )


def largest_clusters() -> int:
    usual = MOST_CLUSTERS if (link.number("clusters") or 0) > 10 else 10
    return controls.whole(
        "Largest K", "upto", usual, 3, MOST_CLUSTERS, help="Where the slider and the curves end."
    )


def distance(*, minkowski_only: bool = False) -> Metric:
    """A Minkowski distance, by its name or by its p, or else one of the others."""
    p = controls.within("p", 2.0, 1.0, math.inf)
    metrics = MINKOWSKI if minkowski_only else MINKOWSKI | OTHER_METRICS
    other = [each for each in metrics.values() if each.name == link.get("metric") != "minkowski"]
    metric = other[0] if other else Metric(p=p if p < 1e15 else math.inf)
    name, row = next((name for name in metrics if metrics[name] == metric), "Any p"), controls.row()
    row.selectbox(
        "Distance",
        list(metrics),
        list(metrics).index(name),
        help=MINKOWSKI_HELP + when(not minkowski_only, OTHER_METRICS_HELP),
        **controls.bound("metric", name, lambda name: _in_link_as(metrics[name]), list(metrics)),
    )
    shown = None if other or metric.p == math.inf else p
    arguments = controls.bound("p", shown, wording=bool(other))
    empty = "none" if other else "∞"
    row.number_input("p", 1.0, None, shown, 0.5, "%g", placeholder=empty, disabled=bool(other), **arguments)
    return metric


def _in_link_as(metric: Metric) -> dict[str, object]:
    return (
        {"p": metric.p, "metric": None} if metric.name == "minkowski" else {"p": None, "metric": metric.name}
    )


def power_slider(p: float) -> None:
    """A second handle on p."""
    options = sorted({1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 2.75, 3, 4, 5, 6, 8, math.inf, p})
    arguments = controls.bound("power", p, lambda new: _in_link_as(Metric(p=new)), options)
    st.select_slider("Move p", options, p, lambda power: f"{power:.15g}".replace("inf", "∞"), **arguments)


def weights_and_scaling(data: Dataset) -> tuple[str, str]:
    with controls.row():
        hint = "Whether every neighbour counts the same, or nearer ones count more."
        weights = controls.select("Weights", "weights", WEIGHTS, help=hint)
        return weights, scaling(data)


def scaling(data: Dataset) -> str:
    return controls.select(
        "Scaling", "scale", SCALINGS, "zscore" if data.mixed_units else "none", help=SCALING_HELP
    )


def seed(of: str) -> int:
    return controls.whole("Seed", "seed", 0, 0, 2**32 - 1, help=f"The same seed gives the same {of}.")


def split(least: int = 5) -> tuple[float, int]:
    """The share of the rows kept for the test, and the seed that picks them."""
    with controls.row():
        hint = "These rows are set aside, to score the model on."
        percent = controls.whole("Test share, %", "test", 30, least, 90, step=5, help=hint)
        return percent / 100, seed("split into training and test rows")


def feature_pair(data: Dataset, among: Sequence[int] = ()) -> tuple[int, int]:
    """The two features on the axes. Choosing for one the feature of the other swaps them."""
    among = among or range(len(data.features))
    if len(among) == 2:
        return among[0], among[1]
    in_use = set(_in_link(data))
    best_first = sorted(among, key=lambda column: (column not in in_use, data.poor_axes[column]))
    columns = {str(data.places[column]): column for column in best_first}
    x = next(place for place in (link.get("x"), *columns) if place in columns)
    y = next(place for place in (link.get("y"), *columns) if place in columns and place != x)
    options = {str(data.places[column]): data.features[column] for column in among}
    with controls.row():
        _axis("Across", "x", x, options, lambda new: {"x": new, "y": x if new == y else y})
        _axis("Up", "y", y, options, lambda new: {"x": y if new == x else x, "y": new})
    return columns[x], columns[y]


def _axis(
    label: str, key: str, place: str, options: dict[str, str], changes: Callable[[str], dict[str, str]]
) -> None:
    arguments = controls.bound(key, place, changes, options)
    st.selectbox(label, list(options), list(options).index(place), options.__getitem__, **arguments)


def features(data: Dataset, default: str = "all") -> tuple[int, ...]:
    """Any set of features. Choosing none means all."""
    picked, names = _in_link(data, default), dict(zip(data.places, data.features, strict=True))
    feature_list(names, [data.places[column] for column in picked], f"All {len(names):,}")
    return tuple(picked or range(len(names)))


def _in_link(data: Dataset, default: str = "all") -> list[int]:
    asked = set(link.get("cols", default).split("_"))
    return [column for column, place in enumerate(data.places) if str(place) in asked]


def name_constant(names: Sequence[str], scaler: Scaler) -> None:
    if constant := list(compress(names, scaler.constant)):
        effect = "so no help in telling rows apart" if scaler.method == "none" else "so scaled to 0"
        st.caption(f"Constant, {effect}: {literal(listing(constant))}.")
