"""One job done by us and by the peers, timed in the same run."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

TURNS, REPEATS = 3, 5
PATIENCE_SECONDS = 1.0
REST_SECONDS = 0.15  # A library's threads spin for a while after its job, and would slow the next.


@dataclass(frozen=True)
class Race:
    name: str
    ours: Callable[[], Any]
    peers: dict[str, Callable[[], Any]]
    # Given our answer and a peer's, raises AssertionError unless they agree. It may return a remark.
    check: Callable[[Any, Any], str | None]
    target: float | None = None


def best_time(job: Callable[[], Any]) -> float:
    """The quickest of a few runs. Slow jobs get fewer."""
    times: list[float] = []
    while len(times) < REPEATS and sum(times) < PATIENCE_SECONDS:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def best_times(jobs: dict[str, Callable[[], Any]]) -> dict[str, float]:
    """Quick jobs take turns, so that a busy second on the machine decides nothing."""
    best: dict[str, float] = {}
    for _ in range(TURNS):
        for name, job in jobs.items():
            if best.get(name, 0) < PATIENCE_SECONDS:
                time.sleep(REST_SECONDS)
                best[name] = min(best.get(name, math.inf), best_time(job))
    return best


def run(race: Race) -> str:
    """A Markdown table row: us against the fastest peer."""
    answer = race.ours()  # These first runs are the warm-up too.
    remarks = {name: race.check(answer, job()) for name, job in race.peers.items()}
    times = best_times({"ours": race.ours} | race.peers)
    peer = min(race.peers, key=times.__getitem__)
    ours, theirs = times["ours"], times[peer]
    target = f"{race.target:g}×" if race.target else ""
    cells = [race.name, f"{ours * 1000:,.1f}", peer, f"{theirs * 1000:,.1f}", f"{theirs / ours:.1f}×", target]
    return f"| {' | '.join(cells)} | {remarks[peer] or ''} |"
