import math
import pickle
import sys

import numpy as np
import pytest
from numba.core.dispatcher import Dispatcher
from sklearn.datasets import load_iris
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from algos.checks import InputError
from algos.neighbors import knn
from algos.neighbors.distance import minkowski
from algos.neighbors.knn import classify, nearest, regress, vote
from algos.neighbors.scaling import fit_scaler
from algos.neighbors.trees import build_kdtree
from algos.validation import accuracy_by_k
from algos.warmup import warm_up
from algos.working import show_working
from data.pictures.digit_files import read_digits

WEIGHTS = ("uniform", "distance")
IRIS = load_iris()


def test_the_textbook_iris():
    labels = IRIS.target_names[IRIS.target[:100]]
    assert classify(IRIS.data[:100, :2], labels, [[5.0, 2.6]], 2).labels.tolist() == ["versicolor"]


@pytest.mark.parametrize(("scaling", "errors"), [("none", 24), ("minmax", 5)])
def test_the_dating_file(reference, scaling, errors):
    table = np.loadtxt(reference / "book" / "datingTestSet.txt", str)
    points, labels = table[:, :3].astype(float), table[:, 3]
    points = fit_scaler(points[100:], scaling).apply(points)
    wrong = np.flatnonzero(classify(points[100:], labels[100:], points[:100], 3).labels != labels[:100])
    assert len(wrong) == errors
    assert scaling == "none" or wrong.tolist() == [22, 74, 83, 91, 99]


def test_the_books_digits(reference):
    book = read_digits((reference / "book" / "digits.zip").read_bytes())
    found = nearest(book.train_images.reshape(-1, 1024), book.test_images.reshape(-1, 1024), 5)
    errors = [(vote(found.first(k), book.train_labels).labels != book.test_labels).sum() for k in (1, 3, 5)]
    assert errors == [13, 12, 17]


@pytest.mark.parametrize("weights", WEIGHTS)
@pytest.mark.parametrize("p", [1, 2, 3])
def test_agrees_with_scikit_learn(weights, p, monkeypatch):
    monkeypatch.setattr(knn, "MOST_NEIGHBORS", 500)
    random = np.random.default_rng(0)
    (points, queries), targets = random.random((2, 200, 3)), random.normal(size=200)
    labels = np.where(targets > 0, "up", "down")
    peer = KNeighborsClassifier(7, p=p, weights=weights).fit(points, labels)
    ours = classify(points, labels, queries, 7, p=p, weights=weights)
    np.testing.assert_array_equal(ours.labels, peer.predict(queries))
    np.testing.assert_allclose(ours.shares, peer.predict_proba(queries).max(axis=1))
    expected = KNeighborsRegressor(7, p=p, weights=weights).fit(points, targets).predict(queries)
    np.testing.assert_allclose(regress(points, targets, queries, 7, p=p, weights=weights).values, expected)


def test_a_tied_vote_goes_to_the_nearest_member():
    working = show_working([[0], [1]], ["B", "A"], [0.1], 2)
    assert (working.prediction, working.tied_classes.tolist(), working.tie_by_row) == ("B", ["B", "A"], False)
    # The nearest point of all is in neither of the tied classes.
    working = show_working([[1], [2], [3], [4], [5]], list("ACBBC"), [0], 5)
    assert (working.prediction, working.tied_classes.tolist()) == ("C", ["C", "B"])
    assert (working.classes.tolist(), working.totals.tolist()) == (["C", "B", "A"], [2, 2, 1])


def test_each_tied_vote_is_flagged_in_its_row():
    result = classify([[0], [1], [2]], list("BAA"), [[0.1], [1.9], [0.6]], 2)
    assert (result.labels.tolist(), result.tied.tolist()) == (["B", "A", "A"], [True, False, True])
    assert classify([[0.2], [0.3], [0.6]], list("BAA"), [[0]], 3, weights="distance").tied.tolist() == [True]


def test_weights_of_one_over_the_squared_distance():
    points, labels = [[2], [3], [4]], list("BAA")
    result = classify(points, labels, [[0]], 3, weights="distance_squared")
    assert (result.labels[0], result.shares[0]) == ("B", pytest.approx(36 / 61))  # 1/4 against 1/9 + 1/16
    assert classify(points, labels, [[0]], 3, weights="distance").labels[0] == "A"


def test_ties_in_distance_are_flagged():
    working = show_working([[-1], [1]], ["A", "B"], [0], 1)
    assert (working.prediction, working.tied_rows.tolist(), len(working.tied_classes)) == ("A", [1], 0)
    working = show_working([[-1], [1]], ["B", "A"], [0], 2)
    assert (working.prediction, working.tie_by_row, len(working.tied_rows)) == ("B", True, 0)
    working = show_working(IRIS.data[:, :2], IRIS.target, [5.4, 2.8], 1)
    assert (working.indices.tolist(), working.tied_rows.tolist()) == ([84], [121])
    assert show_working([[0]] * 300 + [[9]], [0] * 301, [1], 2).tied_rows.tolist() == list(range(2, 300))


