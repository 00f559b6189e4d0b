import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_diabetes, load_iris, load_wine
from sklearn.metrics import balanced_accuracy_score, confusion_matrix, precision_score, recall_score
from sklearn.model_selection import KFold, StratifiedKFold, train_test_split, validation_curve
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from algos.checks import InputError
from algos.neighbors import knn
from algos.neighbors.holdout import Recipe, hold_out
from algos.neighbors.knn import classify, regress
from algos.neighbors.lottery import draw
from algos.neighbors.scores import Confusion, baseline, confusion, mark, rmse, scores_by_k
from algos.splits import Split, fold_limits, lottery_largest_k, sample_rows, split_in_three, split_rows
from algos.validation import Curve, accuracy_by_k, choose_k, cross_validate, error_by_k

WEIGHTS = ("uniform", "distance")
SCALERS = {"none": "passthrough", "minmax": MinMaxScaler(), "zscore": StandardScaler()}
SEPALS, SPECIES = load_iris().data[:, :2], load_iris().target


def iris_scores(train, test, ks, **recipe):
    rows = np.arange(150)
    held = hold_out(SEPALS, SPECIES, Split(rows[train], rows[test]), Recipe(**recipe))
    return scores_by_k(held, np.array(ks))[0]


def peer_curve(model, scaling, points, target, ks, **options):
    pipeline = Pipeline([("scale", SCALERS[scaling]), ("knn", model.set_params(algorithm="kd_tree"))])
    return validation_curve(
        pipeline, points, target, param_name="knn__n_neighbors", param_range=ks, **options
    )[1].T


@pytest.mark.parametrize("scaling", SCALERS)
@pytest.mark.parametrize("weights", WEIGHTS)
def test_accuracy_agrees_with_scikit_learn(scaling, weights):
    (points, labels), ks = load_breast_cancer(return_X_y=True), [15, 1, 5, 5]
    folds = StratifiedKFold(4, shuffle=True, random_state=3)
    expected = peer_curve(KNeighborsClassifier(weights=weights), scaling, points, labels, ks, cv=folds)
    names = np.array(["malignant", "benign"])[labels]
    curve = accuracy_by_k(points, names, ks, folds=4, seed=3, scaling=scaling, weights=weights)
    np.testing.assert_allclose(curve.scores, expected)
    np.testing.assert_allclose(curve.mean, expected.mean(axis=0))
    np.testing.assert_allclose(curve.standard_error, expected.std(axis=0, ddof=1) / 2)


@pytest.mark.parametrize("weights", WEIGHTS)
def test_error_agrees_with_scikit_learn(weights):
    (points, targets), ks = load_diabetes(return_X_y=True), [1, 4, 20]
    options = {"cv": KFold(5, shuffle=True, random_state=0), "scoring": "neg_root_mean_squared_error"}
    expected = -peer_curve(
        KNeighborsRegressor(weights=weights, p=1), "zscore", points, targets, ks, **options
    )
    np.testing.assert_allclose(
        error_by_k(points, targets, ks, scaling="zscore", p=1, weights=weights).scores, expected
    )


@pytest.mark.parametrize("weights", WEIGHTS)
def test_one_search_scores_as_a_search_for_each_k_does(weights, monkeypatch):
    monkeypatch.setattr(knn, "MOST_NEIGHBORS", 1000)
    ks, data = range(1, 31), (SEPALS[::2], SPECIES[::2], SEPALS)
    expected = [np.mean(classify(*data, k, weights=weights).labels == SPECIES) for k in ks]
    assert iris_scores(np.s_[::2], np.s_[:], ks, weights=weights).tolist() == expected
    expected = [rmse(SPECIES, regress(*data, k, weights=weights).values) for k in ks]
    assert iris_scores(np.s_[::2], np.s_[:], ks, weights=weights, regression=True) == pytest.approx(expected)


def test_one_neighbour_errs_on_its_own_training_rows():
    assert iris_scores(np.s_[:], np.s_[:], [1])[0] < 1


