"""A Streamlit server on loopback, for the benchmarks and the browser tests."""

import contextlib
import os
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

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
