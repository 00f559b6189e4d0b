import numpy as np
import pytest
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from algos.checks import InputError
from algos.neighbors.scaling import SCALINGS, fit_scaler


def test_the_textbook_row():
    scaler = fit_scaler([[0, 400, 0.1], [67, 134_000, 1.1]], "minmax")
    assert scaler.apply([0.8, 400, 0.5]) == pytest.approx([0.01194, 0, 0.4], abs=5e-6)


@pytest.mark.parametrize(("method", "peer"), [("minmax", MinMaxScaler), ("zscore", StandardScaler)])
def test_agrees_with_scikit_learn(method, peer):
    train, new = np.random.default_rng(0).normal(5, [1, 1000, 0.01], (2, 50, 3))
    np.testing.assert_allclose(fit_scaler(train, method).apply(new), peer().fit(train).transform(new))


@pytest.mark.parametrize("method", SCALINGS)
def test_invert_undoes_apply(method):
    points = np.random.default_rng(0).normal(5, [1, 1000, 0], (20, 3))
    scaler, given = fit_scaler(points, method), points.copy()
    np.testing.assert_allclose(scaler.invert(scaler.apply(given)), points)
    np.testing.assert_allclose(scaler.invert(scaler.apply(given[0])), points[0])
    np.testing.assert_array_equal(given, points)


@pytest.mark.parametrize("method", ["minmax", "zscore"])
@pytest.mark.parametrize("column", [[7, 7, 7], [0.1, 0.1, 0.1], [0, 0, 0], [-0.3, -0.1 - 0.2, -0.3]])
def test_a_constant_column_scales_to_zero(method, column):
    points = np.column_stack([column, [1, 2, 3]])
    scaler = fit_scaler(points, method)
    assert scaler.constant.tolist() == [True, False]
    assert scaler.apply([*points, [99, 1]])[:, 0].tolist() == [0, 0, 0, 0]


@pytest.mark.parametrize("column", [[1e-200, 3e-200], [1e9, 1e9 + 2**-10]])
def test_a_small_spread_is_not_constant(column):
    points = np.array(column)[:, np.newaxis]
    assert fit_scaler(points, "zscore").apply(points)[:, 0] == pytest.approx([-1, 1])


def test_no_scaling_changes_nothing():
    assert fit_scaler([[7, 1], [7, 2]], "none").apply([8, 5]).tolist() == [8, 5]


def test_bad_arguments():
    with pytest.raises(InputError, match="'minmax'"):
        fit_scaler([[1]], "robust")
    with pytest.raises(InputError, match="2 features"):
        fit_scaler([[1, 2]], "minmax").apply([[1]])
    with pytest.raises(InputError, match="rows of equal length"):
        fit_scaler([[1, 2]], "minmax").apply([[1, 2], [3]])
