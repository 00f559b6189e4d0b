"""A Streamlit server on loopback, for the benchmarks and the browser tests."""

import contextlib
import os
import socket
import subprocess
import sys
import threading
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Self

ROOT = Path(__file__).resolve().parents[1]
APP, FLOOR = ROOT / "app.py", ROOT / "benchmarks" / "floor_app.py"
FLAGS = [
    "--server.address=127.0.0.1",
    "--server.headless=true",
    "--server.fileWatcherType=none",
    "--browser.gatherUsageStats=false",
]


class Server(NamedTuple):
    url: str
    pid: int


class Memory:
    """Watches the peak of a server's memory."""

    def __init__(self, server: Server) -> None:
        import psutil  # The browser tests do without it.

        self._process, self._peak, self._done = psutil.Process(server.pid), 0, threading.Event()
        self._watcher = threading.Thread(target=self._watch)

    def __enter__(self) -> Self:
        self._watcher.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._done.set()
        self._watcher.join()

    def _watch(self) -> None:
        while not self._done.wait(0.02):
            self._peak = max(self._peak, self._process.memory_info().rss)

    @property
    def megabytes(self) -> str:
        return f"{self._peak / 1e6:,.0f}"


@contextlib.contextmanager
def serve(script: Path = APP, **environment: str) -> Iterator[Server]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "streamlit", "run", script.name, *FLAGS, f"--server.port={port}"]
    # In the script's own folder, so that the floor does not take the app's settings.
    with subprocess.Popen(
        command, cwd=script.parent, env=os.environ | environment, stdout=subprocess.DEVNULL
    ) as process:
        try:
            _await_health(url := f"http://127.0.0.1:{port}", process)
            yield Server(url, process.pid)
        finally:
            process.kill()


def _await_health(url: str, process: subprocess.Popen[bytes]) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(1200):
        if process.poll() is not None:
            break
        with contextlib.suppress(OSError), direct.open(f"{url}/_stcore/health", timeout=1):
            return
        time.sleep(0.05)
    raise RuntimeError("The server did not start.")
