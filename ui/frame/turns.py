"""Visitors' runs take turns.

Python runs one thread at a time. When many want it, they lose much of it in handing it round, and
all finish late together. In a queue the same work is done sooner.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

MOST_SHARING = 4


class Turns:
    """A run holds up the next for up to `longest` seconds. After that, the two carry on side by side.

    Runs that share the processor take longer, and so get up to MOST_SHARING times that. Otherwise one
    slow moment would make every later run overstay, and let the whole queue in.
    """

    def __init__(self, longest: float) -> None:
        self._longest, self._queue, self._running = longest, threading.Lock(), set[threading.Event]()
        self._over, self._deadline = threading.Event(), time.monotonic()

    @contextmanager
    def take(self) -> Iterator[None]:
        over = threading.Event()
        with self._queue:
            self._over.wait(self._deadline - time.monotonic())
            self._running.add(over)
            sharing = min(len(self._running), MOST_SHARING)
            self._over, self._deadline = over, time.monotonic() + sharing * self._longest
        try:
            yield
        finally:
            self._running.remove(over)
            over.set()
