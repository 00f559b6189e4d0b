"""How results are cached: bounded, and keyed on the whole content of their inputs.

ui/frame/memory.py empties these caches every hour.
"""

import hashlib
from collections.abc import Callable
from operator import attrgetter
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np
import streamlit as st

from algos.fast.progress import with_progress as with_progress
from data.sets.dataset import Dataset
from ui.results.files import File as File

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


# Streamlit hashes only a sample of a large array, and could hand one visitor another's result.
_KEYS: dict[str | type[Any], Callable[[Any], Any]] = {
    Dataset: attrgetter("digest"),
    File: attrgetter("name", "digest"),
    np.ndarray: lambda array: (array.shape, array.dtype.str, hashlib.sha256(array.tobytes()).hexdigest()),
}


def cached(
    doing: str = "", *, entries: int = 128
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Each caller gets a copy. All these caches share the budget `server.maxCacheDataSize`.

    `doing` shows beside a clock when the work is slow.
    """
    spinner = f"{doing}…" if doing else False
    return cast(
        Any,
        st.cache_data(max_entries=entries, show_spinner=spinner, show_time=True, hash_funcs=_KEYS),
    )


def shared(
    doing: str = "", *, entries: int
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """For inputs too large to copy on every run. All callers get one object, which none may change."""
    spinner = f"{doing}…" if doing else False
    return cast(
        Any,
        st.cache_resource(max_entries=entries, show_spinner=spinner, show_time=True, hash_funcs=_KEYS),
    )
