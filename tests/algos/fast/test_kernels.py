"""How kernels are compiled, and that they need not be. Each test starts Python afresh."""

import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

import algos
from algos.fast.wide import search_wide

ROOT = Path(algos.__file__).parents[1]


def output_of(script, folder, **environment):
    command = [sys.executable, "-W", "error::RuntimeWarning", "-c", script]
    return subprocess.check_output(command, cwd=folder, env=os.environ | environment, text=True).strip()


def test_a_cached_kernel_follows_a_change_to_one_that_it_calls(tmp_path):
    folder = tmp_path / "algos" / "fast"
    shutil.copytree(ROOT / "algos" / "fast", folder, ignore=shutil.ignore_patterns("__pycache__"))
    head = "from algos.fast.kernels import kernel\n"
    (folder / "caller.py").write_text(f"{head}from .callee import g\n@kernel()\ndef f(): return g()")
    script = "from algos.fast.caller import f; print(f(), len(f.stats.cache_hits))"
    for value, expected in [("1", "1 0"), ("1", "1 1"), ("22", "22 0")]:
        (folder / "callee.py").write_text(f"{head}@kernel()\ndef g(): return {value}")
        assert output_of(script, tmp_path, NUMBA_CACHE_DIR=str(tmp_path / "cache")) == expected


def on_a_grid(points, queries, k):
    with mock.patch("algos.fast.wide.QUERIES_FOR_LEAVES", 1):
        return search_wide(points, queries, k, 1.0)


def public_results():
    """Every public call, on small data that still takes each way of searching."""
    random = np.random.default_rng(0)
    points, labels = random.normal(size=(100, 2)).round(1), np.arange(100) % 3
    wide, pixels = random.normal(size=(100, 500)), random.integers(256, size=(6, 6, 3), dtype=np.uint8)
    return {
        "minkowski": [algos.minkowski(points[0], points[1], p) for p in (1, 2, 3, np.inf)],
        "Metric": algos.nearest(points, points[:9], 3, metric=algos.Metric("hamming")).indices,
        "nearest to one": algos.nearest(points, points[:1], 3).indices,
        "nearest by tree": [algos.nearest(points, points[:70], 3, p=p).indices for p in (2, 3, np.inf)],
        "nearest by estimates": [algos.nearest(wide, wide[:9], 3, p=p).indices for p in (1, 2)],
        "nearest on a grid": on_a_grid(wide[:, :9], wide[:9, 9:18], 3),
        "nearest by bits": algos.nearest(wide > 0, wide[:9] > 0, 3).indices,
        "classify": algos.classify(points, labels, points[:9], 40, metric="cosine").labels,
        "regress": algos.regress(points, labels, points[:9] + 1, 3, weights="distance").values,
        "AutoKNN": algos.AutoKNNClassifier().fit(points[:12], points[:12, 0] > 0).predict(points[:12]),
        "fit_scaler": algos.fit_scaler(points, "zscore").apply(points[0]),
        "accuracy_by_k": algos.accuracy_by_k(points[:30], labels[:30], [1, 3]).scores,
        "build_kdtree": algos.build_kdtree(points, leaf_size=1).trace(points[0], 3).indices,
        "digit_features": algos.digit_features(pixels[np.newaxis, :, :, 0]),
        "kmeans": algos.kmeans(points, 3, restarts=1).labels,
        "kmeans_steps": len(list(algos.kmeans_steps(points, 3))),
        "silhouette": algos.silhouette(points[:20], labels[:20]),
        "sweep_kmeans": algos.sweep_kmeans(points[:20], [1, 2], restarts=1).inertia,
        "choose_clusters": algos.choose_clusters(points[:20]).k,
        "quantize": [algos.quantize(pixels, 3, look=look).palette for look in ("exact", "best")],
    }


@pytest.mark.parametrize("setting", [{"NUMBA_DISABLE_JIT": "1"}, {"NUMBA_CPU_NAME": "generic"}], ids=str)
def test_every_public_call_gives_the_same_without_the_compiler_or_vectors(tmp_path, setting):
    script = "import pickle, runpy; results = runpy.run_path({!r})['public_results'](); "
    script += "pickle.dump(results, open({!r}, 'wb'))"
    output_of(
        script.format(__file__, str(tmp_path / "results")), ROOT, NUMBA_CACHE_DIR=str(tmp_path), **setting
    )
    plain = pickle.loads((tmp_path / "results").read_bytes())
    for name, compiled in public_results().items():
        np.testing.assert_allclose(plain[name], compiled, rtol=1e-9, atol=1e-12, err_msg=name)