@pytest.mark.parametrize("unit", [0.1, 0.7, 1.1, 1 / 3])
def test_weighted_totals_tie_despite_rounding(unit):
    points = np.array([[2], [3], [6]]) * unit + 5.4  # 1/2 = 1/3 + 1/6
    working = show_working(points, list("BAA"), [5.4], 3, weights="distance")
    assert (working.prediction, working.tied_classes.tolist()) == ("B", ["B", "A"])
    assert working.weights == pytest.approx(1 / working.distances)
    assert working.totals == pytest.approx([0.5 / unit] * 2)


def test_exact_matches_take_all_the_weight():
    points = [[1e-9], [0], [0], [-1e-9], [2e-9]]
    assert classify(points, list("ABBAA"), [[0]], 5, weights="distance").shares.tolist() == [1]
    working = show_working(points, [100, 1, 2, 100, 100], [0], 5, weights="distance", regression=True)
    assert (working.prediction, working.exact_match, working.weights.tolist()) == (1.5, True, [1, 1, 0, 0, 0])
    assert len(working.classes) == len(working.totals) == len(working.tied_classes) == 0
    assert not show_working(points, list("ABBAA"), [0], 5).exact_match


def test_a_nearly_exact_match_does_not_overflow():
    assert regress([[1e-320], [1]], [5, 9], [[0]], 2, weights="distance").values.tolist() == [5]


@pytest.mark.parametrize("weights", WEIGHTS)
def test_renaming_changes_nothing_and_the_working_agrees(weights):
    random = np.random.default_rng(0)
    points, queries = random.integers(8, size=(2, 60, 2)) / 10
    labels = random.integers(4, size=60)
    for k in (2, 4, 9):
        result = classify(points, labels, queries, k, weights=weights)
        np.testing.assert_array_equal(
            classify(points, -labels, queries, k, weights=weights).labels, -result.labels
        )
        for query, label, share in zip(queries, result.labels, result.shares, strict=True):
            working = show_working(points, labels, query, k, weights=weights)
            assert working.prediction == working.classes[0] == label
            assert working.totals[0] / working.weights.sum() == pytest.approx(share)


@pytest.mark.parametrize(
    "labels",
    [["a"], [["a"], ["b"]], ["a", None], [1, math.nan], ["a", math.nan], [None, None], "ab", None, [[1], 2]],
)
def test_bad_labels(labels):
    with pytest.raises(InputError, match="labels"):
        classify([[0], [1]], labels, [[0]], 1)


def test_other_bad_arguments():
    with pytest.raises(InputError, match="'distance'"):
        classify([[0]], [0], [[0]], 1, weights="near")
    with pytest.raises(InputError, match="targets"):
        regress([[0]], ["a"], [[0]], 1)
    with pytest.raises(IndexError, match="Row 1"):
        vote(nearest([[0], [1]], [[0]], 2), [5])


def count_signatures():
    modules = [module for name, module in sys.modules.items() if name.startswith("algos.")]
    kernels = {
        value for module in modules for value in vars(module).values() if isinstance(value, Dispatcher)
    }
    return sum(len(kernel.signatures) for kernel in kernels)


def test_the_warm_up_compiles_everything_that_any_input_needs():
    table = np.random.default_rng(0).integers(5, size=(100, 512))
    warm_up()
    before = count_signatures()
    frozen = table.astype(float)
    frozen.flags.writeable = False
    forms = [
        table,
        table.tolist(),
        frozen,
        frozen[::2, ::8],
        np.asfortranarray(frozen),
        table[:, :1].astype("f4"),
    ]
    for points, p, protocol in zip(forms, [2, 2.0, np.int32(1), 2.5, math.inf, 3], [4, 5] * 3, strict=True):
        labels = np.arange(len(points), dtype=np.int8) % 3
        minkowski(points[0], points[1], p)
        for leaf_size in (1, 8):
            tree = pickle.loads(pickle.dumps(build_kdtree(points, leaf_size=leaf_size), protocol))
            tree.trace(tree.points[0], np.int32(2), p=p)
            found = pickle.loads(pickle.dumps(tree.query(tree.points, 3, p=p), protocol))
        for weights in WEIGHTS:
            vote(found, labels, weights)
            vote(found.first(2), labels, weights)
            classify(points, labels, points, 3, p=p, weights=weights)
            show_working(points, labels, points[0], 1, p=p, weights=weights)
            accuracy_by_k(points, labels, [3, 1], folds=2, stratify=False, p=p, weights=weights)
    assert count_signatures() == before


@pytest.mark.parametrize("n_classes", [2, 7, 300])
def test_votes_follow_their_definition_however_many_classes_there_are(n_classes):
    random = np.random.default_rng(n_classes)
    points, labels = random.random((900, 2)), random.integers(n_classes, size=900)
    found = nearest(points, random.random((200, 2)), 12)
    result = vote(found, labels)
    for query, voters in enumerate(labels[found.indices].tolist()):
        winner = max(voters, key=voters.count)  # The first of those that tie.
        leaders = {voter for voter in voters if voters.count(voter) == voters.count(winner)}
        assert (result.labels[query], result.tied[query]) == (winner, len(leaders) > 1)
        assert result.shares[query] == voters.count(winner) / 12
