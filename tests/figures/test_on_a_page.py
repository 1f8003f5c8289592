"""The figure in its Streamlit host, on the small page of app.py."""

import signal
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT, serving, streamlit
from tests.figures.test_in_a_file import ATTACK


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    command = streamlit(Path(__file__).with_name("app.py"), "--server.address=127.0.0.1")
    with serving(tmp_path_factory.mktemp("home"), command, PYTHONPATH=str(ROOT)) as running:
        yield running


@pytest.fixture
def visit(server, new_page):
    def open_page(query="", **options):
        page = new_page(**options)
        page.goto(f"{server.url}/?{query}")
        expect(page.get_by_text("Python has step")).to_be_visible()
        page.locator(".sentence").wait_for()
        return page

    return open_page


def at(page, words):
    expect(page.locator(".sentence")).to_contain_text(f"Step {words}:")


def test_stepping_and_hovering_need_no_server(server, visit):
    page = visit()
    server.send_signal(signal.SIGSTOP)
    try:
        page.keyboard.press("ArrowLeft")
        page.get_by_role("button", name="Back").click()
        at(page, "10 of 12")
        page.locator(".candidate").first.hover()
        expect(page.get_by_role("tooltip")).to_contain_text("probability")
    finally:
        server.send_signal(signal.SIGCONT)
    expect(page.get_by_text("Python has step 10")).to_be_visible()


def test_the_step_reaches_python_and_python_can_move_it(visit):
    page = visit("step=4")
    at(page, "4 of 12")
    for step in (5, 6):
        page.keyboard.press("ArrowRight")
        expect(page.get_by_text(f"Python has step {step}")).to_be_visible()
    for _ in range(2):
        page.get_by_role("button", name="Go to 2").click()
        at(page, "2 of 12")
        page.get_by_role("button", name="Next").click()
        expect(page.get_by_text("Python has step 3")).to_be_visible()


def test_arrows_step_after_enter_or_an_example_but_leave_a_caret_and_a_slider_alone(visit):
    page = visit()
    box = page.get_by_role("textbox")
    box.fill("ac")
    box.press("ArrowLeft")
    box.press("b")
    expect(box).to_have_value("abc")
    at(page, "4 of 4")
    box.press("Enter")
    box.press("ArrowLeft")
    at(page, "3 of 4")
    assert box.evaluate("box => box.selectionStart") == 2
    box.click()
    box.press("ArrowLeft")
    assert box.evaluate("box => box.selectionStart") == 2
    expect(page.get_by_text("Python has step 3")).to_be_visible()
    page.get_by_text("one more").click()
    at(page, "3 of 9")
    page.keyboard.press("ArrowRight")
    at(page, "4 of 9")
    slider = page.get_by_role("slider", name="Size")
    slider.press("ArrowRight")
    expect(slider).to_have_value("6")
    expect(page.get_by_text("Python has step 4")).to_be_visible()
    at(page, "4 of 9")


def test_quick_clicks_all_arrive_in_order(visit):
    page = visit()
    rows = page.locator(".candidate")
    ids = [int(rows.nth(row).get_attribute("data-detail")) for row in range(5)]
    order = (0, 0, 3, 1, 1)
    for row in order:
        rows.nth(row).dispatch_event("click")
    rows.nth(2).press("Enter")
    expect(page.get_by_text("Picked:")).to_have_text(f"Picked: {[(12, ids[row]) for row in (*order, 2)]}")


def test_a_unit_opens_at_the_same_step_and_all_units_unfold(visit):
    page = visit("model=dates&text=3 May 2021")
    page.keyboard.press("ArrowRight")
    page.locator("[data-when=now] .unit").nth(7).click()
    expect(page.locator(".heading")).to_contain_text("Inside unit 7 of layer 1")
    at(page, "2 of 11")
    page.get_by_role("button", name="Whole network").click()
    page.get_by_role("button", name="Show all 128").click()
    expect(page.locator(".sheet .unit")).to_have_count(128)
    at(page, "2 of 11")


def test_it_follows_the_theme_and_markup_stays_text(visit):
    page = visit(f"model=eng-jpn-classic&text={quote(ATTACK)}", color_scheme="dark")
    ink = page.get_by_test_id("stApp").evaluate("app => getComputedStyle(app).color")
    expect(page.locator(".sentence")).to_have_css("color", ink)
    assert "".join(page.locator(".source .token").all_text_contents()).endswith("'run'\">'")
    expect(page.locator("img")).to_have_count(0)


def test_a_finger_reads_a_unit_with_one_tap_and_opens_it_with_another(visit):
    page = visit(width=390, height=844, has_touch=True)
    unit = page.locator(".unit").last
    unit.tap()
    expect(page.get_by_role("tooltip")).to_contain_text("Unit 23, layer 1")
    page.locator(".candidate").first.tap()
    expect(page.get_by_text("Picked: [(12,")).to_be_visible()
    expect(page.locator(".heading")).to_have_count(0)
    unit.tap()
    unit.tap()
    expect(page.locator(".heading")).to_contain_text("Inside unit 23")
