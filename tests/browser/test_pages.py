"""Each page draws, follows its slider, comes back from its link, and fits a phone."""

import io
import re

import numpy as np
import pytest
from PIL import Image

from benchmarks.server import serve

PAGES = ["knn", "accuracy_vs_k", "normalisation", "digits", "kd_tree", "kmeans", "compression"]
PICTURES = "[data-testid=stVegaLiteChart] .marks, [data-testid=stImage] img"


def pixels(element):
    element.page.mouse.move(0, 0)
    return np.asarray(Image.open(io.BytesIO(element.screenshot())).convert("RGB"), int)


def stage(page):
    return [pixels(each) for each in page.locator(".st-key-stage").locator(PICTURES).all()]


def colored_share(element):
    """Axes and text are grey, so this is 0 for a chart without marks."""
    return np.mean(np.ptp(pixels(element), axis=2) > 40)


def unlike(before, after):
    """The share of values that differ. A screenshot's size can be off by a pixel, as its place is rounded."""
    differences = []
    for a, b in zip(before, after, strict=True):
        height, width, _ = np.minimum(a.shape, b.shape)
        differences.append(np.abs(a[:height, :width] - b[:height, :width]).ravel())
    return np.mean(np.concatenate(differences) > 24)


@pytest.mark.parametrize("name", PAGES)
def test_the_slider_changes_the_picture_and_the_link_restores_it(driver, open_tab, name):
    page = open_tab(name)
    assert all(colored_share(each) > 0.001 for each in page.locator(PICTURES).all())
    before = stage(page)
    driver.move_slider(page, 0.7)
    after = stage(page)
    assert re.search(r"\?(k|n|clusters|colours)=\d+$", page.url)
    assert unlike(before, after) > 5e-4
    assert unlike(after, stage(open_tab(page.url))) < 1e-4


@pytest.mark.parametrize("name", ["", *PAGES, "your_data"])
def test_every_tab_fits_a_phone_in_the_dark(driver, open_tab, name):
    page = open_tab(name, driver.PHONE, color_scheme="dark")
    for tab in [None, *page.get_by_role("tab").all()[1:]]:
        if tab:
            driver.act(page, tab.click)
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
        for picture in page.locator(PICTURES).all():
            assert picture.bounding_box()["width"] <= driver.PHONE[0]
            assert colored_share(picture) > 0.001


@pytest.mark.parametrize("name", PAGES)
def test_the_controls_and_the_finding_are_on_the_first_screen(driver, open_tab, name):
    page = open_tab(name)
    for part in (".st-key-panel", ".st-key-finding p"):
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= driver.LAPTOP[1]


def test_a_deep_link_works_as_the_first_request_to_a_cold_server(open_tab):
    with serve() as cold:
        page = open_tab(f"{cold.url}/kmeans?clusters=3")
        assert "with inertia 1,903.45" in page.locator(".st-key-finding").inner_text()


def test_the_data_set_follows_a_page_switch_and_back_undoes_a_change(driver, open_tab):
    page = open_tab("knn?data=wine&k=3")
    driver.act(page, page.get_by_role("link", name="K-means").click)
    assert "PCA projection of 13 features" in page.inner_text("body")
    driver.move_slider(page, 0.7)
    driver.act(page, page.go_back)
    assert "Inertia, K = 4" in page.inner_text("body")


def test_the_copied_link_is_the_view(driver, open_tab):
    page = open_tab("kmeans?data=moons")
    driver.move_slider(page, 0.7)
    driver.act(page, page.get_by_role("button", name="Copy link").click)
    assert page.get_by_test_id("stPopoverBody").locator("code").inner_text() == page.url


def test_the_feature_lists_follow_a_change_of_data_set(driver, open_tab):
    page = open_tab("knn")
    page.get_by_role("combobox", name="Data").click()
    driver.act(page, page.get_by_role("option", name="Wine").click)
    assert page.get_by_role("combobox", name="Across").input_value() == "alcohol"
    driver.move_slider(page, 0.5)
    assert re.search(r"\?data=wine&k=\d+$", page.url)


@pytest.mark.parametrize("address", ["your_data", "knn?data=upload"])
def test_the_stage_keeps_its_side_when_some_controls_are_missing(open_tab, address):
    stage = open_tab(address).locator(".st-key-stage").bounding_box()
    assert stage["x"] > 350
    assert stage["width"] > 800
