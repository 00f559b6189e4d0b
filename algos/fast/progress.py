"""How long work tells its caller how far it is, and so gives the caller a chance to stop it."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from operator import length_hint
from typing import TypeVar

Item = TypeVar("Item")
Listener = Callable[[float, str], None]


@dataclass
class _Watch:
    listener: Listener
    thread: int = field(default_factory=threading.get_ident)
    outer: tuple[float, str] | None = None  # Where the outermost loop is. Inner ones would make a bar jump.
    over: bool = False


_watch: ContextVar[_Watch | None] = ContextVar("watch", default=None)


@contextmanager
def watched_by(listener: Listener) -> Iterator[None]:
    """Work inside calls `listener(share done, what it is doing)`, which may raise to stop it."""
    watch = _Watch(listener)
    token = _watch.set(watch)
    try:
        yield
    finally:
        watch.over = True
        _watch.reset(token)


def report(share: float, doing: str = "") -> None:
    """A place where work can stop. Threads that help, in a copy of the context, stop once the caller has."""
    watch = _watch.get()
    if watch and watch.over:
        raise CancelledError
    if watch and watch.thread == threading.get_ident():
        watch.listener(*(watch.outer or (share, doing)))


@contextmanager
def stage(share: float, doing: str) -> Iterator[None]:
    """One part of a job. Whatever loops it has, it shows as one place on the bar."""
    for _ in with_progress([None], doing, start=share):
        yield


def with_progress(
    items: Iterable[Item], doing: str = "", *, most: int = 0, start: float = 0
) -> Iterator[Item]:
    """The items, with a report before each. When nobody watches, it is a plain loop.

    Items that have no length need `most`, the largest number that there can be.
    """
    watch = _watch.get()
    if not watch or watch.outer or watch.thread != threading.get_ident():
        watch = _Watch(report)  # The place of an inner loop is noted where nobody looks.
    try:
        for done, item in enumerate(items):
            watch.outer = start + done / (most or length_hint(items)), doing
            report(*watch.outer)
            yield item
    finally:
        watch.outer = None
