"""One visitor works with a very large table and photo, while others move sliders."""

import io
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from PIL import Image
from playwright.sync_api import Page
from sklearn.datasets import load_sample_image, make_blobs

from benchmarks.browser import chromium, open_page, settle, visit
from benchmarks.server import serve
from benchmarks.visitors import Load, load

ROWS, COLUMNS, PHOTO = 200_000, 20, (6000, 4000)


def _table() -> bytes:
    points, groups = make_blobs(ROWS, COLUMNS - 1, centers=5, cluster_std=6, random_state=0)
    frame = pd.DataFrame(points.round(4)).add_prefix("sensor ").assign(label=np.array(list("ABCDE"))[groups])
    return frame.to_csv(index=False).encode()


def _photo() -> bytes:
    large = np.asarray(Image.fromarray(load_sample_image("china.jpg")).resize(PHOTO))
    grain = np.random.default_rng(0).integers(-6, 7, large.shape, np.int16)
    Image.fromarray((large + grain).clip(0, 255).astype(np.uint8)).save(
        file := io.BytesIO(), "JPEG", quality=90
    )
    return file.getvalue()


def _tour(page: Page, folder: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    def upload(name: str, content: bytes) -> Callable[[], object]:
        (folder / name).write_bytes(content)

        def give() -> None:
            page.locator("input[type=file]").last.set_input_files(folder / name)
            page.wait_for_function("T.sent && T.got > T.sent")
            page.get_by_test_id("stFileChipIconSpinner").wait_for(state="detached")

        return give

    def go(label: str) -> Callable[[], object]:
        return page.locator(".st-key-navigation").get_by_role("link", name=label, exact=True).click

    def tab(label: str) -> Callable[[], object]:
        return page.get_by_role("tab", name=label).click

    def download(label: str) -> None:
        with page.expect_download() as started:
            page.get_by_role("button", name=label).click()
        started.value.path()

    table = _table()
    yield f"upload {ROWS:,} × {COLUMNS}", upload("large.csv", table)
    yield "cluster it", tab("Clusters out")
    yield "download the workbook", lambda: download("Workbook")
    yield "open the predictions", tab("Predict new rows")
    yield f"predict {ROWS:,} new rows", upload("new.csv", table)
    for label in ("KNN", "Choosing k", "Normalisation", "kd-tree", "K-means", "Compression"):
        yield f"open {label}", go(label)
    yield "upload 24 megapixels", upload("large.jpg", _photo())
    for label in ("Close-up", "Colour space", "Size and quality"):
        yield f"open {label}", tab(label)


def uploads() -> Iterator[tuple[object, ...]]:
    yield "the heavy visitor", "seconds", "server's peak so far, MB"
    with chromium() as browser, serve() as app, tempfile.TemporaryDirectory() as folder:
        page = visit(open_page(browser), f"{app.url}/your_data")
        page.set_default_timeout(600_000)
        server, peak, others, done = psutil.Process(app.pid), [0], Load(), threading.Event()

        def watch() -> None:
            while not done.wait(0.02):
                peak[0] = max(peak[0], server.memory_info().rss)

        def browse() -> None:
            while not done.is_set():
                some = load([f"{app.url}/knn", f"{app.url}/kmeans"], 10, 10)
                others.latencies += some.latencies
                others.errors += some.errors

        threads = [threading.Thread(target=job, daemon=True) for job in (watch, browse)]
        for thread in threads:
            thread.start()
        for name, action in _tour(page, Path(folder)):
            start = time.perf_counter()
            page.evaluate("T.sent = 0")
            action()
            settle(page, 1000)
            assert not page.locator("[data-testid=stException], [data-testid=stAlertContentError]").count(), (
                name
            )
            yield name, f"{time.perf_counter() - start - 1:.1f}", f"{peak[0] / 1e6:,.0f}"
        done.set()
        for thread in threads:
            thread.join()
    waits = f"95th percentile {others.percentile(95):.0f} ms, longest {max(others.latencies):,.0f} ms"
    yield f"10 others meanwhile: {waits}, {len(others.errors)} errors", "", ""
