"""Keeping the server's memory small, with as few pauses as can be."""

import ctypes
import gc
import itertools
import sys
import threading
import time

import pyarrow as pa
import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.memory_session_storage import MemorySessionStorage

from ui.frame import budget

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # From the C library's malloc.h.
LARGE_BYTES = 2**22
SECONDS_BETWEEN_SWEEPS = 5
AN_HOUR = 3600
SECONDS_AWAY = 120  # Until then a visitor who is offline counts as present.


def set_limits() -> None:
    # `keep_tidy` does the collecting.
    gc.set_threshold(2_000_000)
    # Arrow's own allocator keeps hundreds of megabytes after reading a large table.
    pa.set_memory_pool(pa.system_memory_pool())
    # Linux gives threads up to eight heaps a core, and each heap keeps up to 64 MB that it has finished with.
    if sys.platform == "linux" and hasattr(library := ctypes.CDLL(None), "mallopt"):
        library.mallopt(M_ARENA_MAX, 1)
        # Some heaps exist by now. Large arrays stay out of them, and they hand back what is free.
        library.mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
        library.mallopt(M_TRIM_THRESHOLD, 2 * LARGE_BYTES)


def keep_tidy(server: Runtime) -> None:
    """From now on, free what runs and visitors leave behind."""
    # Streamlit's own store forgets a session after two minutes, yet frees it only when another is stored.
    server._session_mgr._session_storage = MemorySessionStorage(1000, 2 * AN_HOUR)  # type: ignore[attr-defined]
    threading.Thread(target=_tidy_for_ever, args=(server,), name="tidy", daemon=True).start()


def _tidy_for_ever(server: Runtime) -> None:
    last_seen: dict[str, float] = {}
    for second in itertools.count(1):
        time.sleep(1)
        if second % AN_HOUR == 0:  # Results hold parts of uploads, and a time limit frees only on a write.
            st.cache_data.clear()
            st.cache_resource.clear()
        if second % SECONDS_BETWEEN_SWEEPS == 0:
            server._get_async_objs().eventloop.call_soon_threadsafe(
                sweep, server, last_seen, time.monotonic()
            )
        # A full collection walks every session, and all visitors wait for it. Most garbage is young.
        gc.collect(1 if second % SECONDS_BETWEEN_SWEEPS else 2)
        pa.system_memory_pool().release_unused()


def sweep(server: Runtime, last_seen: dict[str, float], now: float) -> None:
    """End the sessions of those who have left: after two minutes, or an hour if they hold an upload."""
    manager = server._session_mgr
    for session in (info.session.id for info in manager.list_sessions()):
        if manager.is_active_session(session) or session not in last_seen:
            last_seen[session] = now
    for session, seen in list(last_seen.items()):
        if now - seen > (AN_HOUR if budget.is_holding(session) else SECONDS_AWAY):
            server.close_session(session)
            del last_seen[session]
    budget.keep_for(last_seen, [session for session, seen in last_seen.items() if now - seen <= SECONDS_AWAY])
    server.media_file_mgr.remove_orphaned_files()
