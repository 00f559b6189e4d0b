"""k-nearest neighbours and K-means: arrays in, immutable records out."""

from typing import TYPE_CHECKING

from algos.checks import InputError
from algos.clusters.choosing import choose_clusters
from algos.clusters.kmeans import kmeans
from algos.clusters.silhouette import silhouette
from algos.clusters.steps import kmeans_steps
from algos.clusters.sweep import sweep_kmeans
from algos.neighbors.distance import Metric, minkowski
from algos.neighbors.knn import classify, nearest, regress
from algos.neighbors.scaling import fit_scaler
from algos.neighbors.trees import build_kdtree
from algos.pictures.handwriting import digit_features
from algos.pictures.palette import quantize
from algos.validation import accuracy_by_k

if TYPE_CHECKING:
    from algos.neighbors.tuned.estimators import AutoKNNClassifier, AutoKNNRegressor

__all__ = [
    "AutoKNNClassifier",
    "AutoKNNRegressor",
    "InputError",
    "Metric",
    "accuracy_by_k",
    "build_kdtree",
    "choose_clusters",
    "classify",
    "digit_features",
    "fit_scaler",
    "kmeans",
    "kmeans_steps",
    "minkowski",
    "nearest",
    "quantize",
    "regress",
    "silhouette",
    "sweep_kmeans",
]


def __getattr__(name: str) -> type:
    """The estimators need scikit-learn, which is slow to import, so they wait until they are asked for."""
    if name not in ("AutoKNNClassifier", "AutoKNNRegressor"):
        raise AttributeError(f"module 'algos' has no attribute {name!r}")
    from algos.neighbors.tuned import estimators

    return getattr(estimators, name)
