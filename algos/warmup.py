"""The fewest calls that reach every kernel, so that Numba compiles them all now and not in mid-use."""

import numpy as np

from algos.kdtree import build_kdtree
from algos.neighbors import nearest
from algos.palette import quantize
from algos.sweep import sweep_kmeans
from algos.voting import classify


def warm_tree() -> None:
    points = np.random.default_rng(0).random((100, 2))
    classify(points, np.arange(100) % 2, points, 1)
    build_kdtree(points, leaf_size=1).trace([0, 0], 1)


def warm_rest() -> None:
    sweep_kmeans(np.eye(3), [2], restarts=1)
    quantize(np.arange(27, dtype=np.uint8).reshape(3, 3, 3), 2)
    wide = np.random.default_rng(0).random((100, 512))
    for queries in (wide, wide[:1]):
        nearest(wide, queries, 1)


if __name__ == "__main__":
    warm_rest()
