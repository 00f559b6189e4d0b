"""The K-means side of the races: one run, a sweep over K, and palettes."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import imagequant
import numpy as np
from PIL import Image
from sklearn.cluster import KMeans
from sklearn.datasets import load_sample_images, make_blobs
from sklearn.metrics import silhouette_score

from algos.clusters.kmeans import Clustering, kmeans
from algos.clusters.steps import kmeans_steps
from algos.clusters.sweep import Sweep, sweep_kmeans
from algos.fast.arrays import Floats, Pixels
from algos.pictures.colors import psnr
from algos.pictures.palette import Quantized, quantize
from benchmarks.race import Race

KS = range(2, 11)
PALETTES = (16, 64, 256)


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


def photos() -> list[Pixels]:
    """scikit-learn's two, and the Kodak photos of the reference data if it is there."""
    folder = os.environ.get("NEARMEANS_TEST_DATA")
    files = sorted(Path(folder, "images").glob("kodim*.png")) if folder else []
    return [*load_sample_images().images, *(np.asarray(Image.open(file).convert("RGB")) for file in files)]


def quantize_race(kind: str, pictures: list[Pixels], n_colors: int, target: float | None = None) -> Race:
    # The peer gets its own input format for free.
    raw = [(Image.fromarray(p).convert("RGBA").tobytes(), p.shape[1], p.shape[0]) for p in pictures]

    def peer() -> list[tuple[bytes, list[int]]]:
        return [imagequant.quantize_raw_rgba_bytes(*r, dithering_level=0, max_colors=n_colors) for r in raw]

    def check(ours: list[Quantized], theirs: list[tuple[bytes, list[int]]]) -> str:
        assert all(len(result.palette) <= n_colors for result in ours)
        painted = [np.array(p, np.uint8).reshape(-1, 4)[np.frombuffer(i, np.uint8), :3] for i, p in theirs]
        our_db = np.mean([psnr(p, result.pixels()) for p, result in zip(pictures, ours, strict=True)])
        their_db = np.mean(
            [psnr(p, flat.reshape(p.shape)) for p, flat in zip(pictures, painted, strict=True)]
        )
        assert our_db > their_db, (our_db, their_db)
        return f"mean PSNR {our_db:.2f} dB against {their_db:.2f}"

    name = f"`quantize`: {len(pictures)} {kind}, {n_colors} colours"
    return Race(
        name, lambda: [quantize(p, n_colors) for p in pictures], {"libimagequant": peer}, check, target
    )


def resized(picture: Pixels, area: float) -> Pixels:
    height, width = (round(side * area**0.5) for side in picture.shape[:2])
    return np.asarray(Image.fromarray(picture).resize((width, height), Image.Resampling.LANCZOS))


def targets() -> Iterator[Race]:
    for shape in (uniform, clustered):
        yield kmeans_race(shape, 200_000, 2, 10, target=2)
        yield kmeans_race(shape, 100_000, 8, 16, target=2)
    yield sweep_race(uniform, 10_000, 8, target=20)
    yield sweep_race(clustered, 10_000, 8, target=20)
    for n_colors in PALETTES:
        yield quantize_race("photos", photos(), n_colors, target=10)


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
    for n_colors in PALETTES:
        yield quantize_race("photos at a tenth of the size", [resized(p, 0.1) for p in photos()], n_colors)
        yield quantize_race("photos at ten times the size", [resized(p, 10) for p in photos()[:2]], n_colors)
    yield quantize_race("posterised photos", [p & np.uint8(0xE0) for p in photos()], 16)
