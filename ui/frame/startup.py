"""Work done once, around the server's first chart."""

import threading
from importlib import import_module

import streamlit as st
from starlette.formparsers import MultiPartParser

from algos.warmup import warm_rest, warm_search
from data.limits import MAX_FILE_MB, MB
from ui.frame import compiling, memory

# These are slow to import, so the frame and its message are drawn first.
LIBRARIES = ("sklearn.datasets", "sklearn.model_selection")
SECONDS_FOR_FIRST_PAGE = 1

warm = threading.Event()


@st.cache_resource(
    show_spinner="Preparing the algorithms. On the first run they are compiled, which takes a few seconds…"
)
def warm_up() -> None:
    # Left alone, the web server parks any upload above 1 MB in a temporary file.
    MultiPartParser.spool_max_size = 2 * MAX_FILE_MB * MB
    for library in LIBRARIES:
        import_module(library)
    if compiling.is_done():
        # The page loads the kernels that it needs while the browser draws its controls. The others can wait.
        threading.Timer(SECONDS_FOR_FIRST_PAGE, _load_kernels).start()
    else:
        _load_kernels()
    warm.set()


def _load_kernels() -> None:
    helper = compiling.start_helper()
    warm_rest()
    if helper:
        helper.wait()
    warm_search()
    compiling.mark_done()
    memory.keep_tidy()
