"""Typing points and a query, on a slow laptop."""

from urllib.parse import parse_qsl, urlparse

import pytest


def settings(page):
    return dict(parse_qsl(urlparse(page.url).query))


def test_every_key_is_kept_and_the_text_stays_as_typed(driver, open_tab):
    page = open_tab("knn?data=typed")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    box, text = page.get_by_role("textbox", name="Your points"), "2.5 1 green\n(3, 4) red\n1,5; 0; red"
    box.click()
    page.keyboard.press("Control+a")
    page.keyboard.type(text)
    driver.act(page, lambda: page.keyboard.press("Control+Enter"))
    assert settings(page)["pts"] == "2.5_1_green~3_4_red~1,5_0_red"
    assert box.input_value() == text
    page.get_by_role("textbox", name="Query across").fill("1,5")
    driver.act(page, lambda: page.keyboard.press("Enter"))
    assert "neighbours of (1.5, " in page.locator(".st-key-finding").inner_text()


@pytest.mark.parametrize("name", ["knn", "kd_tree", "kmeans"])
def test_a_click_adds_a_point_and_another_removes_it(driver, open_tab, name):
    page = open_tab(f"{name}?data=typed&pts=A1_0_0_A~A2_9_6_B~A3_0_6_A&clusters=2&click=add")

    def click():
        box = page.locator(".st-key-plane .marks").bounding_box()
        page.mouse.click(box["x"] + 0.55 * box["width"], box["y"] + 0.45 * box["height"])

    driver.act(page, click)
    added = page.get_by_role("textbox", name="Your points").input_value().splitlines()[-1].split(", ")
    assert added[0] == "A4"
    assert 3 < float(added[1]) < 6
    driver.act(page, click)
    assert settings(page)["pts"] == "A1_0_0_A~A2_9_6_B~A3_0_6_A"
