"""k-nearest neighbours and K-means: arrays in, immutable records out."""

from algos.checks import InputError
from algos.clustering import kmeans, kmeans_steps
from algos.distance import minkowski
from algos.handwriting import digit_features
from algos.kdtree import build_kdtree
from algos.neighbors import nearest
from algos.palette import quantize
from algos.scaling import fit_scaler
from algos.silhouettes import silhouette
from algos.sweep import sweep_kmeans
from algos.validation import accuracy_by_k
from algos.voting import classify, regress

__all__ = [
    "InputError",
    "accuracy_by_k",
    "build_kdtree",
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
