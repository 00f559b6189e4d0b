"""Whether Numba's cache holds every kernel, and a second process that helps to fill it."""

import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import numba

import algos
from algos.fast.measure import measure
from algos.fast.pool import THREADS

SOURCES = Path(algos.__file__).parent
# An empty file in the cache, if there is one. Numba itself can only tell by loading each kernel.
STAMP = Path(folder, "complete") if (folder := measure.stats.cache_path) else None


def is_done() -> bool:
    """Whether every kernel was cached, since the last change to the kernels or to Numba."""
    changed = max(file.stat().st_mtime for file in [*SOURCES.rglob("*.py"), Path(numba.__file__)])
    return bool(STAMP and STAMP.exists() and STAMP.stat().st_mtime >= changed)


def mark_done() -> None:
    with suppress(OSError):  # Without its stamp, the next start is only a little slower.
        if STAMP:
            STAMP.touch()


@cache
def start_helper() -> subprocess.Popen[bytes] | None:
    """Numba compiles on one core, so a second process puts the search kernels in the cache meanwhile."""
    if THREADS == 1 or not STAMP or is_done():
        return None
    # Whatever it fails at, the server meets and reports when it loads those kernels.
    return subprocess.Popen(
        [sys.executable, "-m", "algos.warmup"], cwd=SOURCES.parent, stderr=subprocess.DEVNULL
    )
