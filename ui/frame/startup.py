"""All that is done once for a server, around its first page."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module

import streamlit as st
from streamlit import config, runtime

from algos.warmup import warm_up
from data import read_table
from data.sets import customers
from ui.frame import memory, patches

MESSAGE = "Preparing the algorithms. On the first run they are compiled, which takes a few seconds…"
# These are slow to import, so the frame and its message are drawn first.
LIBRARIES = ("sklearn.datasets", "sklearn.model_selection")
SECONDS_FOR_FIRST_PAGE = 1

_lock, _warm = threading.Lock(), threading.Event()


@contextmanager
def starting() -> Iterator[None]:
    """Around a page. The first loads only the kernels that it needs, and the others follow behind it."""
    if _warm.is_set() or config.get_option("global.appTest"):
        yield
        return
    with st.spinner(MESSAGE):
        with _lock:
            _set_up()
        try:
            yield
        finally:
            with _lock:
                _follow_on()


@cache
def _set_up() -> None:
    patches.apply()
    memory.set_limits()
    for library in LIBRARIES:
        import_module(library)
    gc.freeze()  # What exists by now is mostly the libraries, and need never be looked at again.
    memory.keep_tidy(runtime.get_instance())


@cache
def _follow_on() -> None:
    timer = threading.Timer(SECONDS_FOR_FIRST_PAGE, _load_the_rest)
    timer.daemon = True  # Ctrl+C need not wait for the compiler.
    timer.start()


def _load_the_rest() -> None:
    warm_up()
    read_table(customers.content(), customers.FILE_NAME)  # The reader's libraries are slow to load too.
    gc.freeze()
    _warm.set()
