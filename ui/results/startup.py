"""Care of the server: work done once before its first chart, and freeing memory."""

import gc
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pyarrow as pa
import streamlit as st
from starlette.formparsers import MultiPartParser

import algos
from algos.distance import measure
from algos.runtime import THREADS
from algos.warmup import warm_clusters, warm_neighbors
from data.limits import MAX_FILE_MB, MB


@st.cache_resource(
    show_spinner="Preparing the algorithms. On the first run they are compiled, which takes a few seconds…"
)
def warm_up() -> None:
    # Left alone, the web server parks any upload above 1 MB in a temporary file.
    MultiPartParser.spool_max_size = 2 * MAX_FILE_MB * MB
    # Numba compiles on one core, so on a first run a second process puts half the kernels in its cache.
    helper = [sys.executable, "-m", "algos.warmup"]
    with subprocess.Popen(helper, cwd=Path(algos.__file__).parents[1]) if _worth_sharing() else nullcontext():
        warm_neighbors()
    warm_clusters()
    # Frozen, the imported libraries are no part of any later collection.
    gc.freeze()


@st.cache_resource(ttl=1, show_spinner=False)
def tidy_up() -> None:
    """At most once a second, free what earlier runs left, and hand the room back to the system."""
    gc.collect()
    pa.system_memory_pool().release_unused()


def _worth_sharing() -> bool:
    algos.minkowski([0], [1])
    return bool(THREADS > 1 and measure.stats.cache_path and measure.stats.cache_misses)
