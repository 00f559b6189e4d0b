"""Neighbour search, voting and cross-validation against scikit-learn, SciPy, pykdtree and faiss."""

import math
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import faiss
import numpy as np
from pykdtree.kdtree import KDTree as PyKDTree
from scipy.spatial import KDTree as SciPyKDTree
from sklearn.datasets import load_iris
from sklearn.model_selection import StratifiedKFold, validation_curve
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors

from algos.fast.arrays import Array, Floats
from algos.fast.pool import THREADS
from algos.neighbors.knn import classify, nearest
from algos.neighbors.trees import build_kdtree
from algos.validation import accuracy_by_k
from benchmarks.race import Race
from data.pictures.digit_files import read_digits

KS = range(1, 51)
FAISS_METRICS = {1: faiss.METRIC_L1, 2: faiss.METRIC_L2, math.inf: faiss.METRIC_Linf}
FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)


def make_table(n: int, d: int, shape: str = "uniform", seed: int = 0) -> tuple[Floats, Array]:
    """Points of one of four shapes, and labels of three classes that partly follow them."""
    random, places = np.random.default_rng(seed), np.random.default_rng(99)
    if shape == "uniform":
        points = random.random((n, d))
    elif shape == "0/1":
        points = random.integers(2, size=(n, d)).astype(float)
    elif shape == "clustered":
        points = places.random((20, d))[random.integers(20, size=n)] + random.normal(0, 0.01, (n, d))
    else:
        points = places.random((n // 100, d))[random.integers(n // 100, size=n)]
    return points, np.digitize(points[:, 0] + random.normal(0, 0.2, n), [0.33, 0.67])


def make_grid(points: Floats, side: int) -> Floats:
    across, up = np.linspace(points.min(axis=0) - 0.5, points.max(axis=0) + 0.5, side).T
    return np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)


def make_bitmaps(n: int, seed: int) -> tuple[Floats, Array]:
    """Rows of 1,024 zeros and ones: ten patterns, each with a fifth of its pixels flipped."""
    random = np.random.default_rng(seed)
    labels = random.integers(10, size=n)
    patterns = np.random.default_rng(99).random((10, 1024)) < 0.3
    return (patterns[labels] ^ (random.random((n, 1024)) < 0.2)).astype(float), labels


def load_digits() -> tuple[str, Floats, Array, Floats]:
    folder = os.environ.get("NEARMEANS_TEST_DATA")
    if not folder:
        return (
            "seeded 0/1 rows in place of the book's digits",
            *make_bitmaps(1934, 0),
            make_bitmaps(946, 1)[0],
        )
    book = read_digits((Path(folder) / "book" / "digits.zip").read_bytes())
    train, test = (images.reshape(-1, 1024).astype(float) for images in (book.train_images, book.test_images))
    return "the book's digits", train, book.train_labels, test


def by_faiss(points: Floats, queries: Floats, k: int, p: float) -> tuple[Floats, Array]:
    """The distances and rows from faiss's flat index, which works in 32-bit floats."""
    distances, rows = faiss.knn(queries.astype(np.float32), points.astype(np.float32), k, FAISS_METRICS[p])
    return np.sqrt(distances) if p == 2 else distances, rows


def undecided(points: Floats, labels: Array, queries: Floats, k: int, p: float) -> Array:
    """The queries whose answer rests on a rule for ties, as scikit-learn's own search sees them."""
    distances, rows = NearestNeighbors(n_neighbors=k + 1, p=p).fit(points).kneighbors(queries)
    votes = np.sort((labels[rows[:, :k], np.newaxis] == np.unique(labels)).sum(axis=1))
    return (votes[:, -1] == votes[:, -2]) | np.isclose(distances[:, -1], distances[:, -2], rtol=1e-9)


def classify_race(
    name: str,
    data: tuple[Floats, Array, Floats],
    k: int,
    *,
    p: float = 2,
    algorithms: tuple[str, ...] = ("brute",),
    target: float | None = None,
) -> Race:
    points, labels, queries = data

    def peer(algorithm: str) -> Callable[[], Array]:
        model = KNeighborsClassifier(k, p=p, algorithm=algorithm, n_jobs=THREADS).fit(points, labels)
        return partial(model.predict, queries)

    def faiss_vote() -> Array:
        voters = labels[by_faiss(points, queries, k, p)[1]]
        return (voters[:, :, np.newaxis] == np.arange(labels.max() + 1)).sum(axis=1).argmax(axis=1)

    peers = {f"scikit-learn {algorithm}": peer(algorithm) for algorithm in algorithms}
    if p in FAISS_METRICS and points.shape[1] > 2:  # On a plane, rounding changes its answers.
        peers["faiss"] = faiss_vote

    def check(ours: Array, theirs: Array) -> str | None:
        differing = queries[ours != theirs]
        if not len(differing):
            return None
        assert undecided(points, labels, differing, k, p).all(), f"{name}: labels differ without a tie"
        return f"{len(differing) / len(queries):.1%} of labels differ, all at ties"

    return Race(
        f"classify: {name}, {len(queries):,} × {len(points):,} × {points.shape[1]:,}, k = {k}, p = {p:g}",
        lambda: classify(points, labels, queries, k, p=p).labels,
        peers,
        check,
        target,
    )


def grid_race(name: str, table: tuple[Floats, Array], side: int, k: int = 15, **options: Any) -> Race:
    data = *table, make_grid(table[0], side)
    return classify_race(f"{name} on a grid", data, k, algorithms=("kd_tree", "brute"), **options)


def curve_race(
    n: int, d: int, shape: str = "uniform", *, p: float = 2, ks: range = KS, target: float | None = None
) -> Race:
    points, labels = make_table(n, d, shape)
    named = ", ".join(map(str, ks)) if len(ks) <= 3 else f"{ks[0]}…{ks[-1]}"

    def peer() -> Floats:
        model = KNeighborsClassifier(p=p, algorithm="brute" if p == 2 else "auto", n_jobs=THREADS)
        return validation_curve(model, points, labels, param_name="n_neighbors", param_range=ks, cv=FOLDS)[
            1
        ].T

    def check(ours: Floats, theirs: Floats) -> str:
        for fold, (train, held) in enumerate(FOLDS.split(points, labels)):
            for column in {0, len(ks) // 2, len(ks) - 1}:
                ties = undecided(points[train], labels[train], points[held], ks[column], p).mean()
                assert abs(ours[fold, column] - theirs[fold, column]) <= ties + 1e-12, "scores differ"
        apart = np.abs((ours - theirs).mean(axis=0)).max()
        assert apart < 2 / np.sqrt(n), "mean scores differ by more than ties can explain"
        return f"mean scores differ by up to {apart:.3f}, through ties"

    return Race(
        f"accuracy_by_k: {n:,} × {d} {shape}, k = {named}, 5 folds, p = {p:g}",
        lambda: accuracy_by_k(points, labels, ks, p=p).scores,
        {"scikit-learn validation_curve": peer},
        check,
        target,
    )


def same_distances(ours: Floats, theirs: Floats) -> None:
    # The peers' matrix products leave errors of about this size, in 32-bit floats and in 64.
    rtol, atol = (1e-5, 5e-3) if theirs.dtype == np.float32 else (1e-9, 1e-6)
    np.testing.assert_allclose(ours, theirs, rtol=rtol, atol=atol)


def tree_race(n: int, d: int, shape: str = "uniform", *, p: float = 2, target: float | None = None) -> Race:
    points, queries = make_table(n, d, shape)[0], make_table(n, d, shape, seed=1)[0]
    # Splitting at the midpoint is SciPy's quickest build.
    peers = {
        "SciPy": lambda: SciPyKDTree(points, balanced_tree=False).query(queries, 5, p=p, workers=THREADS)[0]
    }
    if p == 2:
        peers["pykdtree"] = lambda: PyKDTree(points).query(queries, 5)[0]
    return Race(
        f"kd-tree build and query: {n:,} × {d} {shape}, k = 5, p = {p:g}",
        lambda: build_kdtree(points).query(queries, 5, p=p).distances,
        peers,
        same_distances,
        target,
    )


def nearest_race(
    n_queries: int,
    n: int,
    d: int,
    shape: str = "uniform",
    *,
    k: int = 5,
    p: float = 2,
    target: float | None = None,
) -> Race:
    points, queries = make_table(n, d, shape)[0], make_table(n, d, shape, seed=1)[0][:n_queries]
    model = NearestNeighbors(n_neighbors=k, p=p, n_jobs=THREADS)
    return Race(
        f"nearest: {n_queries:,} × {n:,} × {d} {shape}, k = {k:,}, p = {p:g}",
        lambda: nearest(points, queries, k, p=p).distances,
        {
            "scikit-learn": lambda: model.fit(points).kneighbors(queries)[0],
            "faiss": lambda: by_faiss(points, queries, k, p)[0],
        },
        same_distances,
        target,
    )


def load_sepals() -> tuple[Floats, Array]:
    points, labels = load_iris(return_X_y=True)
    return points[:, :2].copy(), labels


def targets() -> Iterator[Race]:
    yield grid_race("iris", load_sepals(), 300, target=4)
    yield curve_race(5000, 8, target=200)
    name, points, labels, queries = load_digits()
    yield classify_race(name, (points, labels, queries), 3, target=2)
    yield tree_race(200_000, 3, target=2)
    yield nearest_race(1000, 60_000, 24, p=1, target=3)


def sweep() -> Iterator[Race]:
    """Each job at a tenth and ten times its size, on other shapes of data, and at p = 1 and 3."""
    yield from (grid_race("iris", load_sepals(), side) for side in (95, 950))
    yield from (grid_race("iris", load_sepals(), 150, p=p) for p in (1, 3))
    for shape in ("clustered", "duplicate-heavy"):
        yield grid_race(shape, make_table(1000, 2, shape), 150, k=50)

    # The peer searches anew for each k, so the slower jobs ask for few, which favours it.
    few = range(1, 51, 24)
    yield curve_race(500, 8)
    yield curve_race(50_000, 8, ks=range(50, 51))
    yield curve_race(5000, 100, ks=few)
    yield from (curve_race(5000, 8, shape, ks=few) for shape in ("clustered", "duplicate-heavy"))
    yield from (curve_race(2000, 8, p=p, ks=few) for p in (1, 3))

    name, points, labels, queries = load_digits()
    yield classify_race(name, (points, labels, queries[:95]), 3)
    yield classify_race("seeded 0/1 rows", (*make_bitmaps(19_340, 0), make_bitmaps(946, 1)[0]), 3)
    yield from (classify_race(name, (points, labels, queries[:95]), 3, p=p) for p in (1, 3))

    yield from (tree_race(n, 3) for n in (20_000, 2_000_000))
    yield tree_race(20_000, 8)
    yield from (tree_race(200_000, 3, shape) for shape in ("clustered", "duplicate-heavy"))
    yield from (tree_race(200_000, 3, p=p) for p in (1, 3))

    yield from (
        nearest_race(2000, 140_000, 20, shape) for shape in ("uniform", "clustered", "duplicate-heavy")
    )
    for shape in ("uniform", "clustered"):
        yield from (nearest_race(20_000, 140_000, 20, shape, p=p) for p in (1, 2))
    yield nearest_race(500, 20_000, 3, k=2000)
    yield nearest_race(1000, 20_000, 16, "0/1", p=math.inf)
    yield from (nearest_race(*size) for size in ((5, 200_000, 12), (5, 500_000, 3), (20, 2000, 1024)))
    yield from (nearest_race(queries, 50_000, 100, p=p) for queries in (1, 100) for p in (1, 2, math.inf))
