"""Short scripts that reproduce a view with scikit-learn alone. Users' text enters only as literals."""

import inspect
import math

import numpy as np
import streamlit as st

from algos.fast.arrays import Array, Floats
from data.export.results import plain_sheet, to_csv
from data.sets.dataset import Dataset
from data.sets.registry import SOURCES, TYPED
from ui.results import knn as knn_results
from ui.results.clusters import MOST_SILHOUETTE_ROWS, Grouping
from ui.results.knn import Model
from ui.results.validation import Study
from ui.text import when
from ui.widgets import picker

ROWS_FILE = "nearmeans_rows.csv"
SCALERS = {
    "none": "preprocessing.FunctionTransformer()",
    "minmax": "preprocessing.MinMaxScaler()",
    "zscore": "preprocessing.StandardScaler()",
}
TIES = (
    "# Ties can make these numbers differ from the page's. There the lower row wins a tie in distance, and\n"
    "# the class with the nearest member wins a tied vote. scikit-learn gives that vote to the first class.\n"
)


def show(name: str, data: Dataset, script: str) -> None:
    st.code(script, height=420, wrap_lines=True)
    with st.container(horizontal=True):
        st.download_button("Download the script", script, "nearmeans_view.py", on_click="ignore")
        if name not in (*SOURCES, TYPED):
            st.download_button("Download its rows", lambda: rows_file(data), ROWS_FILE, on_click="ignore")


def rows_file(data: Dataset) -> bytes:
    """The complete rows as plain numbers, so that a script needs none of the reader's skills."""
    columns: dict[str, Array] = {f"feature {n}": column for n, column in enumerate(data.points.T)}
    return to_csv(
        plain_sheet(columns | {"target": data.target if len(data.target) else np.zeros(len(data.points))})
    )


def knn(name: str, model: Model, k: int, query: Floats) -> str:
    prediction = f"model.predict([{query.tolist()}])[0]"
    answer = prediction if model.regression else f"{list(model.data.classes)!a}[int({prediction})]"
    return (
        _opening(
            name, model.data, model.columns, "metrics, model_selection, neighbors, pipeline, preprocessing"
        )
        + _split(model)
        + f"\n{TIES}model = {_estimator(model, k)}\n"
        "model.fit(X[train], y[train])\n"
        f'print("prediction:", {answer})\n' + when(model.test_share > 0, _test(model))
    )


def choosing_k(name: str, model: Model, study: Study) -> str:
    folds, scoring = study.limits.folds, "neg_root_mean_squared_error" if model.regression else "accuracy"
    rows = f"train[np.sort(np.random.default_rng(0).choice(len(train), {len(study.rows)}, replace=False))]"
    return (
        _opening(
            name, model.data, model.columns, "metrics, model_selection, neighbors, pipeline, preprocessing"
        )
        + _split(model)
        + f"rows = {rows if len(study.rows) < study.n_train else 'train'}\n"
        f"\n{TIES}model = {_estimator(model, 1)}\n"
        f"ks = np.arange(1, {study.curve.ks[-1] + 1})\n"
        f"folds = model_selection.{when(study.limits.stratify, 'Stratified')}KFold"
        f"({folds}, shuffle=True, random_state={model.seed})\n"
        "_, scores = model_selection.validation_curve(\n"
        '    model, X[rows], y[rows], param_name="knn__n_neighbors", param_range=ks,\n'
        f"    cv=folds, scoring={scoring!r},\n)\n"
        "mean = scores.mean(axis=1).round(12)\n"
        f"standard_error = scores[mean.argmax()].std(ddof=1) / np.sqrt({folds})\n"
        "k = ks[mean >= mean.max() - standard_error - 1e-10].max()\n"
        'print("best cross-validated score:", abs(mean.max()))\n'
        'print("recommended k:", k)\n'
        "model.set_params(knn__n_neighbors=k).fit(X[train], y[train])\n" + _test(model)
    )


def kmeans(name: str, grouping: Grouping, start: Floats) -> str:
    rows = "".join(f"    {center},\n" for center in start.tolist())
    scored = 1 < len(start) < len(grouping.data.points) <= MOST_SILHOUETTE_ROWS
    return (
        _opening(name, grouping.data, grouping.columns, "cluster, metrics, preprocessing")
        + f"scaler = {SCALERS[grouping.scaling]}.fit(X)\n"
        "scaled = scaler.transform(X)\n\n"
        "# The page's starting centres, scaled. With n_init=10 in their place, scikit-learn draws other "
        "random\n"
        "# starts and can end elsewhere. So can a point midway between two centres, or an empty cluster.\n"
        f"start = np.array([\n{rows}])\n"
        f"model = cluster.KMeans({len(start)}, init=start, n_init=1, tol=0).fit(scaled)\n"
        'print("inertia:", model.inertia_)\n'
        + when(scored, 'print("mean silhouette:", metrics.silhouette_score(scaled, model.labels_))\n')
        + 'print("sizes:", np.bincount(model.labels_).tolist())\n'
        'print("centres:", scaler.inverse_transform(model.cluster_centers_).tolist())\n'
    )


def _opening(name: str, data: Dataset, columns: tuple[int, ...], modules: str) -> str:
    if name in SOURCES:
        source = SOURCES[name]
        arguments = ", ".join(map(str, source.arguments(picker.data_seed())))
        load = f"\n{inspect.getsource(source.make)}\n\nX, y = {source.make.__name__}({arguments})"
    elif name == TYPED:
        load = f"X = np.array({data.points.tolist()})\ny = np.array({data.target.tolist()})"
    else:
        load = (
            "# The complete rows of your table, which the page offers beside this script.\n"
            f'table = np.loadtxt("{ROWS_FILE}", delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")\n'
            "X, y = table[:, :-1], table[:, -1]"
        )
    choice = when(
        columns != tuple(range(len(data.features))), f"X = X[:, {list(columns)}]  # {data.names(columns)!a}\n"
    )
    return f"import numpy as np\nfrom sklearn import {modules}\n\n{load}\n{choice}"


def _split(model: Model) -> str:
    split = knn_results.split(model.data, model.test_share, model.seed)
    if not len(split.test):
        return "train = np.arange(len(X))\n"
    return (
        "train, test = map(np.sort, model_selection.train_test_split(\n"
        f"    np.arange(len(X)), test_size={len(split.test)}, random_state={model.seed}"
        f"{when(split.stratified, ', stratify=y')}\n))\n"
    )


def _estimator(model: Model, k: int) -> str:
    metric = 'metric="chebyshev"' if model.p == math.inf else f"p={model.p!r}"
    kind = "Regressor" if model.regression else "Classifier"
    return (
        f'pipeline.Pipeline([\n    ("scale", {SCALERS[model.scaling]}),\n'
        f'    ("knn", neighbors.KNeighbors{kind}({k}, weights="{model.weights}", {metric})),\n])'
    )


def _test(model: Model) -> str:
    name, score = ("RMSE", "root_mean_squared_error") if model.regression else ("accuracy", "accuracy_score")
    return f'print("test {name}:", metrics.{score}(y[test], model.predict(X[test])))\n'
