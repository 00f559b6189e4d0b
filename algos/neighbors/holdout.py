"""Training rows and test rows, turned into points by what the training rows alone teach."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from algos.fast.arrays import Array, Floats
from algos.neighbors.distance import Metric
from algos.neighbors.encoding import Encoder, fit_encoder
from algos.neighbors.scaling import fit_scaler
from algos.record import Record
from algos.splits import Split


class Recipe(NamedTuple):
    """All that makes a textbook KNN model, but its rows and its k."""

    scaling: str = "none"
    metric: Metric = Metric()
    weights: str = "uniform"
    regression: bool = False
    categorical: Array | None = None  # (d,): which features hold the codes of categories

    def encoder(self, train: Floats) -> Encoder:
        """Learn how to fill gaps, scale numbers and spread out categories."""
        if self.metric.name == "hamming":  # It compares values and categories' codes as they are.
            return replace(fit_encoder(train, self.categorical, "none"), kinds={})
        return fit_encoder(train, self.categorical, self.scaling, p=self.metric.p)


@dataclass(frozen=True, eq=False)
class Holdout(Record):
    recipe: Recipe
    points: Floats  # the training rows, filled and scaled
    target: Array
    test_points: Floats
    test_target: Array


def hold_out(values: Floats, target: Array, split: Split, recipe: Recipe) -> Holdout:
    """`values` (n, d) are in the table's own units, with NaN for a gap."""
    train = values[split.train]
    is_plain = recipe.categorical is None and recipe.metric.name != "hamming" and not np.isnan(values).any()
    step = fit_scaler(train, recipe.scaling) if is_plain else recipe.encoder(train)
    points, test_points = step.apply(train), step.apply(values[split.test])
    return Holdout(recipe, points, target[split.train], test_points, target[split.test])
