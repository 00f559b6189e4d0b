import contextvars
from concurrent.futures import CancelledError, ThreadPoolExecutor

import pytest

from algos.fast.progress import report, watched_by, with_progress
from data import read_table


def test_the_outermost_loop_decides_the_share():
    heard = []
    with watched_by(lambda *news: heard.append(news)):
        for _ in with_progress("ab", "outer"):
            assert list(with_progress("xy", "inner")) == ["x", "y"]
        report(0.25, "alone")
    assert heard == [(0, "outer")] * 3 + [(0.5, "outer")] * 3 + [(0.25, "alone")]
    assert list(with_progress("xy")) == ["x", "y"] and len(heard) == 7


def test_a_listener_stops_the_work_and_the_threads_that_help():
    def stop_half_way(share, doing):
        if share >= 0.5:
            raise KeyboardInterrupt

    done = []
    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(KeyboardInterrupt), watched_by(stop_half_way):
            helper = contextvars.copy_context()
            pool.submit(helper.run, report, 0.9).result()  # Only the caller's own thread is heard.
            done.extend(with_progress(range(10)))
        assert done == [0, 1, 2, 3, 4]
        assert isinstance(pool.submit(helper.run, report, 0.1).exception(), CancelledError)


def test_reading_a_table_moves_the_bar_forwards_and_can_be_stopped():
    content, heard = b"a,b\n" + b"1,2\n3,4\n" * 150_000, []
    with watched_by(lambda *news: heard.append(news)):
        read_table(content, "long.csv")
    assert heard == sorted(heard) and {doing for _, doing in heard} == {"Reading the table"}
    assert len({share for share, _ in heard}) == 3
    with pytest.raises(ZeroDivisionError), watched_by(lambda share, doing: 1 / (share - 0.4)):
        read_table(content, "long.csv")
