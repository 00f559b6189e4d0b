"""What is read from a file is kept with it, within one budget, for an hour after its owner has left."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import numpy as np
import pytest
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.script_data import ScriptData
from streamlit.runtime.websocket_session_manager import WebsocketSessionManager

from algos import InputError
from data.limits import MB
from ui.frame import budget, memory
from ui.results.files import File, kept


@pytest.fixture(autouse=True)
def no_uploads(monkeypatch):
    monkeypatch.setattr(budget, "_held", {})
    monkeypatch.setenv("NEARMEANS_UPLOADS_MB", "10")


@kept()
def read(file, megabytes=1):
    return np.zeros(megabytes * MB, np.uint8)


def test_a_file_is_read_once_however_many_others_there_are():
    files = [File.of("same.csv", bytes([n])) for n in range(30)]
    results = [read(file) for file in files]
    assert all(read(File.of("same.csv", bytes([n]))) is result for n, result in enumerate(results))
    assert len(set(map(id, results))) == 30
    assert files[0].size == MB + 1


def test_a_large_file_keeps_only_its_latest_results():
    file = File.of("large.csv", bytes(3 * MB))
    for megabytes in (1, 2, 1, 4):
        read(file, megabytes)
    assert file.size == (3 + 1 + 4) * MB


def test_an_upload_is_refused_until_there_is_room():
    first, second = File.of("a", b"a"), File.of("b", bytes(MB))
    budget.hold("Ann", "table", first)
    read(first, 5)
    with pytest.raises(InputError, match=r"keeps 10 MB for all uploads, and 5\.0 MB of that is in use"):
        budget.check_room("Bob", "table", second)
    budget.check_room("Bob", "table", first)  # It is there already.
    budget.check_room("Ann", "table", second)  # It would take the place of hers.
    budget.hold("Ann", "table", None)
    budget.check_room("Bob", "table", second)
    assert first.size == 1


def test_an_upload_outlasts_a_closed_laptop_by_an_hour_and_no_more():
    sessions = WebsocketSessionManager(MemorySessionStorage(), Mock(), Mock(), None)
    server, last_seen = Mock(_session_mgr=sessions, close_session=sessions.close_session), {}

    async def connect(name):
        sessions.connect_session(Mock(), ScriptData("app.py"), {}, session_id_override=name)

    def left_after(minutes):
        memory.sweep(server, last_seen, 60 * minutes)
        return {info.session.id for info in sessions.list_sessions()}

    with ThreadPoolExecutor(1) as pool:  # The browser tests may have this thread's event loop.
        list(pool.map(asyncio.run, map(connect, ["Ann", "Bob", "Cy"])))
    budget.hold("Ann", "table", file := File.of("own.csv", b"x"))
    read(file)
    assert left_after(0) == {"Ann", "Bob", "Cy"}
    sessions.disconnect_session("Ann")
    sessions.disconnect_session("Bob")
    assert left_after(1) == {"Ann", "Bob", "Cy"} and file.size > MB
    assert left_after(59) == {"Ann", "Cy"} and budget.is_holding("Ann") and file.size == 1
    assert left_after(61) == {"Cy"} and not budget.is_holding("Ann")


def test_a_file_that_could_never_fit_is_not_told_to_wait(monkeypatch):
    monkeypatch.setenv("NEARMEANS_UPLOADS_MB", "5")
    with pytest.raises(InputError, match=r"needs about 6\.0 MB.* keeps 5 MB.*Try a smaller one\.$"):
        budget.check_room("a visitor", "table", File.of("large.csv", bytes(2**20)))
