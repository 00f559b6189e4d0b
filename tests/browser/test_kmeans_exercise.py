"""A student checks a K-means exercise, and an instructor shows a bad start."""

from urllib.parse import parse_qsl, urlparse

POINTS = "A1(2, 10), A2(2, 5), A3(8, 4), A4(5, 8), A5(7, 5), A6(6, 4), A7(1, 2), A8(4, 9)"


def in_sight(element):
    box = element.bounding_box()
    return round(box["y"]) >= 0 and box["y"] + box["height"] <= 768


def test_an_exercise_is_typed_and_stepped_with_its_table_in_sight(driver, open_tab):
    page = open_tab("kmeans?data=typed")

    def type_in(box, text):
        page.get_by_role("textbox", name=box).fill(text)
        driver.act(page, lambda: page.keyboard.press("Control+Enter"))

    type_in("Your points", POINTS)
    assert in_sight(page.get_by_text("My own"))
    driver.act(page, page.get_by_text("My own").click)
    driver.act(page, page.get_by_text("Points", exact=True).click)
    type_in("Points to start on", "A1, A4, A7")
    driver.act(page, page.get_by_role("tab", name="The working").click)
    tab = page.get_by_role("tabpanel")
    tab.get_by_role("button", name="Next").evaluate("button => button.scrollIntoView()")
    for _ in range(3):
        driver.act(page, tab.get_by_role("button", name="Next").click)
    table = tab.locator(".sheet").first
    assert in_sight(table) and in_sight(tab.get_by_role("button", name="Next"))
    assert "A8 (4, 9) 2.2361 3.6056 6.0415 ● cluster 1" in " ".join(table.inner_text().split())
    assert page.get_by_text("step 3 of 7").count() == 2
    assert dict(parse_qsl(urlparse(page.url).query))["step"] == "3"


def test_the_worst_start_is_played_from_its_tab(driver, open_tab):
    page = open_tab("kmeans?tab=starts")
    page.get_by_role("combobox", name="Open a run in the stepper").click()
    inertia = page.get_by_role("option").first.inner_text().split("inertia ")[1]
    driver.act(page, page.get_by_role("option").first.click)
    assert inertia != "908.39"
    assert f"with inertia {inertia}:" in page.locator(".st-key-finding").inner_text()
    page.get_by_role("tabpanel").get_by_role("button", name="Play").click()
    page.get_by_role("tabpanel").get_by_text("Iteration 1, update.").wait_for()
