"""Chromium on a page of the app, and the time from an action to the last paint that it causes."""

import contextlib
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Error, Page, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
LAPTOP, PHONE = (1366, 768), (390, 844)
MARKS = "[data-testid=stVegaLiteChart] :is(.role-mark path, canvas), [data-testid=stImage] img"
SETTLED = """quiet => T.got > T.sent && !T.pending && !T.held
  && performance.now() - Math.max(T.got, T.paint, T.input) > quiet
  && document.querySelector('[data-testid=stApp]')?.dataset.testScriptState == 'notRunning'
  && !document.querySelector('[data-testid=stSkeleton]')"""
STATE = """({...T, now: performance.now(), skeleton: !!document.querySelector('[data-testid=stSkeleton]'),
  ...document.querySelector('[data-testid=stApp]')?.dataset})"""


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


def open_page(browser: Browser, size: tuple[int, int] = LAPTOP, **options: Any) -> Page:
    """The empty tab of a new visitor."""
    page = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options).new_page()
    page.set_default_timeout(120_000)
    page.add_init_script(path=Path(__file__).with_name("probe.js"))
    return page


def visit(page: Page, url: str) -> Page:
    page.goto(url)
    settle(page, 700)
    return page


def settle(page: Page, quiet_ms: int = 300) -> None:
    try:
        page.wait_for_function(SETTLED, arg=quiet_ms, polling=100)
    except Error as error:
        error.add_note(f"{page.url} did not settle: {page.evaluate(STATE)}")
        raise


def act(page: Page, action: Callable[[], object]) -> float:
    """Do something that reruns the page and wait for the result. Gives the milliseconds to its last paint."""
    page.evaluate("T.paint = T.sent = 0")
    action()
    page.wait_for_function("T.sent && T.got > T.sent", polling=100)
    settle(page)
    return page.evaluate("Math.max(T.paint, T.got) - T.input")


def move_slider(page: Page, share: float) -> float:
    """Click the page's first slider, `share` of the way along."""
    slider = page.get_by_test_id("stSlider").first
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    assert box
    return act(page, lambda: page.mouse.click(box["x"] + box["width"] * share, box["y"] + box["height"] - 20))
