"""On a slow link, with actions quicker than their replies, the last action wins and all parts agree."""

import contextlib
import io
import random
from pathlib import Path

import pytest
from PIL import Image

from tests.browser.test_pointer import drag, settings, spot

PAGES = sorted(path.stem for path in (Path(__file__).parents[2] / "pages").glob("[a-z]*.py"))
# What the controls show, and what the page says of the result.
VIEW = """main => [
  ...[...main.querySelectorAll('input:not([type=file]), textarea')].map(each => [each.ariaLabel,
    each.type == 'checkbox' ? each.checked : each.ariaValueText ?? each.value]),
  ...[...main.querySelectorAll(`[aria-checked=true], [role=tab][aria-selected=true],
    [data-testid=stMetric], .st-key-finding`)].map(each => each.textContent)]"""


@pytest.fixture
def slow_tab(open_tab):
    def open_(address, **options):
        page = open_tab(address, **options)
        page.evaluate("T.delay = 300")
        return page

    return open_


def quickly(page, *actions, apart=120):
    for action in actions:
        action()
        page.wait_for_timeout(apart)


def view(page):
    steps = [each.input_value() for each in page.get_by_role("slider", name="Step", exact=True).all()]
    return steps + page.get_by_test_id("stMain").evaluate(VIEW)


def open_more(page):
    for summary in page.locator(".st-key-panel details:not([open]) > summary").all():
        summary.click()


def moves(page):
    """One use of every control on the page."""
    main = page.get_by_test_id("stMain")

    def choose(box):
        box.click(timeout=1000)
        page.get_by_role("option", selected=False).first.click(timeout=1000)

    clicked = "[data-testid=stNumberInputStepUp], [data-testid=stCheckbox] label, [role=radio], [role=tab]"
    for each in main.locator(clicked).filter(visible=True).all():
        yield lambda each=each: each.click(timeout=1000, force=True)
    for each in main.get_by_role("slider").all():
        yield lambda each=each: each.press("ArrowLeft", timeout=1000)
    for each in main.get_by_role("combobox").all():
        yield lambda each=each: choose(each)


@pytest.mark.parametrize("name", PAGES)
def test_every_control_in_a_hurry(driver, slow_tab, open_tab, name):
    from playwright.sync_api import Error

    page = slow_tab(name)
    open_more(page)
    every = list(moves(page))
    random.Random(name).shuffle(every)
    for move in every:
        with contextlib.suppress(Error):  # An earlier move may have taken the control away.
            quickly(page, move, apart=60)
        page.keyboard.press("Escape")
    driver.settle(page)
    for slider in page.get_by_role("slider", disabled=False).all()[:1]:
        slider.press("Home")
        expected = min(float(slider.get_attribute("min")) + 3, float(slider.get_attribute("max")))
        quickly(page, *[lambda: page.keyboard.press("ArrowRight")] * 3, apart=200)
        driver.settle(page)
        assert float(slider.input_value()) == expected
    open_more(fresh := open_tab(page.url))
    assert view(page) == view(fresh)


def test_a_very_slow_link_survives_a_return_to_an_earlier_view(driver, open_tab):
    page = open_tab("knn?k=5")
    page.evaluate("T.delay = 2500")
    slider = page.get_by_role("slider").first
    quickly(page, *[lambda: slider.press("ArrowRight")] * 4, apart=500)
    quickly(page, *[lambda: slider.press("ArrowLeft")] * 4, apart=500)
    driver.settle(page)
    assert page.get_by_test_id("stApp").get_attribute("data-test-connection-state") == "CONNECTED"
    assert "The 5 nearest" in page.locator(".st-key-finding").inner_text()


