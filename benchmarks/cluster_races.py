"""The K-means side of the races: one run, and a sweep over K."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import silhouette_score

from algos.clusters.kmeans import Clustering, kmeans
from algos.clusters.steps import kmeans_steps
from algos.clusters.sweep import Sweep, sweep_kmeans
from algos.fast.arrays import Floats
from benchmarks.race import Race

KS = range(2, 11)


def uniform(n: int, d: int) -> Floats:
    """No clusters, so that K-means needs many iterations."""
    return np.random.default_rng(0).random((n, d))


def clustered(n: int, d: int) -> Floats:
    return np.asarray(make_blobs(n, d, centers=10, random_state=0)[0])


def duplicated(n: int, d: int) -> Floats:
    """About 100 copies of each point."""
    return uniform(n // 100, d)[np.random.default_rng(1).integers(n // 100, size=n)]


def shared_start(points: Floats, k: int) -> Floats:
    """Random points that leave no cluster empty early on: scikit-learn refills one by another rule."""
    rng, distinct = np.random.default_rng(0), np.unique(points[:2000], axis=0)
    while True:
        start = rng.permutation(distinct)[:k]
        if not any(step.relocated for step in kmeans_steps(points, k, init=start, max_iter=5)):
            return start


def kmeans_race(
    shape: Callable[[int, int], Floats], n: int, d: int, k: int, target: float | None = None
) -> Race:
    points = shape(n, d)
    start = shared_start(points, k)

    def peer(algorithm: str) -> KMeans:
        return KMeans(k, init=start, n_init=1, tol=0, max_iter=1000, algorithm=algorithm).fit(points)

    def check(ours: Clustering, theirs: KMeans) -> str:
        assert ours.converged
        np.testing.assert_array_equal(ours.labels, theirs.labels_)
        np.testing.assert_allclose(ours.inertia, theirs.inertia_, rtol=1e-9)
        return f"the same labels after {ours.iterations} iterations"

    name = f"`kmeans`: {n:,}×{d}, {shape.__name__}, K = {k}"
    peers: dict[str, Callable[[], KMeans]] = {
        f"scikit-learn {a}": partial(peer, a) for a in ("lloyd", "elkan")
    }
    return Race(name, partial(kmeans, points, k, init=start, max_iter=1000), peers, check, target)


def sweep_race(shape: Callable[[int, int], Floats], n: int, d: int, target: float | None = None) -> Race:
    points = shape(n, d)

    def peer() -> list[tuple[float, float]]:
        fits = [KMeans(k, n_init=10, random_state=0).fit(points) for k in KS]
        return [(fit.inertia_, silhouette_score(points, fit.labels_)) for fit in fits]

    def check(ours: Sweep, theirs: list[tuple[float, float]]) -> str:
        # The random starts differ, so the optima may; on equal labels the silhouette may not.
        ratios = ours.inertia / [inertia for inertia, _ in theirs]
        assert ratios.mean() < 1.01 and ratios.max() < 1.05, ratios
        np.testing.assert_allclose(
            ours.silhouette[-1], silhouette_score(points, ours.fits[-1].labels), rtol=1e-6
        )
        return f"inertia {ratios.mean():.4f} of theirs"

    name = f"`sweep_kmeans`: {n:,}×{d}, {shape.__name__}, K = 2…10"
    return Race(name, partial(sweep_kmeans, points, KS), {"scikit-learn": peer}, check, target)


def targets() -> Iterator[Race]:
    for shape in (uniform, clustered):
        yield kmeans_race(shape, 200_000, 2, 10, target=2)
        yield kmeans_race(shape, 100_000, 8, 16, target=2)
    yield sweep_race(uniform, 10_000, 8, target=20)
    yield sweep_race(clustered, 10_000, 8, target=20)


def sweep() -> Iterator[Race]:
    for n, d, k in ((20_000, 2, 10), (2_000_000, 2, 10), (10_000, 8, 16), (1_000_000, 8, 16)):
        yield kmeans_race(clustered, n, d, k)
    for shape in (uniform, clustered):
        yield kmeans_race(shape, 20_000, 128, 16)
        yield kmeans_race(shape, 5_000, 1024, 16)
    yield kmeans_race(duplicated, 100_000, 8, 16)
    yield kmeans_race(clustered, 200_000, 8, 2)  # Few iterations, so that setting up counts.
    yield sweep_race(clustered, 1_000, 8)
    # Only twice the size: at ten times, one run of the peer takes about eight minutes.
    yield sweep_race(clustered, 20_000, 8)
    yield sweep_race(clustered, 3_000, 256)
    yield sweep_race(duplicated, 5_000, 8)
