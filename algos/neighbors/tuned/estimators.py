"""The tuned KNN as scikit-learn estimators, for notebooks and pipelines."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags, check_consistent_length, column_or_1d, compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from algos.checks import InputError, as_k, as_seed
from algos.fast.arrays import Array, Floats, Ints
from algos.neighbors.knn import find
from algos.neighbors.model import nearest_others
from algos.neighbors.tuned.frames import learn_column
from algos.neighbors.tuned.tuning import tune
from algos.targets import as_classes, as_targets


class _AutoKNN(BaseEstimator):
    """`X` is a DataFrame or an array. Its columns may hold numbers, text, dates, true/false and gaps.

    `categorical_features` lists columns, by name or position, whose numbers stand for categories.
    After `fit`, `feature_importances_` has each column's share, `n_neighbors_` the k that was chosen,
    and `left_out_` the reason for each column that is not used.
    """

    def __init__(
        self, *, categorical_features: Sequence[int | str] | None = None, random_state: int = 0
    ) -> None:
        self.categorical_features = categorical_features
        self.random_state = random_state

    def kneighbors(
        self, X: ArrayLike | None = None, n_neighbors: int | None = None, return_distance: bool = True
    ) -> tuple[Floats, Ints] | Ints:
        """The distances to each row's nearest training rows, and their positions.

        Without `X`, those of the training rows, each without itself.
        """
        check_is_fitted(self)
        model, k = self.model_, self.n_neighbors_ if n_neighbors is None else n_neighbors
        if X is None:
            found = nearest_others(model.points, as_k(k, len(model.points) - 1, "other rows"), model.metric)
        else:
            found = find(model.points, model.place(self._values(X)), as_k(k, len(model.points)), model.metric)
        return (found.distances.copy(), found.indices.copy()) if return_distance else found.indices.copy()

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _fit(self, X: ArrayLike, target: Array, *, regression: bool) -> None:
        series = self._series(X, reset=True)
        check_consistent_length(series[0], target)
        names = list(getattr(self, "feature_names_in_", [f"x{place}" for place in range(len(series))]))
        marked = self._marked(names)
        self.columns_ = [
            learn_column(name, series[place], is_category=place in marked) for place, name in enumerate(names)
        ]
        self.left_out_ = {column.name: column.left_out for column in self.columns_ if column.left_out}
        if len(self.left_out_) == len(names):
            raise InputError("Every column is an ID or free text. Add one of numbers, categories or dates.")
        categorical = np.array([column.codes is not None for column in self.columns_])
        seed = as_seed(self.random_state)
        self.model_ = tune(self._values(X), categorical, target, regression=regression, seed=seed).model
        self.n_neighbors_, self.feature_importances_ = self.model_.k, self.model_.importances.copy()

    def _marked(self, names: list[str]) -> set[int]:
        asked = [] if self.categorical_features is None else list(self.categorical_features)
        if unknown := [column for column in asked if column not in [*names, *range(len(names))]]:
            raise InputError(f"categorical_features must name columns of X, but has {unknown[0]!r}.")
        return {place for place, name in enumerate(names) if place in asked or name in asked}

    def _series(self, X: Any, *, reset: bool) -> list[Any]:
        """The columns, each with its own type."""
        if not hasattr(X, "iloc") or X.ndim != 2 or X.empty:
            return list(validate_data(self, X, reset=reset, dtype=None, ensure_all_finite=False).T)
        validate_data(self, X, reset=reset, skip_check_array=True)
        return [series for _, series in X.items()]

    def _values(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        pairs = zip(self.columns_, self._series(X, reset=False), strict=True)
        return np.column_stack([column.read(series) for column, series in pairs])


class AutoKNNClassifier(ClassifierMixin, _AutoKNN):
    """A KNN classifier that learns how much each column counts, k, and the weights of the vote.

    It aims at most rows right. With `class_weight="balanced"` it aims at finding every class.
    """

    def __init__(
        self,
        class_weight: str | Mapping[object, float] | None = None,
        *,
        categorical_features: Sequence[int | str] | None = None,
        random_state: int = 0,
    ) -> None:
        super().__init__(categorical_features=categorical_features, random_state=random_state)
        self.class_weight = class_weight

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        labels = column_or_1d(y, warn=True)
        classes, codes = as_classes(labels, name="y")
        check_classification_targets(labels)
        self._fit(X, codes, regression=False)
        self.classes_ = classes
        if self.class_weight is not None:
            boosts = compute_class_weight(self.class_weight, classes=classes, y=labels)
            self.model_ = replace(self.model_, boosts=boosts)
        return self

    def predict(self, X: ArrayLike) -> Array:
        values = self._values(X)
        return self.classes_[self.model_.predict(values).answers]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's share of the vote, after the class weights."""
        values = self._values(X)
        return self.model_.class_shares(values)


class AutoKNNRegressor(RegressorMixin, _AutoKNN):
    """A KNN regressor that learns how much each column counts, k, and the weights of the mean."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._fit(X, as_targets(column_or_1d(y, warn=True), name="y").copy(), regression=True)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        values = self._values(X)
        return self.model_.predict(values).answers.copy()
