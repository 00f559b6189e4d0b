"""One job done by us and by the peers, timed in the same run."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

REPEATS = 7
PATIENCE_SECONDS = 2.0


@dataclass(frozen=True)
class Race:
    name: str
    ours: Callable[[], Any]
    peers: dict[str, Callable[[], Any]]
    # Given our answer and a peer's, raises AssertionError unless they agree. It may return a remark.
    check: Callable[[Any, Any], str | None]
    target: float | None = None


def best_time(job: Callable[[], Any]) -> tuple[float, Any]:
    """The quickest of a few runs after a warm-up, and the answer. Slow jobs get fewer runs."""
    answer = job()
    times: list[float] = []
    while len(times) < REPEATS and sum(times) < PATIENCE_SECONDS:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times), answer


def run(race: Race) -> str:
    """A Markdown table row: us against the fastest peer."""
    ours, answer = best_time(race.ours)
    results = {name: best_time(job) for name, job in race.peers.items()}
    remarks = {name: race.check(answer, theirs) for name, (_, theirs) in results.items()}
    peer = min(results, key=lambda name: results[name][0])
    theirs = results[peer][0]
    target = f"{race.target:g}×" if race.target else ""
    cells = [race.name, f"{ours * 1000:,.1f}", peer, f"{theirs * 1000:,.1f}", f"{theirs / ours:.1f}×", target]
    return f"| {' | '.join(cells)} | {remarks[peer] or ''} |"
