"""The tuned KNN beside a random forest: python -m benchmarks.prediction [FOLDER].

FOLDER holds CSV files with the target last, in `classes/` and `numbers/`. Without it, scikit-learn's
own and generated tables are used. Each table is split 70/30 with three seeds.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets, ensemble, metrics
from sklearn.base import BaseEstimator
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import algos
from algos.fast.pool import THREADS

# Its name, whether it holds numbers to predict, its features and its target.
Table = tuple[str, bool, pd.DataFrame, pd.Series]
SCORES = {
    False: {"accuracy": metrics.accuracy_score, "balanced accuracy": metrics.balanced_accuracy_score},
    True: {"R²": metrics.r2_score},
}


def ours(regression: bool) -> BaseEstimator:
    return algos.AutoKNNRegressor() if regression else algos.AutoKNNClassifier()


def forest(regression: bool) -> BaseEstimator:
    numbers = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler())
    columns = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    kind = ensemble.RandomForestRegressor if regression else ensemble.RandomForestClassifier
    return make_pipeline(columns, kind(random_state=0, n_jobs=THREADS))


def files(folder: Path) -> dict[str, list[Table]]:
    """Every other file, in alphabetical order, makes a half."""
    halves: dict[str, list[Table]] = {"first half": [], "second half": []}
    for kind in ("classes", "numbers"):
        for place, path in enumerate(sorted((folder / kind).glob("*.csv"))):
            frame = pd.read_csv(path)
            table = path.stem, kind == "numbers", frame.iloc[:, :-1], frame.iloc[:, -1]
            halves["second half" if place % 2 else "first half"].append(table)
    return halves


def bundled() -> Iterator[Table]:
    for name in ("iris", "wine", "breast_cancer", "digits", "diabetes"):
        features, target = getattr(datasets, f"load_{name}")(return_X_y=True, as_frame=True)
        yield name, name == "diabetes", features, target
    generated = {
        "blobs among noise": datasets.make_classification(1500, 30, n_informative=6, random_state=2),
        "hastie": datasets.make_hastie_10_2(1500, random_state=2),
        "friedman1": datasets.make_friedman1(1000, 15, noise=1, random_state=2),
        "friedman3": datasets.make_friedman3(1000, noise=0.1, random_state=2),
    }
    for name, (points, target) in generated.items():
        yield name, name.startswith("friedman"), pd.DataFrame(points), pd.Series(target)


def trial(make: Callable[[bool], BaseEstimator], table: Table) -> pd.Series:
    """Mean scores, and the seconds to fit and predict."""
    _, regression, features, target = table
    results = []
    for seed in range(3):
        train, test, known, truth = train_test_split(
            features, target, test_size=0.3, random_state=seed, stratify=None if regression else target
        )
        start = time.perf_counter()
        predicted = make(regression).fit(train, known).predict(test)
        seconds = time.perf_counter() - start
        results.append({name: score(truth, predicted) for name, score in SCORES[regression].items()})
        results[-1]["seconds"] = seconds
    return pd.DataFrame(results).mean()


def time_tuning(n: int, d: int, target: int) -> None:
    points, labels = datasets.make_classification(n, d, n_informative=10, random_state=0)
    start = time.perf_counter()
    algos.AutoKNNClassifier().fit(points, labels)
    print(f"{n:,} × {d:,} tuned in {time.perf_counter() - start:.2f} s (target {target} s)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    folder = parser.parse_args().folder
    ours(False).fit(np.eye(60), np.arange(60) % 2).predict(np.eye(60))  # Compiles the kernels.
    groups = files(folder) if folder else {"bundled": list(bundled())}
    results = {
        (make.__name__, group, table[0]): trial(make, table)
        for group, tables in groups.items()
        for table in tables
        for make in (ours, forest)
    }
    frame = pd.DataFrame(results).T
    for levels in ([2, 0], [1, 0], [0]):
        print(frame.groupby(level=levels).mean().round(3).to_string(na_rep=""), end="\n\n")
    time_tuning(200_000, 20, target=2)
    time_tuning(13_000, 2_000, target=10)


if __name__ == "__main__":
    main()
