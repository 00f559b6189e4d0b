"""One visitor works with a very large table and photo, while others move sliders."""

import io
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image
from playwright.sync_api import Page
from sklearn.datasets import load_sample_image, make_blobs

from benchmarks.browser import chromium, open_page, settle, visit
from benchmarks.server import Memory, serve
from benchmarks.visitors import Load, load
from ui.frame.pages import PAGES, TABLE_PAGES

ROWS, COLUMNS, PHOTO = 200_000, 20, (6000, 4000)


def table(rows: int, columns: int, seed: int = 0) -> bytes:
    points, groups = make_blobs(rows, columns - 1, centers=5, cluster_std=6, random_state=seed)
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
            page.get_by_text(f"Uploaded: {name}").wait_for()

        return give

    def go(label: str) -> Callable[[], object]:
        return page.locator(".st-key-navigation").get_by_role("link", name=label, exact=True).click

    def tab(label: str) -> Callable[[], object]:
        return page.get_by_role("tab", name=label).click

    def other_tabs(label: str) -> Iterator[tuple[str, Callable[[], object]]]:
        for name in page.get_by_role("tab", selected=False).all_inner_texts():
            if name != "Code":
                yield f"{label}: {name}", tab(name)

    def download(label: str) -> None:
        with page.expect_download() as started:
            page.get_by_role("button", name=label).first.click()
        started.value.path()

    content = table(ROWS, COLUMNS)
    yield f"upload {ROWS:,} × {COLUMNS}", upload("large.csv", content)
    yield "find its groups", tab("find groups")
    yield "download the workbook", lambda: download("Workbook")
    yield "tune a model", tab("Predict a column")
    yield f"predict {ROWS:,} new rows", upload("new.csv", content)
    for label in map(PAGES.__getitem__, TABLE_PAGES):
        yield label, go(label)
        yield from other_tabs(label)
    yield "Compression", go("Compression")
    yield "upload 24 megapixels", upload("large.jpg", _photo())
    yield from other_tabs("Compression")


def uploads() -> Iterator[tuple[object, ...]]:
    yield "the heavy visitor", "seconds", "server's peak so far, MB"
    with (
        chromium() as browser,
        serve() as app,
        Memory(app) as memory,
        tempfile.TemporaryDirectory() as folder,
    ):
        page = visit(open_page(browser), f"{app.url}/your_data")
        page.set_default_timeout(600_000)
        others, done = Load(), threading.Event()

        def browse() -> None:
            while not done.is_set():
                some = load([f"{app.url}/knn", f"{app.url}/kmeans"], 10, 10)
                others.latencies += some.latencies
                others.errors += some.errors

        browsing = threading.Thread(target=browse, daemon=True)
        browsing.start()
        for name, action in _tour(page, Path(folder)):
            start = time.perf_counter()
            page.evaluate("T.sent = 0")
            action()
            page.wait_for_function("T.sent", polling=50)
            settle(page, 500)
            assert not page.locator("[data-testid=stException], [data-testid=stAlertContentError]").count(), (
                name
            )
            yield name, f"{time.perf_counter() - start - 0.5:.1f}", memory.megabytes
        done.set()
        browsing.join()
    waits = f"95th percentile {others.percentile(95):.0f} ms, longest {max(others.latencies):,.0f} ms"
    yield f"10 others meanwhile: {waits}, {len(others.errors)} errors", "", ""
