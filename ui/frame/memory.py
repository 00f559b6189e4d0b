"""Keeping the server's memory small, with as few pauses as can be."""

import ctypes
import gc
import itertools
import os
import platform
import threading
import time

M_ARENA_MAX = -8  # From the C library's malloc.h.
SECONDS_BETWEEN_FULL_COLLECTIONS = 5


def set_limits() -> None:
    """Call this before the libraries are imported."""
    # A start makes many objects and little garbage, and looking for some slows it by a seventh.
    gc.set_threshold(2_000_000)
    # Arrow's own allocator keeps hundreds of megabytes after reading a large table.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Linux gives threads up to eight heaps a core, and each heap keeps up to 64 MB that it has finished with.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def keep_tidy() -> None:
    """From now on, free what runs leave behind. What exists already, the libraries, is never looked at."""
    gc.freeze()
    threading.Thread(target=_tidy_for_ever, name="tidy", daemon=True).start()


def _tidy_for_ever() -> None:
    import pyarrow as pa

    for second in itertools.count(1):
        time.sleep(1)
        # A full collection walks every session, and all visitors wait for it. Most garbage is young.
        gc.collect(1 if second % SECONDS_BETWEEN_FULL_COLLECTIONS else 2)
        pa.system_memory_pool().release_unused()
