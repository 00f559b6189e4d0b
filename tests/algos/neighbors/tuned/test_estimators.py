import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import recall_score
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from algos import AutoKNNClassifier, AutoKNNRegressor, InputError


@pytest.fixture
def frame():
    rng, n = np.random.default_rng(0), 240
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(900, size=n), "D")
    columns = {
        "CustomerID": np.arange(n),
        "note": [f"call number {row}" for row in range(n)],
        "town": rng.choice(["Ayr", "Bath", "Cork", None], n),
        "member": pd.array(rng.choice([True, False, None], n), "boolean"),
        "visits": pd.array(rng.choice([1, 2, 3, 4, None], n), "Int64"),
        "size": pd.Categorical(rng.choice([10, 20, 30], n)),
        "joined": days.where(rng.random(n) > 0.1),
        "seen": days.tz_localize("Europe/Paris")[::-1],
        "written": rng.permutation(days.strftime("%Y-%m-%d")),
        "waited": pd.to_timedelta(rng.random(n), "h"),
        "amount": np.where(np.arange(n) % 40, rng.random(n).round(3).astype(str), "?"),
        "empty": np.nan,
    }
    return pd.DataFrame(columns)


@pytest.mark.parametrize("estimator", [AutoKNNClassifier(), AutoKNNRegressor()], ids=str)
def test_scikit_learns_checks_pass(estimator):
    results = check_estimator(estimator, on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


def test_scikit_learn_is_imported_only_when_an_estimator_is_asked_for():
    code = "import sys, algos; assert 'sklearn' not in sys.modules; algos.AutoKNNRegressor()"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("column", "rule"),
    [
        ("town", lambda town: town == "Bath"),
        ("member", lambda member: member.fillna(False)),
        ("visits", lambda visits: visits.isna()),
        ("size", lambda size: size == 20),
        ("joined", lambda day: day > "2021-06-01"),
        ("seen", lambda day: day > "2021-06-01"),
        ("written", lambda text: text > "2021-06-01"),
        ("waited", lambda time: time > pd.Timedelta(minutes=30)),
        ("amount", lambda text: pd.to_numeric(text, errors="coerce") > 0.3),
    ],
)
def test_every_kind_of_column_can_decide(frame, column, rule):
    labels, before = np.where(rule(frame[column]), "yes", "no"), frame.copy()
    model = AutoKNNClassifier().fit(frame[:180], labels[:180])
    assert model.score(frame[180:], labels[180:]) > 0.85
    assert frame.columns[model.feature_importances_.argmax()] == column
    assert list(model.left_out_) == ["CustomerID", "note"]
    assert model.feature_importances_[[0, 1, -1]].tolist() == [0, 0, 0]
    pd.testing.assert_frame_equal(frame, before)


def test_a_row_is_predicted_alike_alone_and_an_unseen_category_takes_no_others_place(frame):
    model = AutoKNNRegressor().fit(frame, 5.0 * (frame["town"] == "Ayr") + frame["size"].astype(int))
    assert model.predict(frame[7:8]) == pytest.approx(model.predict(frame)[7])
    ayr = frame[frame["town"] == "Ayr"][:1]
    assert model.kneighbors(ayr)[0][0, 0] == 0
    assert model.kneighbors(ayr.assign(town="Aardvark"))[0][0, 0] > 0


def test_a_table_of_text_alone_works_in_a_pipeline(frame):
    labels = frame["town"].isin(["Ayr", "Cork"])
    assert cross_val_score(make_pipeline(AutoKNNClassifier()), frame[["town"]], labels, cv=3).min() == 1


def test_balanced_weights_find_a_rare_class():
    rng = np.random.default_rng(0)
    labels = rng.random(1600) < 0.05
    points = rng.normal(size=(1600, 3)) + labels[:, np.newaxis] * [1.2, 0, 0]
    models = [AutoKNNClassifier(weight).fit(points[:800], labels[:800]) for weight in (None, "balanced")]
    plain, balanced = (recall_score(labels[800:], model.predict(points[800:])) for model in models)
    assert plain < 0.3 < 0.55 < balanced


def test_without_queries_no_row_is_its_own_neighbor():
    model = AutoKNNRegressor().fit(np.repeat([[0.0], [1.0]], 10, axis=0), np.arange(20))
    rows = model.kneighbors(n_neighbors=3, return_distance=False)
    assert rows[[0, 2, 9, 19]].tolist() == [[1, 2, 3], [0, 1, 3], [0, 1, 2], [10, 11, 12]]


def test_bad_input_is_named(frame):
    points, labels = pd.DataFrame({"age": np.arange(20.0)}), np.arange(20) % 2
    model = AutoKNNClassifier().fit(points, labels)
    with pytest.raises(InputError, match=r"'age'.*'old'"):
        model.predict(pd.DataFrame({"age": ["old"]}))
    with pytest.raises(InputError, match=r"'age'.*inf"):
        model.predict(pd.DataFrame({"age": [np.inf]}))
    with pytest.raises(InputError, match="ID or free text"):
        AutoKNNClassifier().fit(frame[["note"]][:20], labels)
    with pytest.raises(InputError, match="'height'"):
        AutoKNNClassifier(categorical_features=["height"]).fit(points, labels)