def test_limits_are_named():
    points = np.arange(10)[:, np.newaxis]
    with pytest.raises(InputError, match=r"at most 8.*is 9"):
        accuracy_by_k(points, [0, 1] * 5, [9])
    with pytest.raises(InputError, match=r"5 folds.*'b' has only 2"):
        accuracy_by_k(points, list("aaaaaaaabb"), [1])
    with pytest.raises(InputError, match="at most 10"):
        error_by_k(points, range(10), [1], folds=11)
    for ks in ([], 3, [0], [1.5], None):
        with pytest.raises(InputError, match="whole number"):
            accuracy_by_k(points, [0, 1] * 5, ks)


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("ab" * 6, (5, 9, True)),
        ("aaaaaaabbb", (3, 6, True)),
        ("aaaaaab", (5, 5, False)),
        ("ab", (2, 1, False)),
    ],
)
def test_fold_limits_are_just_usable(labels, expected):
    points, labels = np.arange(len(labels))[:, np.newaxis], list(labels)
    folds, largest_k, stratify = fold_limits(len(labels), labels, 5)
    assert (folds, largest_k, stratify) == expected
    assert accuracy_by_k(points, labels, [largest_k], folds=folds, stratify=stratify).scores.shape == (
        folds,
        1,
    )
    with pytest.raises(InputError, match="at most"):
        accuracy_by_k(points, labels, [largest_k + 1], folds=folds, stratify=stratify)


def test_fold_limits_without_labels():
    assert fold_limits(3, None, 5) == (3, 2, False)


def test_the_lowest_loss_is_recommended_and_the_band_is_one_standard_error_wide():
    mean, loss = np.array([0.87, 0.9, 0.7, 0.9, 0.85, 0.8]), np.array([0.2, 0.25, 0.5, 0.26, 0.2, 0.24])
    curve = Curve(
        np.array([9, 5, 1, 3, 11, 7]),
        np.array([mean - 0.03, mean + 0.03]),
        mean,
        np.array([loss - 0.05, loss + 0.05]),
        False,
    )
    choice = choose_k(curve)
    assert (choice.best, choice.band.tolist(), choice.recommended) == (3, [5, 9, 11], 9)
    assert choice.threshold == pytest.approx(0.25)


def test_a_curve_of_errors_knows_that_lower_is_better():
    curve = error_by_k(*load_diabetes(return_X_y=True), range(1, 41))
    choice = choose_k(curve)
    assert choice.best == choice.recommended == curve.ks[curve.mean.argmin()]
    assert 1 not in choice.band


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_the_brier_score_agrees_with_scikit_learn(weights):
    (points, labels), ks = load_wine(return_X_y=True), [9, 2]
    options = {"cv": StratifiedKFold(5, shuffle=True, random_state=0), "scoring": "neg_brier_score"}
    expected = -peer_curve(KNeighborsClassifier(weights=weights), "zscore", points, labels, ks, **options)
    np.testing.assert_allclose(
        accuracy_by_k(points, labels, ks, scaling="zscore", weights=weights).losses, expected
    )


def test_leave_one_out_by_hand():
    points = [[0], [1], [2.6], [4.7], [7.5], [10.9], [14.8], [19.9]]
    assert accuracy_by_k(points, list("AABABBBA"), [1, 3], folds=8, stratify=False).mean.tolist() == [
        4 / 8,
        5 / 8,
    ]
    # The misses are 1, 1 and 5, and their root mean square is 3.
    assert error_by_k([[0], [1], [5]], [0, 1, 6], [1], folds=3).mean == pytest.approx([3])


def test_a_column_that_is_empty_or_constant_within_a_fold_does_no_harm():
    values = np.array([[0, np.nan, 7], [1, np.nan, 7], [8, np.nan, 7], [9, 5, 3]])
    folds = [Split(np.array([0, 2]), np.array([1, 3])), Split(np.array([1, 2]), np.array([0, 3]))]
    assert cross_validate(values, np.array([0, 0, 1, 1]), np.array([1]), folds, Recipe("zscore")).mean == 1


