"""How results are cached: bounded, and keyed on the whole content of their inputs.

ui/frame/memory.py empties these caches every hour.
"""

import hashlib
import io
import pickle
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

import numpy as np
import streamlit as st

from data.sets.dataset import Dataset
from ui.results.files import File

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def cached(
    doing: str = "", *, entries: int = 128
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Each caller gets a copy. All these caches share the budget `server.maxCacheDataSize`.

    `doing` shows beside a clock when the work is slow.
    """
    return partial(_in_cache, st.cache_data, doing, entries)


def shared(
    doing: str = "", *, entries: int
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """For results too large to copy on every run. All callers get one object, which none may change."""
    return partial(_in_cache, st.cache_resource, doing, entries)


def _in_cache(
    cache: Callable[..., Any], doing: str, entries: int, function: Callable[Arguments, Result]
) -> Callable[Arguments, Result]:
    @cache(max_entries=entries, show_spinner=f"{doing}…" if doing else False, show_time=True)
    @wraps(function)
    def look_up(key: str, _compute: Callable[[], Result]) -> Result:  # Streamlit skips a name with "_".
        return _compute()

    @wraps(function)
    def call(*args: Arguments.args, **options: Arguments.kwargs) -> Result:
        return look_up(key=digest((args, options)), _compute=partial(function, *args, **options))

    return call


def digest(value: object) -> str:
    """Streamlit's own is slower, and hashes only a sample of a large array: another visitor's could match."""
    writer = _KeyWriter(text := io.BytesIO())
    writer.fast = True  # Equal values then give equal bytes, whether or not they are one object.
    writer.dump(value)
    return hashlib.sha256(text.getvalue()).hexdigest()


class _KeyWriter(pickle.Pickler):
    def persistent_id(self, value: object) -> str | None:
        """What stands for a large value."""
        if isinstance(value, Dataset):
            return value.digest
        if isinstance(value, File):
            return f"{value.digest} {value.name}"
        if isinstance(value, np.ndarray) and value.dtype != object:
            return f"{value.shape} {value.dtype} {hashlib.sha256(value.tobytes()).hexdigest()}"
        return None
