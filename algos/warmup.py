"""The fewest calls that reach every kernel, so that Numba compiles them all now and not in mid-use."""

import numpy as np

from algos.clusters.sweep import sweep_kmeans
from algos.fast.wide import QUERIES_FOR_LEAVES
from algos.neighbors.knn import nearest
from algos.neighbors.trees import build_kdtree
from algos.neighbors.tuned.tuning import tune
from algos.pictures.palette import quantize


def warm_up() -> None:
    wide = np.random.default_rng(0).random((100, 512))
    for points, p in ((wide[:, :2], 2), (wide, 2), (wide, 1), (wide > 0.5, 2)):
        nearest(points, points, 1, p=p)
    nearest(wide, wide[:1], 1)
    nearest(wide.reshape(-1, 16), np.zeros((QUERIES_FOR_LEAVES, 16)), 1, p=1)
    build_kdtree(wide[:, :2], leaf_size=1).trace([0, 0], 1)

    tune(np.eye(3), np.zeros(3, bool), np.arange(3), regression=False)
    for width in (3, 100):
        sweep_kmeans(np.eye(3, width), [2], restarts=1)
    for look in ("exact", "best"):
        quantize(np.arange(27, dtype=np.uint8).reshape(3, 3, 3), 2, look=look)


if __name__ == "__main__":
    warm_up()
