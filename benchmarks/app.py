"""Time the app beside a bare Streamlit chart, the floor: python -m benchmarks.app [--short] [PART ...]."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page

from benchmarks import heavy
from benchmarks.browser import MARKS, act, chromium, move_slider, open_page, visit
from benchmarks.server import APP, FLOOR, Memory, serve
from benchmarks.visitors import Load, load, tuning_class
from ui.frame import pages

PAGES = [Path(page.path).stem for page in pages.ALL if page.teaches]
# Places on a slider that give every page a value which it has not cached.
PLACES = (0.86, 0.48, 0.76, 0.25, 0.96, 0.57, 0.67)
ROUNDS = 3
STARTS = 7  # One start differs from the next by up to a tenth.
ROWS_IN_A_MEGABYTE = 11_500
YOUR_DATA = "your_data?data=customers"
Row = tuple[object, ...]


def _ratio(ours: float, floor: float) -> tuple[str, str]:
    return f"{ours:,.0f}", f"{ours / floor:.1f}×"


def _slider_ms(browser: Browser, *urls: str, rounds: int = 1) -> list[float]:
    """The median for each page. They take turns, so that a busy moment hits all alike."""
    times = []
    for seed in range(rounds):
        tabs = [visit(open_page(browser), f"{url}?seed={seed}&gen={seed + 1}") for url in urls]
        times += [[move_slider(page, place) for page in tabs] for place in PLACES]
        for page in tabs:
            page.context.close()
    return [statistics.median(column) for column in zip(*times, strict=True)]


def paint(short: bool) -> Iterator[Row]:
    yield "page", "slider release to paint, ms", "× floor", "floor, ms"
    with chromium() as browser, serve(FLOOR) as floor, serve() as app:
        for name in PAGES:
            least, ours = _slider_ms(browser, floor.url, f"{app.url}/{name}", rounds=1 if short else ROUNDS)
            yield name, *_ratio(ours, least), f"{least:.0f}"


def _other_actions(page: Page) -> Iterator[tuple[str, float]]:
    """Each tab, a step back, and a move of every number, list and switch beside the chart."""
    panel = page.locator(".st-key-panel")
    for tab in page.get_by_role("tab").all()[::-1][:-1]:
        yield tab.inner_text(), act(page, tab.click)
    for tab in page.get_by_role("tab", selected=False).all()[:1]:
        act(page, tab.click)
    for button in page.get_by_role("button", name="Back", exact=True, disabled=False).all()[:1]:
        yield "step", act(page, button.click)
    for button in panel.locator("[data-testid=stNumberInputStepUp]:visible:enabled").all():
        yield "number", act(page, button.click)
    for box in panel.locator("[data-testid=stSelectbox] input:visible").all()[::-1]:
        box.click()
        yield "list", act(page, page.get_by_role("option", selected=False).first.click)
    for button in panel.locator("[data-testid=stButtonGroup] [aria-checked=false]:visible").all()[:1]:
        yield "switch", act(page, button.click)


def _longest_of_each(browser: Browser, url: str) -> dict[str, float]:
    page, times = visit(open_page(browser), url), dict[str, float]()
    for action, ms in _other_actions(page):
        times[action] = max(ms, times.get(action, 0))
    page.context.close()
    return times


def controls(short: bool) -> Iterator[Row]:
    yield "page", "× floor, for the server's first visitor and then its second", "floor, ms"
    with chromium() as browser, serve(FLOOR) as floor, serve() as app:
        for name in (*PAGES, YOUR_DATA):
            [least] = _slider_ms(browser, floor.url, rounds=1 if short else ROUNDS)
            first, second = (_longest_of_each(browser, f"{app.url}/{name}") for _ in range(2))
            ratios = (
                f"{action} {first[action] / least:.1f}, {second[action] / least:.1f}" for action in first
            )
            yield name.partition("?")[0], "; ".join(ratios), f"{least:.0f}"


def _warmed(urls: list[str], **options: Any) -> Load:
    load(urls, len(urls), 0)  # One visit each: the cold start is timed apart.
    time.sleep(2)  # The server loads its other kernels.
    return load(urls, **options)


def crowd(short: bool) -> Iterator[Row]:
    yield "100 visitors", "median, ms", "95th percentile, ms", "× floor", "errors", "server's peak, MB"

    def row(name: str, ours: Load, memory: Memory) -> Row:
        slow = _ratio(ours.percentile(95), least.percentile(95))
        return name, f"{ours.percentile(50):.0f}", *slow, len(ours.errors), memory.megabytes

    with serve(FLOOR) as floor, Memory(floor) as memory:
        least = _warmed([floor.url])
        yield row("the floor", least, memory)
    for names in [PAGES] if short else [*([name] for name in PAGES), PAGES]:
        with serve() as app, Memory(app) as memory:
            ours = _warmed([f"{app.url}/{name}" for name in names])
            yield row(names[0] if len(names) == 1 else "all seven pages", ours, memory)
    own = [heavy.table(ROWS_IN_A_MEGABYTE, 12, seed) for seed in range(100)]
    for name, tables, arrival in (("one 1 MB table", own[:1] * 100, 10), ("100 tables of 1 MB", own, 60)):
        with serve() as app, Memory(app) as memory:
            _warmed([f"{app.url}/knn"], visitors=1, seconds=0)
            ours = tuning_class(app.url, tables, arrival)
            waits = f"median {statistics.median(ours.uploads):.1f} s, longest {max(ours.uploads):.1f} s"
            yield row(f"uploading and tuning {name} within {arrival} s ({waits})", ours, memory)


def _cold_ms(browser: Browser, script: Path, path: str = "", **environment: str) -> float:
    page, start = open_page(browser), time.perf_counter()
    with serve(script, **environment) as server:
        page.goto(f"{server.url}/{path}")
        # Playwright's own wait for a selector looks only twice a second.
        page.wait_for_function("marks => document.querySelector(marks)", arg=MARKS, polling=20)
        elapsed = time.perf_counter() - start
    page.context.close()
    return 1000 * elapsed


def cold(short: bool) -> Iterator[Row]:
    yield "start to first chart", "ms", "× floor", "floor, ms"

    def beside_floor(name: str, environments: list[dict[str, str]]) -> Row:
        times = [(_cold_ms(browser, FLOOR), _cold_ms(browser, APP, name, **each)) for each in environments]
        least, ours = map(statistics.median, zip(*times, strict=True))
        return f"{ours:,.0f}", f"{ours / least:.2f}×", f"{least:,.0f}"

    starts = 1 if short else STARTS
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        for name in ("", "knn"):
            empty = [{"NUMBA_CACHE_DIR": f"{folder}/{name}{n}"} for n in range(starts)]
            yield f"{name or 'home'}, first run, compiling", *beside_floor(name, empty)
        for name in ("", *PAGES):
            yield name or "home", *beside_floor(name, [{}] * starts)


def soak(short: bool) -> Iterator[Row]:
    yield "100 visitors with changing seeds", "server's peak so far, MB"
    minutes = 1 if short else 10
    with serve() as app, Memory(app) as memory:
        urls, results = [f"{app.url}/{name}" for name in PAGES], list[Load]()
        visitors = threading.Thread(
            target=lambda: results.append(_warmed(urls, seconds=60 * minutes, new_seeds=True))
        )
        visitors.start()
        for minute in range(1, minutes + 1):
            time.sleep(60)
            yield f"minute {minute}", memory.megabytes
        visitors.join()
        yield f"{len(results[0].errors)} errors, 95th percentile {results[0].percentile(95):.0f} ms", ""


PARTS: dict[str, Callable[[bool], Iterable[Row]]] = {
    "paint": paint,
    "controls": controls,
    "crowd": crowd,
    "cold": cold,
    "heavy": lambda short: heavy.uploads(),
    "soak": soak,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all but the last")
    parser.add_argument("--short", action="store_true", help="one round of each, in about 8 minutes")
    arguments = parser.parse_args()
    subprocess.run([sys.executable, "-m", "algos.warmup"], check=True)  # It fills Numba's cache.
    for part in arguments.parts or list(PARTS)[:-1]:
        for place, row in enumerate(PARTS[part](arguments.short)):
            print(f"| {' | '.join(map(str, row))} |", flush=True)
            if place == 0:
                print("|---" * len(row) + "|")
        print()


if __name__ == "__main__":
    main()