def test_a_second_widget_on_a_setting_never_overrules_the_first(driver, slow_tab):
    page = slow_tab("compression?colours=8")
    open_more(page)
    page.get_by_role("slider", name="Colours").focus()
    quickly(page, *[lambda: page.keyboard.press("ArrowRight")] * 5, apart=250)
    driver.settle(page)
    assert settings(page) == {"colours": "16"}
    assert page.get_by_role("slider", name="Colours").get_attribute("aria-valuetext") == "16"
    assert page.get_by_role("spinbutton", name="Colours, exactly").input_value() == "16"
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the PNG").click()
    assert len(Image.open(io.BytesIO(download.value.path().read_bytes())).getcolors()) == 16


def test_a_change_outlives_an_action_sent_from_the_old_address(driver, slow_tab):
    page = slow_tab("knn")
    page.get_by_role("slider").first.press("ArrowRight")
    page.get_by_role("button", name="Copy link").dispatch_event("click")
    driver.settle(page)
    assert settings(page) == {"k": "6"}
    assert page.get_by_test_id("stPopoverBody").locator("code").inner_text() == page.url


@pytest.mark.parametrize("address", ["kmeans?data=moons&clusters=6&step=0", "kd_tree?n=100&step=0"])
def test_the_stepper_counts_every_press_and_stops_where_it_is_told(driver, slow_tab, open_tab, address):
    page = slow_tab(address)
    slider = page.get_by_role("slider", name="Step", exact=True)

    def button(name):
        return page.get_by_role("button", name=name, exact=True).last

    def step():
        driver.settle(page, 1200)  # Longer than a tick of the play.
        assert settings(page)["step"] == slider.input_value()
        return int(slider.input_value())

    button("Next").evaluate("next => { for (let n = 0; n < 5; n++) next.click() }")
    assert step() == 5
    quickly(page, button("Play").click, lambda: slider.press("Home"))
    assert step() == 0
    button("Play").click()
    page.wait_for_function("slider => slider.value > 0", arg=slider.element_handle())
    button("Pause").click()
    paused = int(slider.input_value())
    assert step() == paused
    assert view(page) == view(open_tab(page.url))


def test_the_pad_keeps_what_was_drawn_since_clear_and_follows_back(driver, slow_tab):
    page = slow_tab("digits?ink=10101080")
    pad = page.get_by_role("img", name="Drawing pad")

    def stroke(across):
        return lambda: drag(page, [spot(pad, across, 0.2), spot(pad, across, 0.8)])

    def strokes():
        driver.settle(page)
        inked = "(pad, x) => pad.getContext('2d').getImageData(x, 200, 1, 1).data[3] > 0"
        on_show = [x for x in (16, 128, 192) if pad.evaluate(inked, 2 * x)]
        assert on_show == [int(each[:2], 16) for each in settings(page)["ink"].split(".")]
        return on_show

    quickly(page, page.get_by_role("button", name="Clear").click, stroke(0.5), stroke(0.75), apart=0)
    assert strokes() == [128, 192]
    ink = settings(page)["ink"]
    page.mouse.click(*spot(pad, 0.3, 0.3), button="right")
    assert pad.evaluate("pad => pad.setting") == ink
    while len(settings(page).get("ink", "")) in (0, len(ink)):
        driver.act(page, page.go_back)
    assert len(strokes()) == 1


def test_a_second_finger_draws_nothing(driver, open_tab):
    page = open_tab("digits", driver.PHONE, has_touch=True)
    pad, session = page.get_by_role("img", name="Drawing pad"), page.context.new_cdp_session(page)
    for kind, down in (("touchStart", 0.2), ("touchMove", 0.8)):
        fingers = [dict(zip("xy", spot(pad, across, down), strict=True)) for across in (0.5, 0.9)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    driver.act(
        page, lambda: session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    )
    assert set(bytes.fromhex(settings(page)["ink"])[::2]) == {128}


def test_a_confusion_cell_can_be_chosen_again(driver, open_tab):
    page = open_tab("digits")
    for _ in range(2):
        driver.act(page, lambda: page.mouse.click(*spot(page.locator(".st-key-matrix .marks"), 0.9, 0.2)))
        assert "cell" in settings(page)
        driver.act(page, page.get_by_role("button", name="Reset").click)
        assert not settings(page)
