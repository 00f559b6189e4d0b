"""Training rows and test rows, turned into points by what the training rows alone teach."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from algos.fast.arrays import Array, Floats
from algos.neighbors.distance import Metric
from algos.neighbors.encoding import Encoder, fit_encoder
from algos.record import Record
from algos.splits import Split


class Recipe(NamedTuple):
    """All that makes a textbook KNN model, but its rows and its k."""

    scaling: str = "none"
    metric: Metric = Metric()
    weights: str = "uniform"
    regression: bool = False
    categorical: Array | None = None  # (d,): which features hold the codes of categories


@dataclass(frozen=True, eq=False)
class Holdout(Record):
    recipe: Recipe
    split: Split
    encoder: Encoder
    points: Floats  # the training rows, filled and scaled
    target: Array
    test_points: Floats
    test_target: Array


def hold_out(values: Floats, target: Array, split: Split, recipe: Recipe) -> Holdout:
    """`values` (n, d) are in the table's own units, with NaN for a gap."""
    train, test = values[split.train], values[split.test]
    encoder = fit_encoder(train, recipe.categorical, recipe.scaling, p=recipe.metric.p)
    if recipe.metric.name == "hamming":  # It compares the categories' codes as they are.
        encoder = replace(fit_encoder(train, recipe.categorical, "none"), kinds={})
    points = encoder.apply(train)
    test_points = encoder.apply(test) if len(test) else np.empty_like(points[:0])
    return Holdout(recipe, split, encoder, points, target[split.train], test_points, target[split.test])
