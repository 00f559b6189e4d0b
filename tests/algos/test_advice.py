import numpy as np
import pytest
from sklearn import datasets

from algos import InputError, sweep_kmeans
from algos.advice import advise, agreement, knee

BLOBS = datasets.make_blobs(500, centers=4, random_state=1)[0]


def advice_on(points, most=10):
    sweep = sweep_kmeans(points, range(1, min(most, len(points)) + 1))
    return advise(points, sweep.ks, sweep.inertia, sweep.silhouette)


def test_the_curves_disagree_on_the_textbook_blobs():
    advice = advice_on(BLOBS)
    assert (advice.knee, advice.peak, advice.other_peaks[0], advice.clear) == (3, 2, 4, True)
    assert knee(range(2, 11), sweep_kmeans(BLOBS, range(2, 11)).inertia) == 4


@pytest.mark.parametrize(
    ("ks", "inertia", "expected"),
    [
        ([1, 2, 3, 4], [10, 2, 1, 0], 2),
        ([1, 2, 3, 10], [9, 5, 1, 0], 3),
        ([1, 2, 3, 4], [0.9, 0.4, 0.1, 0], 2),  # Both are 0.2 below the chord.
        ([1, 2, 3], [0.3, 0.2, 0.1], None),
        ([1, 2, 3], [10, 9, 0], None),
        ([1, 2], [10, 1], None),
        ([1], [0], None),
    ],
)
def test_knee(ks, inertia, expected):
    assert knee(ks, inertia) == expected


@pytest.mark.parametrize(
    ("scores", "peak", "others"),
    [
        ([0.4, 0.3, 0.7, 0.2, 0.5, 0.1, 0.6], 4, (6, 2)),
        ([0.1, 0.2, 0.3], 4, ()),
        ([0.5, 0.5, 0.1], 2, ()),
        ([], None, ()),
    ],
)
def test_peaks(scores, peak, others):
    ks = np.arange(1, len(scores) + 2)
    advice = advise(BLOBS, ks, 1 / ks, [np.nan, *scores])
    assert (advice.peak, advice.other_peaks) == (peak, others)


def test_one_skewed_group_is_no_clear_clusters():
    assert not advice_on(np.random.default_rng(0).lognormal(size=(300, 2))).clear


def test_the_smallest_tables_get_advice():
    for points, most in [([[1.0]], 1), ([[1.0], [2]], 2), ([[1.0, 5]] * 9, 1)]:
        advice = advice_on(points, most=most)
        assert (advice.knee, advice.peak, advice.clear) == (None, None, False)


def test_agreement_solved_by_hand():
    result = agreement([0, 0, 0, 1, 1, 1], [2, 2, 1, 1, 0, 0])
    assert result.table.tolist() == [[0, 1, 2], [2, 1, 0]]
    assert (result.ari, result.matched) == pytest.approx((8 / 33, 4 / 6))


def test_matching_is_the_best_and_not_the_greedy_one():
    assert agreement([0] * 5 + [1] * 2, [0, 0, 0, 1, 1, 0, 0]).matched == 4 / 7


@pytest.mark.parametrize(
    "call",
    [
        lambda: knee([1, 2, 3], [3, 2]),
        lambda: knee([3, 2, 1], [1, 2, 3]),
        lambda: advise(BLOBS, [1, 2], [2, 1], [0.5]),
        lambda: agreement([0, 1], [0]),
        lambda: agreement([0, -1], [0, 1]),
        lambda: agreement(["a", "b"], [0, 1]),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(InputError):
        call()
