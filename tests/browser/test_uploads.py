import csv
import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image

NAMES = ["Sepal.Length", "a:b", "a[0]", "**x**", "$5", "constructor", "back\\"]
LABELS = ["![x](y.png)", "<b>:smile: a->b www.x.org $x$ :red[y]</b>"]


def upload(page, name, content):
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )


def go(driver, page, label):
    driver.act(page, page.locator(".st-key-navigation").get_by_role("link", name=label, exact=True).click)


def test_awkward_names_draw_and_show_as_typed(driver, open_tab):
    rows = np.random.default_rng(0).normal(size=(40, len(NAMES))).round(2)
    csv.writer(text := io.StringIO()).writerows(
        [[*NAMES, "`kind`"], *([*row, LABELS[int(row[0] > 0)]] for row in rows)]
    )
    page = open_tab("your_data")
    upload(page, "odd.csv", text.getvalue().encode())
    page.get_by_text("40 rows in use").wait_for()
    driver.settle(page)
    for label in ("Choosing k", "Normalisation", "kd-tree", "K-means", "KNN"):
        go(driver, page, label)
        for chart in page.locator("[data-testid=stVegaLiteChart] .marks").all():
            assert (
                np.ptp(np.asarray(Image.open(io.BytesIO(chart.screenshot())).convert("RGB")), axis=2).max()
                > 40
            )
    for query, label in zip(("-2", "2"), LABELS, strict=True):
        page.get_by_role("textbox", name="Query across").fill(query)
        driver.act(page, lambda: page.keyboard.press("Enter"))
        for part in (".st-key-finding", ".st-key-numbers", ".legend"):
            assert label in page.locator(part).inner_text().replace("\u2060", "")
    assert not page.get_by_test_id("stMain").locator("img, .katex, p a").count()


def test_two_visitors_at_once_get_their_own_results(driver, open_tab):
    """The files and their downloads differ in one digit. Streamlit would hash only a sample of them."""
    table = pd.DataFrame(np.random.default_rng(0).integers(0, 80, (60_000, 10)) / 8).add_prefix("f")
    visitors = {value: open_tab("your_data?tab=clusters&clusters=1&scale=none") for value in (0.5, 9.5)}
    means = {}
    for value, page in visitors.items():
        table.loc[31_234, "f4"] = value
        means[value] = table.f4.mean()
        upload(page, "same.csv", table.to_csv(index=False).encode())
    for value, page in visitors.items():
        with page.expect_download() as download:
            page.get_by_role("button", name="Rows (.csv)").click()
        assert pd.read_csv(download.value.path()).f4[31_234] == value
        with page.expect_download() as download:
            page.get_by_role("button", name="Centres (.csv)").click()
        assert pd.read_csv(download.value.path()).f4.tolist() == [pytest.approx(means[value], rel=1e-9)]
    assert "uploads do not travel in links" in open_tab("knn?data=upload").inner_text("body")


def test_the_screen_shows_the_bytes_that_are_downloaded(open_tab):
    page = open_tab("compression?colours=4")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the PNG").click()
    on_screen = page.request.get(page.get_by_role("img", name="After").evaluate("image => image.src")).body()
    assert on_screen == download.value.path().read_bytes()
    assert len(Image.open(io.BytesIO(on_screen)).getcolors()) == 4


def test_a_second_upload_replaces_the_first(driver, open_tab):
    page = open_tab("your_data")
    for n, names in ((12, "abc"), (17, "wxyz")):
        table = pd.DataFrame(np.random.default_rng(n).random((n, len(names))), columns=list(names))
        upload(page, f"{names}.csv", table.assign(kind=np.resize(["p", "q"], n)).to_csv(index=False).encode())
        page.get_by_text(f"{n} rows in use").wait_for()
        driver.settle(page)
    assert "17 rows in use, with 4 features" in page.inner_text("body")
