"""How often `choose_clusters` is right, and how quick it is: python -m benchmarks.choosing [FOLDER].

FOLDER holds CSV files of points, each with a header and the true group in its last column.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import silhouette_score
from threadpoolctl import threadpool_limits

from algos import choose_clusters
from algos.fast.arrays import Floats
from algos.fast.pool import THREADS
from benchmarks.race import best_times

Case = tuple[Floats, int]
SEED = 2027
ONE_GROUP: dict[str, Callable[[np.random.Generator, tuple[int, int]], Floats]] = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "uniform": lambda rng, shape: rng.random(shape),
    "skewed": lambda rng, shape: rng.lognormal(size=shape),
    "heavy-tailed": lambda rng, shape: rng.standard_t(2, shape),
    "rounded": lambda rng, shape: rng.normal(size=shape).round(),
    "0/1": lambda rng, shape: rng.random(shape).round(),
}


def mixtures(fewest: int, most: int) -> Iterator[Case]:
    """2 to 20 normal groups of `fewest` to `most` points, the closest two 5 to 8 deviations apart."""
    rng = np.random.default_rng(SEED)
    for d in (2, 4, 8, 20, 50) * 8:
        k = int(rng.integers(2, 21))
        centers = rng.normal(size=(k, d))
        centers *= rng.uniform(5, 8) / pdist(centers).min()
        sizes = np.geomspace(fewest, most, 100)[rng.integers(100, size=k)].astype(int)
        yield centers.repeat(sizes, axis=0) + rng.normal(size=(sizes.sum(), d)), k


def single_groups(shape: str) -> Iterator[Case]:
    rng = np.random.default_rng(SEED)
    return ((ONE_GROUP[shape](rng, (n, d)), 1) for n in (100, 300, 1000) for d in (2, 3, 5, 10, 50))


def read(files: list[Path]) -> Iterator[Case]:
    for table in map(pd.read_csv, files):
        yield table.iloc[:, :-1].to_numpy(float), table.iloc[:, -1].nunique()


def silhouette_sweep(points: Floats) -> int:
    """The usual way with scikit-learn: one run for each K up to 10, and the best mean silhouette."""
    return max(
        range(2, 11), key=lambda k: silhouette_score(points, KMeans(k, random_state=0).fit_predict(points))
    )


def report_accuracy(folder: Path | None) -> None:
    files = sorted(folder.glob("*.csv")) if folder else []
    kinds = {"files 1, 3, 5, …": read(files[::2]), "files 2, 4, 6, …": read(files[1::2])} if files else {}
    kinds |= {"mixtures": mixtures(40, 150), "small groups": mixtures(12, 30), "unequal": mixtures(15, 400)}
    kinds |= {f"one group, {shape}": single_groups(shape) for shape in ONE_GROUP}
    print("| sets | right |\n|---|---|")
    for name, cases in kinds.items():
        right = [choose_clusters(points).k == k for points, k in cases]
        print(f"| {name} | {sum(right)} of {len(right)} |", flush=True)


def report_speed() -> None:
    print("\n| rows × features | ours, ms | silhouette sweep, ms | ratio |\n|---|---|---|---|")
    for n, d in ((100, 2), (500, 2), (2000, 10), (10_000, 10), (200_000, 20)):
        points = make_blobs(n, d, centers=6, random_state=0)[0]
        jobs: dict[str, Callable[[], object]] = {"ours": partial(choose_clusters, points)}
        if n <= 10_000:
            jobs["peer"] = partial(silhouette_sweep, points)
        ours, *peer = best_times(jobs).values()
        against = f"{peer[0] * 1000:,.0f} | {peer[0] / ours:.1f}×" if peer else "not run | "
        print(f"| {n:,} × {d} | {ours * 1000:,.0f} | {against} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    with threadpool_limits(THREADS):
        report_accuracy(parser.parse_args().folder)
        report_speed()


if __name__ == "__main__":
    main()
