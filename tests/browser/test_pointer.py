"""Clicks, drags, drawing, pasting and playing, none of which exist without a browser."""

from urllib.parse import parse_qsl, urlparse

import pytest


def settings(page):
    return dict(parse_qsl(urlparse(page.url).query))


def spot(element, across, down):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag(page, points, *, touch=False):
    if touch:
        session = page.context.new_cdp_session(page)
        for place, (x, y) in enumerate(points):
            kind = "touchMove" if place else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point, steps=4)
    page.mouse.up()


@pytest.mark.parametrize("touch", [False, True])
@pytest.mark.parametrize("name", ["knn", "kd_tree"])
def test_the_query_follows_a_click_and_a_drag_at_one_scale(driver, open_tab, name, touch):
    page = open_tab(name, driver.PHONE if touch else driver.LAPTOP, has_touch=touch)
    x, y = spot(page.locator(".st-key-plane .marks"), 0.4, 0.6)
    driver.act(page, lambda: drag(page, [(x, y)], touch=touch))
    start = settings(page)
    driver.act(page, lambda: drag(page, [(x, y), (x + 40, y - 30), (x + 80, y - 80)], touch=touch))
    across, up = (float(settings(page)[key]) - float(start[key]) for key in ("qx", "qy"))
    assert across > 0
    assert up == pytest.approx(across, rel=0.04)
    assert f"({settings(page)['qx']}, {settings(page)['qy']})" in page.locator(".st-key-finding").inner_text()


def test_clicks_place_the_starting_centres(driver, open_tab):
    page = open_tab("kmeans?start=own&clusters=2")
    for across in (0.4, 0.7):
        place = spot(page.locator(".st-key-plane .marks"), across, 0.4)
        driver.act(page, lambda place=place: page.mouse.click(*place))
    first, second = (float(center.split("_")[0]) for center in settings(page)["centres"].split("~"))
    assert first < second
    assert page.locator(".st-key-finding").inner_text().startswith("Start.")


@pytest.mark.parametrize("touch", [False, True])
def test_a_drawing_of_two_strokes_is_read_and_travels_in_the_link(driver, open_tab, touch):
    page = open_tab("digits", driver.PHONE if touch else driver.LAPTOP, has_touch=touch)
    pad = page.get_by_role("img", name="Drawing pad")
    for stroke in ([(0.35, 0.15), (0.25, 0.55), (0.75, 0.55)], [(0.62, 0.2), (0.58, 0.9)]):
        points = [spot(pad, *point) for point in stroke]
        driver.act(page, lambda points=points: drag(page, points, touch=touch))
    assert "It reads 4." in page.inner_text("body")
    assert "It reads 4." in open_tab(page.url).inner_text("body")
    driver.act(page, page.get_by_role("button", name="Clear").click)
    assert "The pad is empty" in page.inner_text("body")
    assert not pad.evaluate("pad => pad.getContext('2d').getImageData(0, 0, 512, 512).data.some(Boolean)")


def test_a_click_on_the_matrix_chooses_its_cell(driver, open_tab):
    page = open_tab("digits")
    driver.act(page, lambda: page.mouse.click(*spot(page.locator(".st-key-matrix .marks"), 0.97, 0.04)))
    assert settings(page) == {"cell": "0_9"}


def test_play_runs_to_the_end_and_then_leaves_the_server_alone(driver, open_tab):
    page = open_tab("kd_tree?mode=build")
    page.get_by_role("button", name="Play").click()
    page.wait_for_url("**step=1")
    page.wait_for_url("**step=3")
    driver.settle(page, 1200)
    sent = page.evaluate("T.sent")
    page.wait_for_timeout(2500)
    assert page.evaluate("T.sent") == sent
    assert page.get_by_role("button", name="Play").is_visible()


def test_the_step_slider_follows_runs_of_other_lengths(driver, open_tab):
    page = open_tab("kmeans?step=2")
    scrubber, lengths = page.get_by_role("slider", name="Step"), set()
    for share in (0.9, 0.15, 0.6):
        driver.move_slider(page, share)
        assert "step" not in settings(page)
        assert scrubber.input_value() == scrubber.get_attribute("max")
        lengths.add(last := int(scrubber.input_value()))
    assert len(lengths) == 3
    driver.act(page, lambda: scrubber.press("ArrowLeft"))
    assert settings(page)["step"] == str(last - 1)


def test_a_curve_names_its_values_and_other_marks_say_nothing(open_tab):
    page = open_tab("kmeans")
    charts, tip = (
        page.locator(".st-key-titled").get_by_test_id("stVegaLiteChart"),
        page.locator("#vg-tooltip-element.visible"),
    )
    charts.nth(0).locator(".mark-symbol path[fill='#1b8fa9']").nth(3).hover()
    assert tip.inner_text() == "clusters, K = 4; inertia = 908.386"
    charts.nth(2).locator(".mark-area path").first.hover()
    tip.wait_for(state="detached", timeout=5000)


def test_the_keyboard_moves_the_slider_and_the_query(driver, open_tab):
    page = open_tab("knn")
    page.get_by_role("slider").first.focus()
    driver.act(page, lambda: page.keyboard.press("ArrowRight"))
    page.get_by_role("textbox", name="Query across").fill("6.25")
    driver.act(page, lambda: page.keyboard.press("Enter"))
    assert settings(page) == {"k": "6", "qx": "6.25"}
