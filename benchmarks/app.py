"""Time the app beside a bare Streamlit chart, the floor: python -m benchmarks.app [PART ...]."""

import argparse
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Browser, Page

from benchmarks import heavy
from benchmarks.browser import MARKS, act, chromium, move_slider, open_page, visit
from benchmarks.server import APP, FLOOR, Server, serve
from benchmarks.visitors import Load, load

PAGES = ("knn", "accuracy_vs_k", "normalisation", "digits", "kd_tree", "kmeans", "compression")
# Places on a slider that give every page a value which it has not cached.
PLACES = (0.86, 0.48, 0.76, 0.25, 0.96, 0.57, 0.67)
ROUNDS = 3
STARTS = 7  # One start differs from the next by up to a tenth.
Row = tuple[object, ...]


def _ratio(ours: float, floor: float) -> tuple[str, str]:
    return f"{ours:,.0f}", f"{ours / floor:.1f}×"


def _megabytes(server: Server) -> str:
    return f"{psutil.Process(server.pid).memory_info().rss / 1e6:,.0f}"


def _slider_ms(browser: Browser, *urls: str) -> list[float]:
    """The median for each page. They take turns, so that a busy moment hits all alike."""
    times = []
    for seed in range(ROUNDS):
        pages = [visit(open_page(browser), f"{url}?seed={seed}&gen={seed + 1}") for url in urls]
        times += [[move_slider(page, place) for page in pages] for place in PLACES]
        for page in pages:
            page.context.close()
    return [statistics.median(column) for column in zip(*times, strict=True)]


def paint() -> Iterator[Row]:
    yield "page", "slider release to paint, ms", "× floor", "floor, ms"
    with chromium() as browser, serve(FLOOR) as floor, serve() as app:
        for name in PAGES:
            least, ours = _slider_ms(browser, floor.url, f"{app.url}/{name}")
            yield name, *_ratio(ours, least), f"{least:.0f}"


def _other_actions(page: Page) -> Iterator[tuple[str, float]]:
    """Each choice of each switch, a step back, the first other option of each list, and each tab."""
    for button in page.locator(
        ".st-key-panel [data-testid=stButtonGroup] [aria-checked=false]:visible"
    ).all()[:1]:
        yield "switch", act(page, button.click)
    for button in page.get_by_role("button", name="Back").all():
        yield "step", act(page, button.click)
    for button in page.locator(".st-key-panel [data-testid=stNumberInputStepUp]:visible").all():
        yield "number", act(page, button.click)
    for box in page.locator(".st-key-panel [data-testid=stSelectbox] input").all()[::-1]:
        box.click()
        yield "list", act(page, page.get_by_role("option", selected=False).first.click)
    for tab in page.get_by_role("tab").all()[1:]:
        yield f"tab: {tab.inner_text()}", act(page, tab.click)


def controls() -> Iterator[Row]:
    yield "page", "action, first time", "to paint, ms", "× floor"
    with chromium() as browser, serve(FLOOR) as floor, serve() as app:
        [least] = _slider_ms(browser, floor.url)
        for name in PAGES:
            page, times = visit(open_page(browser), f"{app.url}/{name}"), dict[str, list[float]]()
            for action, ms in _other_actions(page):
                times.setdefault(action, []).append(ms)
            yield from ((name, action, *_ratio(max(each), least)) for action, each in times.items())
            page.context.close()


def _warmed(urls: list[str], **options: Any) -> Load:
    load(urls, len(urls), 0)  # One visit each: the cold start is timed apart.
    return load(urls, **options)


def crowd() -> Iterator[Row]:
    yield "100 visitors on", "median, ms", "95th percentile, ms", "× floor", "errors", "server, MB"
    with serve(FLOOR) as floor:
        least = _warmed([floor.url])
        yield (
            "the floor",
            f"{least.percentile(50):.0f}",
            f"{least.percentile(95):.0f}",
            "",
            len(least.errors),
            _megabytes(floor),
        )
    for names in [*([name] for name in PAGES), PAGES]:
        with serve() as app:
            ours = _warmed([f"{app.url}/{name}" for name in names])
            ratio = _ratio(ours.percentile(95), least.percentile(95))
            yield (
                names[0] if len(names) == 1 else "all seven",
                f"{ours.percentile(50):.0f}",
                *ratio,
                len(ours.errors),
                _megabytes(app),
            )


def _cold_ms(browser: Browser, script: Path, path: str = "", **environment: str) -> float:
    page, start = open_page(browser), time.perf_counter()
    with serve(script, **environment) as server:
        page.goto(f"{server.url}/{path}")
        # Playwright's own wait for a selector looks only twice a second.
        page.wait_for_function("marks => document.querySelector(marks)", arg=MARKS, polling=20)
        elapsed = time.perf_counter() - start
    page.context.close()
    return 1000 * elapsed


def cold() -> Iterator[Row]:
    yield "start to first chart", "ms", "× floor", "floor, ms"

    def beside_floor(name: str, caches: Iterable[str]) -> Row:
        times = [
            (_cold_ms(browser, FLOOR), _cold_ms(browser, APP, name, NUMBA_CACHE_DIR=each)) for each in caches
        ]
        least, ours = map(statistics.median, zip(*times, strict=True))
        return f"{ours:,.0f}", f"{ours / least:.2f}×", f"{least:,.0f}"

    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        caches = [f"{folder}/{n}" for n in range(STARTS)]
        yield "knn, first run, compiling", *beside_floor("knn", caches)
        for name in ("", *PAGES):
            yield name or "home", *beside_floor(name, caches)


def soak() -> Iterator[Row]:
    yield "100 visitors with changing seeds", "server, MB"
    with serve() as app:
        urls, results = [f"{app.url}/{name}" for name in PAGES], list[Load]()
        visitors = threading.Thread(target=lambda: results.append(_warmed(urls, seconds=600, new_seeds=True)))
        visitors.start()
        for minute in range(1, 11):
            time.sleep(60)
            yield f"minute {minute}", _megabytes(app)
        visitors.join()
        yield f"{len(results[0].errors)} errors, 95th percentile {results[0].percentile(95):.0f} ms", ""


PARTS: dict[str, Callable[[], Iterable[Row]]] = {
    "paint": paint,
    "controls": controls,
    "crowd": crowd,
    "cold": cold,
    "heavy": heavy.uploads,
    "soak": soak,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default the first four")
    for part in parser.parse_args().parts or list(PARTS)[:4]:
        for place, row in enumerate(PARTS[part]()):
            print(f"| {' | '.join(map(str, row))} |", flush=True)
            if place == 0:
                print("|---" * len(row) + "|")
        print()


if __name__ == "__main__":
    main()
