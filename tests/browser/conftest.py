"""A real server and a real Chromium. The tests import Playwright only through these fixtures."""

import pytest

from benchmarks.server import serve


@pytest.fixture(scope="session")
def driver():
    pytest.importorskip("playwright", reason="Playwright is not installed: make dev")
    from benchmarks import browser

    if not browser.CHROMIUM:
        pytest.skip("Chromium is not on the PATH")
    return browser


@pytest.fixture(scope="module")
def chromium(driver):
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(driver):
    with serve() as running:
        yield running.url


@pytest.fixture
def open_tab(driver, chromium, server):
    """Opens an address as a new visitor. A script error, or a request to another host, fails the test."""
    pages, faults = [], []

    def open_(address, size=driver.LAPTOP, **options):
        page = driver.open_page(chromium, size, **options)
        page.set_default_timeout(60_000)
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "request",
            lambda request: (
                request.url.startswith(("http://127.0.0.1:", "data:", "blob:")) or faults.append(request.url)
            ),
        )
        return driver.visit(page, address if "://" in address else f"{server}/{address}")

    yield open_
    for page in pages:
        faults += page.get_by_test_id("stException").all_inner_texts()
        page.context.close()
    assert not faults
