"""Downloads, refusals and the frame, on a real server."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.browser.test_uploads import upload


def test_a_download_waits_for_a_slow_browser_while_others_keep_the_server_busy(open_tab, server):
    from benchmarks.visitors import load

    page = open_tab("compression?colours=4")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the PNG").click()
    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop.
        assert not pool.submit(load, [f"{server}/knn"], visitors=30, seconds=0).result().errors
    assert page.request.get(download.value.url).body() == download.value.path().read_bytes()


def test_a_file_that_cannot_be_written_gives_its_reason(driver, open_tab):
    rows = "".join(f"{n % 7}.5,{n % 5}.25,note {n}{'x' * 40_000 * (n == 3)}\n" for n in range(30))
    page = open_tab("kmeans?data=upload&tab=clusters")
    upload(page, "long.csv", f"a,b,note\n{rows}".encode())
    page.get_by_role("button", name="Workbook").wait_for()
    driver.settle(page)
    page.get_by_role("button", name="Workbook").click()
    assert "32,767" in page.get_by_test_id("stDownloadButtonError").inner_text()


def test_the_message_on_an_oversized_file_is_in_sight(open_tab, tmp_path):
    with Path(tmp_path, "large.csv").open("wb") as file:
        file.truncate(51 * 2**20)
    page = open_tab("your_data")
    page.locator("input[type=file]").set_input_files(file.name)
    message = page.get_by_test_id("stFileChip").get_by_role("alert")
    assert "50" in message.inner_text()
    assert message.bounding_box()["width"] > 100


def test_the_keyboard_goes_from_copy_link_straight_to_its_button(open_tab):
    page = open_tab("knn?k=3", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy link").press("Enter")
    page.get_by_test_id("stPopoverBody").locator("button:focus").wait_for()
    page.keyboard.press("Enter")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.keyboard.press("Escape")
    page.locator("button:focus", has_text="Copy link").wait_for(timeout=5000)
