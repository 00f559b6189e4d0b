"""A script that reproduces the predictions from her own files. Her text enters only as literals."""

import streamlit as st

from algos.words import listing
from ui.frame.analysis import Analysis
from ui.results.datasets import Reading
from ui.results.predictions import Plan, Trial
from ui.text import literal, when
from ui.views.your_data.corrections import second_reading
from ui.widgets import uploads

OPENING = """\
import sys
from math import inf
from pathlib import Path

import numpy as np
import pandas as pd

import algos
from algos.splits import sample_rows, split_rows
{imports}
# The app's own reader gives the very table that the page shows. It lies beside `algos`, or in `nearmeans`.
home = Path(algos.__file__).parents[1]
sys.path[:0] = [str(home / "nearmeans"), str(home)]
from data.tables import Options, read_table
from data.tables.new_rows import match_rows
from data.tables.selection import to_dataset

"""
TEXTBOOK_IMPORTS = """\
from algos import Metric
from algos.neighbors.holdout import Recipe
from algos.neighbors.model import textbook_model
"""


def show_script(analysis: Analysis, plan: Plan, trial: Trial) -> None:
    second = second_reading(analysis, uploads.NEW_ROWS)
    text = script(analysis, plan, trial, second)
    names = [analysis.file.name, *([second.file.name] if second else [])]
    st.markdown(f"Run it where Nearmeans is installed, in the folder of {literal(listing(names))}.")
    with st.container(horizontal=True, gap="xsmall"):
        st.download_button("Download the script", text, "nearmeans_predict.py", on_click="ignore")
        st.download_button("Download the table", lambda: analysis.file.content, names[0], on_click="ignore")
    st.code(text, wrap_lines=True)


def script(analysis: Analysis, plan: Plan, trial: Trial, second: Reading | None) -> str:
    opening = OPENING.format(imports=when(not plan.tuned, TEXTBOOK_IMPORTS))
    parts = [_table(analysis, plan), _model(plan), _test(plan, trial), _new_rows(plan, second)]
    text = opening + "\n\n".join(parts)
    unused = [] if second else ["from data.tables.new_rows import match_rows\n"]
    unused += [] if plan.setup.metric.p == float("inf") else ["from math import inf\n"]
    return "".join(line for line in text.splitlines(keepends=True) if line not in unused)


def _read(reading: Reading, more: str = "") -> str:
    changes = ", ".join(
        f"{name}={value!a}" for name, value in vars(reading.options).items() if value not in (None, ())
    )
    name = reading.file.name
    return f"read_table(Path({name!a}).read_bytes(), {name!a}, Options({changes}){more})"


def _table(analysis: Analysis, plan: Plan) -> str:
    data = plan.setup.data
    return (
        f"table = {_read(analysis.reading)}\n"
        f"features = {plan.setup.features!a}\n"
        f"data = to_dataset(table, features, {data.target_name!a}, {data.task!a})\n"
        "X, y = data.labelled.points, data.labelled.target\n"
    )


def _model(plan: Plan) -> str:
    setup = plan.setup
    if plan.tuned:
        kind, aim = "Regressor" if setup.regression else "Classifier", when(plan.balanced, '"balanced", ')
        body = (
            f"model = algos.AutoKNN{kind}({aim}categorical_features=np.flatnonzero(data.categorical))\n"
            "    return model.fit(X, y).predict(queries)"
        )
    else:
        body = (
            f"recipe = Recipe({setup.scaling!a}, {setup.metric!a}, {setup.weights!a}, {setup.regression}, "
            "data.categorical)\n"
            f"    return textbook_model(X, y, recipe, k={plan.k}){when(plan.balanced, '.balanced()')}"
            ".predict(queries).answers"
        )
    return f"def predict(X, y, queries):\n    {body}\n"


def _test(plan: Plan, trial: Trial) -> str:
    setup = plan.setup
    score = (
        '"test RMSE:", np.sqrt(np.mean((answers - y[test]) ** 2))'
        if setup.regression
        else ('"test accuracy:", np.mean(answers == y[test])')
    )
    return (
        f"split = split_rows(len(X), {setup.test_share}, {setup.seed}{when(not setup.regression, ', y')})\n"
        f"test = split.test[sample_rows(len(split.test), {len(trial.rows)})]\n"
        "answers = predict(X[split.train], y[split.train], X[test])\n"
        f"print({score})"
    )


def _new_rows(plan: Plan, second: Reading | None) -> str:
    if second:
        source = (
            f"new = {_read(second, ', like=table')}\n"
            "rows, queries = new.raw, match_rows(new, table, data, range(len(features))).values\n"
        )
    else:
        source = "rows, queries = table.raw[~data.has_label], data.points[~data.has_label]\n"
    answers = "answers" if plan.setup.regression else "np.array(data.classes)[answers]"
    return (
        f"{source}if len(queries):\n"
        "    answers = predict(X, y, queries)\n"
        f'    predictions = pd.Series({answers}, rows.index + 1, name="prediction")\n'
        "    print(predictions.to_string())\n"
    )
