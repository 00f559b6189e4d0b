"""How large jobs use every core."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

import numba

from algos.fast.progress import report

Task = TypeVar("Task")
Result = TypeVar("Result")

THREADS: int = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
# Below this many arithmetic steps, handing work to another thread costs more than it saves.
SMALL_JOB = 1_000_000

_pool = ThreadPoolExecutor(THREADS, thread_name_prefix="algos")


def run_all(function: Callable[[Task], Result], tasks: Iterable[Task], *, cost: float) -> list[Result]:
    """`function` on each task, in order. `cost` counts the arithmetic steps of the whole job.

    The caller works too, and takes every task that the pool has not begun. So a small job never
    queues behind another visitor's large one.
    """
    tasks = list(tasks)
    if cost < SMALL_JOB or len(tasks) == 1:
        return [function(task) for task in tasks]
    results: list[Any] = [None] * len(tasks)
    waiting = iter(range(len(tasks)))

    def work() -> None:
        for number in waiting:
            report(number / len(tasks))
            results[number] = function(tasks[number])

    helpers = [_pool.submit(copy_context().run, work) for _ in range(THREADS - 1)]
    work()
    for helper in helpers:
        if not helper.cancel():
            helper.result()
    return results


def blocks(n: int, size: int) -> list[slice]:
    """Rows 0 to n in runs of `size`. They do not depend on the threads, so neither do sums over them."""
    return [slice(start, min(start + size, n)) for start in range(0, n, size)]
