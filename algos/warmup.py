"""The fewest calls that reach every kernel, so that Numba compiles them all now and not in mid-use."""

import gc

import numpy as np

from algos.kdtree import build_kdtree
from algos.palette import quantize
from algos.sweep import sweep_kmeans
from algos.voting import classify


def warm_neighbors() -> None:
    wide, labels = np.random.default_rng(0).random((100, 512)), np.arange(100) % 2
    for points in (wide[:, :2], wide):
        classify(points, labels, points, 1)
    classify(wide, labels, wide[:1], 1)
    build_kdtree(wide[:, :2], leaf_size=1).trace([0, 0], 1)


def warm_clusters() -> None:
    sweep_kmeans(np.eye(3), [2], restarts=1)
    quantize(np.arange(27, dtype=np.uint8).reshape(3, 3, 3), 2)


if __name__ == "__main__":
    # This process is soon gone. Looking for garbage, now and at its exit, would take a tenth of its time.
    gc.disable()
    warm_neighbors()
    gc.freeze()
