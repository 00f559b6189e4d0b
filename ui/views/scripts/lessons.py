"""Scripts that reproduce a view with NumPy and scikit-learn alone. Users' text enters only as literals."""

import math
from collections.abc import Callable

import streamlit as st

from algos import Metric
from algos.fast.arrays import Floats
from algos.neighbors.knn import WEIGHTS
from data.sets.dataset import Dataset
from data.sets.registry import SOURCES, TYPED
from ui.results.clusters import MOST_SILHOUETTE_ROWS, Grouping
from ui.results.knn import Model
from ui.results.validation import Study
from ui.text import when
from ui.views.scripts import parts
from ui.views.scripts.opening import ROWS_FILE, load, printed, rows_file, to_points
from ui.views.scripts.taming import tamed_points

NEIGHBOURS = '''

def neighbours(known, queries, k):
    """For each query, the labels and the weights of its k nearest known rows."""
    points, labels = to_points(X[known], X[known]), y[known]
    for query in to_points(queries, X[known]):
        rows, distances = nearest({distances}, k)
        yield labels[rows], {weights}
'''
SCORES = '''

def scores(known, held, ks):
    """The held rows' {names} at each k."""
    found = zip(neighbours(known, X[held], max(ks)), y[held])
    marks = [[{mark}(labels[:k], weights[:k], truth) for k in ks] for (labels, weights), truth in found]
    return np.mean(marks, axis=0).T{root}
'''


def show(name: str, data: Dataset, script: str) -> None:
    st.code(script, height=420, wrap_lines=True)
    with st.container(horizontal=True):
        st.download_button("Download the script", script, "nearmeans_view.py", on_click="ignore")
        if name not in (*SOURCES, TYPED):
            st.download_button("Download its rows", lambda: rows_file(data), ROWS_FILE, on_click="ignore")


def knn(name: str, model: Model, k: int, query: Floats) -> str:
    if not model.data.target_name:
        model = model._replace(weights="uniform")
    classes = f"{list(model.data.classes)!a}[vote(labels, weights)]"
    answer = f'"prediction:", {"np.average(labels, weights=weights)" if model.regression else classes}'
    return (
        _opening(name, model)
        + when(
            not model.data.target_name, f"y = np.array({(model.data.rows + 1).tolist()})  # Row numbers.\n"
        )
        + f"[(labels, weights)] = neighbours(train, np.array([{query.tolist()}]), {k})\n"
        + (f"print({answer})\n" if model.data.target_name else 'print("nearest rows:", labels.tolist())\n')
        + when(model.test_share, _test(model, str(k)))
    )


def choosing_k(name: str, model: Model, study: Study) -> str:
    kind = f"{when(study.limits.stratify, 'Stratified')}KFold"
    pooled = "score, loss = (by_fold**2).mean(axis=0)[0] ** 0.5, (by_fold**2).mean(axis=0)[1]"
    return (
        _opening(name, model) + f"rows = {_sample('train', len(study.rows), study.n_train)}\n"
        f"ks = np.arange(1, {study.curve.ks[-1] + 1})\n"
        f"folds = model_selection.{kind}({study.limits.folds}, shuffle=True, random_state={model.seed})\n"
        "splits = folds.split(rows, y[rows])\n"
        "by_fold = np.array([scores(rows[known], rows[held], ks) for known, held in splits])\n"
        f"{pooled if model.regression and study.leaves_one_out else 'score, loss = by_fold.mean(axis=0)'}\n"
        "k = ks[np.argmax(loss <= loss.min() * (1 + 1e-10))]\n"
        f'print("best cross-validated score:", score.{"min" if model.regression else "max"}())\n'
        'print("recommended k:", k)\n' + when(model.test_share, _test(model, "k"))
    )


def kmeans(name: str, grouping: Grouping, start: Floats) -> str:
    data, columns, metric = grouping.data, grouping.columns, Metric(p=grouping.p)
    rows = "".join(f"    {center},\n" for center in start.tolist())
    plain = not (data.categorical.take(columns).any() or data.gaps.take(columns).any())
    scored = 1 < len(start) < len(data.points) <= MOST_SILHOUETTE_ROWS
    return (
        load(name, data, columns, "metrics, preprocessing")
        + (tamed_points(grouping) if grouping.tame else to_points(data, columns, grouping.scaling, metric))
        + printed(parts.lloyd)
        + "\n\n# The page's starting centres, scaled. Other starts can end elsewhere.\n"
        f"start = np.array([\n{rows}])\n"
        "points = to_points(X, X)\n"
        f"centers, labels = lloyd(points, start, p={grouping.p:g})\n"
        'print("inertia:", np.sum((points - centers[labels]) ** 2))\n'
        + when(scored, 'print("mean silhouette:", metrics.silhouette_score(points, labels))\n')
        + 'print("sizes:", np.bincount(labels).tolist())\n'
        + when(
            plain, 'print("centres:", [X[labels == n].mean(axis=0).tolist() for n in range(len(centers))])\n'
        )
    )


def _opening(name: str, model: Model) -> str:
    return (
        load(name, model.data, model.columns, "model_selection, preprocessing")
        + to_points(model.data, model.columns, model.scaling, model.metric)
        + _search(model)
        + _scores(model)
        + f"\n\n{_split(model)}"
    )


def _search(model: Model) -> str:
    name, p = model.metric
    measure: list[Callable[..., object]]
    if name == "cosine":
        measure, distances = [parts.cosine], "cosine(points, query)"
    elif p in (1, 2, math.inf):  # The 0-norm counts the features that differ.
        order = 0 if name == "hamming" else "np.inf" if p == math.inf else int(p)
        measure, distances = [], f"np.linalg.norm(points - query, {order}, axis=1)"
    else:
        measure, distances = [parts.minkowski], f"minkowski(points - query, {p!r})"
    power = WEIGHTS[model.weights]
    weights = f"weigh(distances, {power})" if power else "np.ones(k)"
    functions = printed(*measure, parts.nearest) + when(power, printed(parts.weigh))
    return functions + NEIGHBOURS.format(distances=distances, weights=weights)


def _scores(model: Model) -> str:
    if model.regression:
        return printed(parts.squared_error) + SCORES.format(
            names="RMSE", mark="squared_error", root=" ** 0.5"
        )
    functions = printed(parts.vote, parts.hit_and_brier)
    return functions + SCORES.format(names="accuracy and Brier score", mark="hit_and_brier", root="")


def _split(model: Model) -> str:
    split, scored = model.split, len(model.scored)
    if not len(split.test):
        return "train = np.arange(len(X))\n"
    return (
        "train, test = map(np.sort, model_selection.train_test_split(\n"
        f"    np.arange(len(X)), test_size={len(split.test)}, random_state={model.seed}"
        f"{when(split.stratified, ', stratify=y')}\n))\n"
    ) + when(scored < len(split.test), f"test = {_sample('test', scored, len(split.test))}\n")


def _sample(rows: str, size: int, n: int) -> str:
    """The page's seeded sample."""
    return rows + when(size < n, f"[np.sort(np.random.default_rng(0).choice({n}, {size}, replace=False))]")


def _test(model: Model, k: str) -> str:
    return f'print("test {"RMSE" if model.regression else "accuracy"}:", scores(train, test, [{k}])[0, 0])\n'
