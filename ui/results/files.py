"""A file, with what has been read from it. That stays for as long as the file does, and goes with it."""

import hashlib
import threading
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from dataclasses import dataclass, field, is_dataclass
from functools import wraps
from typing import ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

import numpy as np
import pandas as pd
import streamlit as st

from data.limits import MB

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_files: "WeakValueDictionary[tuple[str, str], File]" = WeakValueDictionary()


@dataclass
class _Entry:
    lock: threading.Lock = field(default_factory=threading.Lock)
    result: object = None
    size: int | None = None  # None until the result is there


@dataclass(frozen=True)
class File:
    name: str
    content: bytes = field(repr=False, compare=False)
    digest: str
    # By function, and then by arguments, the latest last.
    _entries: dict[Hashable, dict[Hashable, _Entry]] = field(default_factory=dict, repr=False, compare=False)

    @classmethod
    def of(cls, name: str, content: bytes) -> "File":
        """A class that uploads one file shares it, and reads it once."""
        digest = hashlib.sha256(content).hexdigest()
        return _files.setdefault((name, digest), cls(name, content, digest))

    def __reduce__(self) -> tuple[object, ...]:
        return File.of, (self.name, self.content)

    @property
    def size(self) -> int:
        """The bytes of memory that it takes, with all that is kept."""
        entries = [entry for group in list(self._entries.values()) for entry in list(group.values())]
        return len(self.content) + sum(entry.size or 0 for entry in entries)

    def forget_results(self) -> None:
        self._entries.clear()

    def entry(self, function: Hashable, arguments: Hashable) -> _Entry:
        group = self._entries.setdefault(function, {})
        group[arguments] = entry = group.pop(arguments, None) or _Entry()
        # Many may share a small file and read it in their own ways. A large one has room for an undo.
        for oldest in list(group)[: -2 if len(self.content) > 2 * MB else -8]:
            group.pop(oldest, None)
        return entry


def kept(doing: str = "") -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Keep a function's results with the file that is its first argument, or that argument's `.file`.

    The arguments must be hashable. All callers get one object, which none may change.
    """

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @wraps(function)
        def call(*args: Arguments.args, **options: Arguments.kwargs) -> Result:
            file = cast(File, getattr(args[0], "file", args[0]))
            entry = file.entry(function, (args, *options.items()))
            if entry.size is None:
                with st.spinner(f"{doing}…", show_time=True) if doing else nullcontext(), entry.lock:
                    if entry.size is None:
                        entry.result = function(*args, **options)
                        entry.size = size_of(entry.result)
            return cast(Result, entry.result)

        return call

    return decorate


def size_of(value: object) -> int:
    """The bytes in the arrays and tables of a record."""
    if isinstance(value, pd.DataFrame):
        return int(value.memory_usage(index=False).sum())
    if isinstance(value, np.ndarray | pd.Series):
        return int(value.nbytes)
    if isinstance(value, bytes | str):
        return len(value)
    if isinstance(value, tuple | list):
        return sum(map(size_of, value))
    return size_of(list(vars(value).values())) if is_dataclass(value) else 0
