"""What the K-means kernels promise together: one compile each, and no effect of the threads."""

import pickle

import numpy as np
import pytest
from numba.extending import is_jitted

from algos import choose_clusters, kmeans, kmeans_steps, quantize, silhouette, sweep_kmeans
from algos.clusters.by_hand import center_distances
from algos.clusters.starts import inertia_by_seed
from algos.fast import (
    assignment,
    distance_sums,
    dithering,
    histogram,
    matching,
    means,
    pixels,
    seeding,
    tiles,
)
from algos.fast import pool as runtime
from algos.pictures import colors

MODULES = [assignment, pixels, dithering, histogram, matching, means, distance_sums, seeding, tiles]


def disguises(array):
    """The same values, as each kind of array that could cost another compile."""
    frozen = array.copy()
    frozen.flags.writeable = False
    strided = np.repeat(array, 2, axis=1)[:, ::2]
    unpickled = pickle.loads(pickle.dumps(frozen, protocol=5))
    return [
        array,
        array.tolist(),
        frozen,
        strided,
        np.asfortranarray(array),
        array.astype(np.int32),
        unpickled,
    ]


def test_no_call_needs_a_second_signature():
    rng = np.random.default_rng(0)
    for n, d in [(4, 1), (170, 1), (170, 3), (9, 70)]:
        for points in disguises(rng.permutation(n * d).reshape(n, d).astype(float)):
            sweep = pickle.loads(pickle.dumps(sweep_kmeans(points, [1, 2], restarts=2)))
            fit = sweep.fits[1]
            choose_clusters(points)
            list(kmeans_steps(points, np.uint8(2), init=fit.start))
            kmeans(points, 2, init=np.asfortranarray(fit.centers * [[1], [1e6]]))
            silhouette(points, fit.labels.astype(np.uint8))
            center_distances(points, fit.centers)
            inertia_by_seed(points, 2, "random", np.arange(2))
    for channels in (1, 2, 3, 4):
        for picture in disguises(rng.integers(0, 256, (9, 7, channels), np.uint8)):
            colors.psnr(picture, quantize(picture, 4).pixels())
            quantize(picture, 4, look="best")
            colors.count_colors(picture)
    kernels = {name: f for module in MODULES for name, f in vars(module).items() if is_jitted(f)}
    assert len(kernels["_assign_by_margins"].signatures) == 1
    assert [name for name, f in kernels.items() if len(f.signatures) > 1] == []


@pytest.mark.parametrize("threads", [2, 3, 7])
def test_threads_change_nothing(monkeypatch, threads):
    rng = np.random.default_rng(0)
    points, picture = rng.random((1500, 3)), rng.integers(0, 256, (400, 300, 3), np.uint8)

    def results(threads):
        monkeypatch.setattr(runtime, "THREADS", threads)
        sweep, lone = sweep_kmeans(points, [3, 8]), kmeans(points, 9, restarts=1)
        painted = quantize(picture, 16)
        return [
            sweep.inertia,
            sweep.silhouette,
            sweep.fits[1].centers,
            lone.centers,
            lone.labels,
            painted.pixels(),
        ]

    monkeypatch.setattr(runtime, "SMALL_JOB", 0)
    for alone, shared in zip(results(1), results(threads), strict=True):
        np.testing.assert_array_equal(alone, shared)
