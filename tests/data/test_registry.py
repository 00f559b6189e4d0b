from dataclasses import replace

import numpy as np
import pytest

import algos
from data.registry import SOURCES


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
    def accuracy(scaling):
        samples = (SOURCES["dating"].load(seed) for seed in range(5))
        return np.mean(
            [algos.accuracy_by_k(data.points, data.target, [3], scaling=scaling).mean for data in samples]
        )

    assert 0.79 <= accuracy("none") <= 0.83
    assert accuracy("minmax") == pytest.approx(0.95, abs=0.015)
