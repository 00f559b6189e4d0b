from dataclasses import replace

import numpy as np
import pytest

import algos
from algos.neighbors.holdout import Recipe, hold_out
from algos.splits import split_rows
from data.sets.registry import SOURCES


@pytest.mark.parametrize("name", SOURCES)
def test_names_fit_the_numbers(name):
    data = SOURCES[name].load()
    assert data.points.shape == (len(data.rows), len(data.features))
    assert len(data.target) == (0 if data.task == "none" else len(data.points))
    assert data.task != "classes" or set(data.target) == set(range(len(data.classes)))
    assert not data.points.flags.writeable


def test_the_digest_follows_every_cell_and_name():
    data = SOURCES["blobs"].load()
    nudged = data.points.copy()
    nudged[250, 1] = np.nextafter(nudged[250, 1], 0)
    others = [replace(data, points=nudged), replace(data, features=("y", "x")), SOURCES["blobs"].load(seed=2)]
    assert data.digest == SOURCES["blobs"].load().digest
    assert data.digest not in {other.digest for other in others}


def test_the_dating_sample_is_as_hard_as_the_books():
    data = SOURCES["dating"].load()
    split = split_rows(len(data.points), 0.3, 0, data.target)

    def accuracy(scaling):
        held = hold_out(data.points, data.target, split, Recipe(scaling))
        return np.mean(
            algos.classify(held.points, held.target, held.test_points, 3).labels == held.test_target
        )

    assert 0.79 <= accuracy("none") <= 0.83
    assert accuracy("minmax") == pytest.approx(0.95, abs=0.015)


def test_the_dating_classes_have_their_shares_and_means():
    data = SOURCES["dating"].load(n=100_000)
    np.testing.assert_allclose(np.bincount(data.target) / 100_000, [0.33, 0.33, 0.34], atol=0.005)
    means = [data.points[data.target == code].mean(axis=0) for code in range(3)]
    # Setting negatives to 0 lifts a normal(3, 2.8) to a mean of 3.2.
    np.testing.assert_allclose(
        means, [[55_940, 6.6, 0.85], [10_040, 3.2, 0.85], [35_000, 10, 0.85]], rtol=0.015
    )
    assert data.points.min() == 0
