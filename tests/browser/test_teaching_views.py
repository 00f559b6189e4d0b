"""What a class sees: the question, the tab that a link names, and the presenting view."""

import pytest


def in_sight(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["y"] >= -1 and box["y"] + box["height"] <= page.viewport_size["height"] + 1


def test_a_lesson_is_walked_with_its_question_and_its_tab_in_sight(driver, open_tab):
    page = open_tab("knn?k=1&lesson=tour&question=2")
    driver.act(page, page.get_by_role("link", name="Next question").click)
    assert "Is (5, 1) or (4, 4) nearer" in page.locator(".st-key-question").inner_text()
    assert in_sight(page, ".st-key-question")
    assert page.get_by_role("tablist").bounding_box()["y"] < 400
    assert page.get_by_role("tab", selected=True).inner_text() == "What p does"
    driver.act(page, page.get_by_role("link", name="Previous").click)
    assert page.get_by_role("slider").first.input_value() == "1"
    assert in_sight(page, ".st-key-top")


def test_a_click_on_a_tab_scrolls_nothing(driver, open_tab):
    page = open_tab("knn")
    driver.act(page, page.get_by_role("tab", name="What p does").click)
    assert in_sight(page, ".st-key-top")


@pytest.mark.parametrize("size", [(1366, 768), (960, 540)])
def test_the_presenting_view_fits_the_window_and_takes_a_click(driver, open_tab, size):
    page = open_tab("knn?present=1&embed=true", size)
    assert all(in_sight(page, part) for part in (".st-key-top", ".st-key-plane", ".st-key-finding"))
    assert page.locator(".st-key-plane").bounding_box()["height"] > 0.6 * size[1]
    assert not page.get_by_role("tablist").is_visible()
    driver.act(page, page.locator(".st-key-plane canvas").click)
    assert "qx=" in page.url
    assert "present=1" in page.url


def test_the_menu_hands_out_a_figure_and_hides_the_result(driver, open_tab):
    page = open_tab("knn")
    driver.act(page, page.get_by_role("button", name="Present").click)
    with page.expect_download() as download:
        page.get_by_role("button", name="SVG").first.click()
    assert "versicolor" in download.value.path().read_text()
    driver.act(page, page.get_by_role("button", name="Ask first").click)
    assert "vote for" not in page.content()
    driver.act(page, page.get_by_role("button", name="Reveal").click)
    assert "vote for" in page.inner_text("body")


def test_a_click_leaves_no_marker_behind(driver, open_tab):
    def picture(page):
        return page.locator(".st-key-plane canvas").evaluate("canvas => canvas.toDataURL()")

    page = open_tab("kmeans?start=own&clusters=2")
    driver.act(page, page.locator(".st-key-plane canvas").click)
    assert "centres=" in page.url
    assert picture(page) == picture(open_tab(page.url))
