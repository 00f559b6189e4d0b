"""Work done once, before the server's first chart."""

import subprocess
import sys
import threading
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

import streamlit as st
from starlette.formparsers import MultiPartParser

import algos
from ui import memory
from algos.distance import measure
from algos.runtime import THREADS
from algos.warmup import warm_clusters, warm_neighbors
from data.limits import MAX_FILE_MB, MB

# These are slow to import, so the frame and its message are drawn first.
LIBRARIES = ("sklearn.datasets", "sklearn.model_selection")

warm = threading.Event()


@st.cache_resource(
    show_spinner="Preparing the algorithms. On the first run they are compiled, which takes a few seconds…"
)
def warm_up() -> None:
    # Left alone, the web server parks any upload above 1 MB in a temporary file.
    MultiPartParser.spool_max_size = 2 * MAX_FILE_MB * MB
    # Numba compiles on one core, so on a first run a second process puts half the kernels in its cache.
    helper = [sys.executable, "-m", "algos.warmup"]
    with subprocess.Popen(helper, cwd=Path(algos.__file__).parents[1]) if _worth_sharing() else nullcontext():
        for library in LIBRARIES:
            import_module(library)
        warm_clusters()
    warm_neighbors()
    memory.keep_tidy()
    warm.set()


def _worth_sharing() -> bool:
    """Whether there is a second core, and a cache that is still empty."""
    cache = measure.stats.cache_path
    return bool(THREADS > 1 and cache and not any(Path(cache).glob("*.nbi")))