@pytest.mark.parametrize("regression", [False, True])
def test_the_lottery_chooses_on_validation_rows(regression):
    ks = np.arange(1, 16)
    draws = [draw(SEPALS, SPECIES, ks, seed, Recipe(regression=regression)) for seed in range(6)]
    assert len({each.best[0] for each in draws}) > 1
    for seed, each in enumerate(draws):
        train, *others = split_in_three(150, seed, None if regression else SPECIES)
        assert [len(rows) for rows in (train, *others)] == [lottery_largest_k(150), 30, 30]
        assert sorted(np.concatenate([train, *others])) == list(range(150))
        validation, test = (iris_scores(train, rows, ks, regression=regression) for rows in others)
        best = np.flatnonzero(np.isclose(validation, validation.min() if regression else validation.max()))
        assert each.best.tolist() == ks[best].tolist()
        assert (each.scores[best[0]], each.test) == pytest.approx((validation[best[0]], test[best[0]]))


@pytest.mark.parametrize("labels", [None, SPECIES, np.array(["c", "a", "b"])[SPECIES]])
@pytest.mark.parametrize("share", [0.1, 0.14, 0.3, 0.55])
def test_the_split_is_scikit_learns(labels, share):
    train, test = train_test_split(np.arange(150), test_size=share, random_state=7, stratify=labels)
    split = split_rows(150, share, 7, labels)
    assert (split.train.tolist(), split.test.tolist()) == (sorted(train), sorted(test))
    assert split.stratified == (labels is not None)


@pytest.mark.parametrize(
    ("labels", "share", "n_test"), [("aaaab", 0.4, 2), ("aabbcc", 0.3, 2), ("aabb", 0, 0)]
)
def test_splits_that_cannot_be_stratified(labels, share, n_test):
    split = split_rows(len(labels), share, 0, list(labels))
    assert (split.stratified, len(split.test), len(split.train)) == (False, n_test, len(labels) - n_test)


@pytest.mark.parametrize(("n", "share"), [(1, 0.3), (5, 1), (5, -0.1), (5, "half"), (5, np.nan)])
def test_bad_splits(n, share):
    with pytest.raises(InputError, match="test share"):
        split_rows(n, share, 0)


def test_samples_are_seeded_and_in_order():
    sample = sample_rows(1000, 50, 1).tolist()
    assert (
        sample == sorted(set(sample)) == sample_rows(1000, 50, 1).tolist() != sample_rows(1000, 50).tolist()
    )
    assert (len(sample), sample_rows(3, 50).tolist()) == (50, [0, 1, 2])


def test_scores_by_hand():
    assert mark(np.array([0, 1, 2, 0]), np.array([0, 1, 2, 1]), regression=False).score == 0.75
    assert rmse([0, 0], [1, 7]) == 5
    guess = baseline(np.array([1, 0, 0, 1]), np.array([1, 1, 1, 0]), regression=False)
    assert (guess.predicted[0], guess.score) == (1, 0.75)
    guess = baseline(np.array([1, 3]), np.array([3, 9]), regression=True)
    assert (guess.predicted[0], guess.score) == (2, 5)


def test_confusion_agrees_with_scikit_learn():
    truth, predicted = np.random.default_rng(0).integers([[3], [2]], size=(2, 50))
    ours, options = Confusion(confusion(truth, predicted, 4)), {"average": None, "zero_division": np.nan}
    np.testing.assert_array_equal(ours.counts, confusion_matrix(truth, predicted, labels=range(4)))
    np.testing.assert_allclose(ours.recall, recall_score(truth, predicted, labels=range(4), **options))
    np.testing.assert_allclose(ours.precision, precision_score(truth, predicted, labels=range(4), **options))
    assert ours.balanced_accuracy == pytest.approx(balanced_accuracy_score(truth, predicted))
