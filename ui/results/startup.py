"""Work done once for the server, before its first chart."""

import gc

import numpy as np
import streamlit as st
from starlette.formparsers import MultiPartParser

import algos
from data.limits import MAX_FILE_MB, MB


@st.cache_resource(
    show_spinner="Preparing the algorithms. On the first run they are compiled, which takes a few seconds…"
)
def warm_up() -> None:
    """Reach every kernel, so that no later click waits for the compiler."""
    rng = np.random.default_rng(0)
    points, labels = rng.random((40, 2)), np.arange(40) % 2
    algos.classify(points, labels, points, 3)
    algos.accuracy_by_k(points, labels, [1, 3])
    tree = algos.build_kdtree(points, leaf_size=1)
    tree.query(points, 1)
    tree.trace(points[0], 1)
    algos.sweep_kmeans(points, [2], restarts=1)
    algos.quantize(rng.integers(0, 256, (8, 8, 3), np.uint8), 2)
    # Left alone, the web server parks any upload above 1 MB in a temporary file.
    MultiPartParser.spool_max_size = 2 * MAX_FILE_MB * MB
    # Streamlit collects garbage after every run. Frozen, the imported libraries are no part of that.
    gc.freeze()
