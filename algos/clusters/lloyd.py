"""K-means itself, as one generator of steps. The fit, the stepper and the palette all run it."""

from collections import deque
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from algos.fast import pool as runtime
from algos.fast.arrays import Floats, Ints
from algos.fast.assignment import assigner
from algos.fast.means import relocate, update


class State(NamedTuple):
    """A run just after one step. The next steps overwrite its arrays."""

    kind: Literal["assign", "update"]
    iteration: int
    centers: Floats  # (k, d)
    labels: Ints  # (n,)
    changed: int
    relocated: tuple[int, ...]


def lloyd(points: Floats, weights: Floats, start: Floats, max_iter: int, *, pool: bool) -> Iterator[State]:
    """Assign and update in turn, until an assign changes nothing or follows update number `max_iter`.

    Late in a run few points change cluster, and both steps spend their time on those alone.
    `weights` (n,) are whole numbers. With `pool`, threads share the rows of a large assign step.
    """
    (n, d), k = points.shape, len(start)
    centers, moves, totals = start.copy(), np.zeros(k), np.zeros((k, 2, d + 1))
    labels, counted, margins = np.full(n, -1), np.full(n, -1), np.zeros(n)
    shares = runtime.blocks(n, -(-n // runtime.THREADS) if pool else n)
    parts = [assigner(points[rows], labels[rows], margins[rows], centers, moves) for rows in shares]
    for iteration in range(1, max_iter + 2):
        # Margins and tiles make an assign step about a tenth of its plain n × k × d.
        changed = sum(runtime.run_all(lambda assign: assign(), parts, cost=n * k * d / 10))
        yield State("assign", iteration, centers, labels, changed, ())
        if not changed or iteration > max_iter:
            return
        empty: tuple[int, ...] = ()
        if update(points, weights, labels, counted, totals, centers, moves):
            empty = tuple(np.flatnonzero(totals[:, 0, -1] == 0).tolist())
            relocate(points, labels, centers, empty)
            margins.fill(0)
        yield State("update", iteration, centers, labels, 0, empty)


def last(states: Iterator[State]) -> State:
    """Run to the end."""
    return deque(states, maxlen=1)[0]
