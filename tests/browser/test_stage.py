import pytest
from playwright.sync_api import expect

from playground.ui.stage.handout import handout
from playground.ui.stage.stops import STOPS
from tests.browser.driving import CHART

# The size on screen of the smallest text that can be seen, in figures and charts too, with that text.
SMALLEST_TYPE = """() => {
    let smallest = [Infinity, ""];
    function search(parent) {
        for (const element of parent.querySelectorAll("*")) {
            if (element.shadowRoot) search(element.shadowRoot);
            const words = [...element.childNodes].map((node) => node.data ?? "").join("");
            const isSeen = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
            if (!words.trim() || !isSeen || element.getBoundingClientRect().height < 2) continue;
            const matrix = element.getScreenCTM?.();
            const size = parseFloat(getComputedStyle(element).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
            if (size < smallest[0]) smallest = [size, words];
        }
    }
    search(document.querySelector(".st-key-stage"));
    return smallest;
}"""
PARTS = f"button:visible, .text-box, .answer, .figure, .lane, .caption, img, {CHART}"


def key(visitor, name):
    with visitor.answered():
        visitor.page.keyboard.press(name)


def assert_all_is_in_view(visitor):
    stage = visitor.page.locator(".st-key-stage")
    scene = stage.locator(".st-key-scene")
    page = visitor.page
    page.wait_for_function("scene => scene.scrollHeight <= scene.clientHeight + 1", arg=scene.element_handle())
    assert scene.evaluate("scene => scene.scrollWidth <= scene.clientWidth + 1")
    for part in stage.locator(PARTS).all():
        expect(part).to_be_in_viewport(ratio=0.99)
    caption = stage.locator("h1.caption")
    assert caption.evaluate("line => line.offsetHeight < 1.5 * parseFloat(getComputedStyle(line).lineHeight)")


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080)])
def test_every_stop_fills_the_screen_and_can_be_read_from_the_back(server, visit, width, height):
    visitor = visit(server, "", width=width, height=height)
    visitor.press("Take the tour")
    for number, stop in enumerate(STOPS, 1):
        expect(visitor.page.locator("h1.caption")).to_have_text(f"{stop.title}. {stop.caption}")
        assert_all_is_in_view(visitor)
        size, words = visitor.page.evaluate(SMALLEST_TYPE)
        assert size >= 27.9 * width / 1920, (stop.title, words)
        if number not in (1, len(STOPS)):  # those two are the room's
            picture = visitor.page.locator(f".st-key-scene :is(.figure, {CHART}), .figure").first
            assert picture.bounding_box()["height"] > 0.4 * height, stop.title
        if number < len(STOPS):
            key(visitor, "PageDown")
    visitor.press("Leave the stage")
    expect(visitor.page.locator(".st-key-stage")).to_have_count(0)
    assert visitor.address == ""


def test_the_clicker_works_while_typing_and_a_reload_keeps_the_stop_as_it_was(server, visit):
    visitor = visit(server, "?tour=2")
    place = visitor.page.locator(".st-key-tour")
    visitor.type("we the p")
    visitor.click(visitor.page.get_by_label("Add e", exact=True))
    expect(visitor.box).to_have_value("we the pe")
    visitor.open(visitor.address)
    expect(place).to_contain_text("2 of 12")
    expect(visitor.box).to_have_value("we the pe")

    visitor.box.click()
    for name in ("PageDown", "PageDown", "PageDown", "PageUp"):
        visitor.page.keyboard.press(name)
    expect(place).to_contain_text("4 of 12")
    visitor.settle().press("Previous stop")
    key(visitor, "PageUp")
    expect(place).to_contain_text("2 of 12")
    expect(visitor.box).to_have_value(STOPS[1].view.text)


def test_steering_on_the_stage_changes_the_answer_and_its_reading(server, visit):
    visitor = visit(server, "?tour=9")
    answer = visitor.page.locator(".answer")
    expect(answer).to_contain_text("jpn-eng, reads it as “My aunt bought a red boat.”")
    before = answer.locator("b").inner_text()
    visitor.click(visitor.page.locator(".candidate").nth(1))
    expect(answer.locator("b")).not_to_have_text(before)
    expect(answer).to_contain_text("A second model")
    expect(answer).to_contain_text("a red ship")
    assert_all_is_in_view(visitor)
    visitor.press("Undo")
    expect(answer.locator("b")).to_have_text(before)


def test_presenter_mode_puts_the_page_with_its_model_and_input_on_the_stage(server, visit):
    visitor = visit(server, "words?words.text=windwo&words.hidden=128")
    visitor.click(visitor.rail.get_by_text("Presenter mode"))
    expect(visitor.page.locator(".st-key-tour")).to_contain_text("eng-kor-words · GRU, hidden size 128")
    expect(visitor.page.locator(".answer")).to_contain_text("window")
    assert_all_is_in_view(visitor)
    visitor.press("Leave the stage")
    expect(visitor.box).to_have_value("windwo")
    for path in ("generate?generate.model=names&", "generate?", "next-char?", "lab?puzzle=count&"):
        assert_all_is_in_view(visitor.open(f"{path}present=true"))
        expect(visitor.page.locator(".problem")).to_have_count(0)


def test_the_handout_steps_with_no_network(browser, tmp_path):
    file = tmp_path / "handout.html"
    file.write_text(handout(), "utf-8")
    with browser.new_context(offline=True, viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", errors.append)
        page.goto(file.as_uri())
        expect(page.locator("h2")).to_have_count(len(STOPS) + 1)
        expect(page.locator(".figure")).to_have_count(len(STOPS))
        gates = page.locator("section", has_text="7. Gates").locator(".figure")
        gates.scroll_into_view_if_needed()
        expect(gates).to_have_attribute("data-step", "18")
        page.keyboard.press("ArrowRight")
        expect(gates).to_have_attribute("data-step", "19")
        expect(page.locator("tr", has_text="Remember").locator(".solved")).to_have_count(4)
        assert requests == [file.as_uri()] and not errors
