"""The address always reopens the view, and Reset always returns to the opening one."""

from random import Random

import pytest
from playwright.sync_api import expect

from playground.ui.pages import TASK_PAGES

TEXTS = ("the people of ", "A & B = 100%?", "猫", "loev", "")
ACTIONS = 12
# The words of the page, figures and charts included, and the values of its controls.
VIEW = """() => {
    const parts = [];
    const walk = root => root.childNodes.forEach(node => {
        if (node.nodeType === 3) parts.push(node.data.trim());
        // A stage has only the columns that are in view.
        if (node.nodeType !== 1 || node.matches("style, .tip, .save-chart, .stage")) return;
        if (node.matches("input, textarea")) parts.push(node.type === "checkbox" ? node.checked : node.value);
        if (node.matches("[aria-checked=true], [aria-pressed=true]")) parts.push("chosen:");
        if (!node.matches("svg.marks")) return walk(node.shadowRoot ?? node);
        const labels = [...node.querySelectorAll("text")].filter(each => each.getAttribute("opacity") !== "0");
        parts.push(...labels.map(each => each.textContent).sort());  // a chart keeps them in order of arrival
    });
    document.querySelectorAll(".st-key-rail, .st-key-page").forEach(walk);
    return parts.filter(part => part !== "").join("|").split("|History|")[0].split("|");  // that is private
}"""


def view(visitor):
    return visitor.settle().page.evaluate(VIEW)


def possible_actions(visitor, random):
    """Each is something that the page offers right now."""
    actions = []

    def offer(targets, act):
        if count := targets.count():
            target = targets.nth(random.randrange(count))
            actions.append(lambda: act(target))

    def slide(slider):
        with visitor.answered():
            slider.press("ArrowRight" if slider.input_value() == slider.get_attribute("min") else "ArrowLeft")

    main = visitor.main
    offer(visitor.box, lambda box: visitor.enter(random.choice([t for t in TEXTS if t != box.input_value()])))
    offer(main.locator(".st-key-examples button, .st-key-written button"), visitor.click)
    offer(visitor.page.get_by_test_id("stSlider").locator("input"), slide)
    offer(main.locator(".st-key-sections button"), visitor.click)
    offer(main.locator(".st-key-section [data-testid=stButtonGroup] button:not([aria-checked=true])"), visitor.click)
    offer(visitor.figure.locator("[data-control=next][aria-disabled=false]"), visitor.click)
    offer(visitor.figure.locator(".candidate[data-click=candidate]"), visitor.click)
    offer(visitor.figure.locator("button.link"), visitor.click)
    offer(main.locator("[data-click=token]"), visitor.click)
    if page := TASK_PAGES.get(visitor.address.partition("?")[0]):
        chosen = visitor.rail.get_by_role("combobox").input_value()
        actions.append(lambda: visitor.choose("Model", random.choice([m for m in page.models[:3] if m != chosen])))
    return actions


@pytest.mark.parametrize("path", ["", *TASK_PAGES])
def test_a_random_walk(server, visit, path):
    random = Random(path)
    visitor = visit(server, path)
    opening = view(visitor)
    other = visit(server, path)
    for number in range(1, ACTIONS + 1):
        random.choice(possible_actions(visitor, random))()
        if number % 3 == 0:
            assert view(other.open(visitor.address)) == view(visitor), visitor.address
    assert view(visitor) != opening
    visitor.press("Reset")
    assert (visitor.address, view(visitor)) == (path, opening)


def test_the_link_keeps_the_dice_the_unit_the_steering_and_the_other_model(server, visit):
    visitor = visit(server, "generate?generate.model=english&generate.hidden=64&generate.seed=5")
    visitor.section("Alternatives")
    visitor.slide("Top-k", "ArrowRight", "ArrowRight")
    visitor.slide("Top-p", "ArrowLeft")
    visitor.pick(1)
    visitor.click(visitor.figure.get_by_role("button", name="Open a unit"))
    visitor.click(visitor.main.locator("[data-click=token]").nth(3))  # a space
    expect(visitor.sentence).to_contain_text("Step 4 of")
    visitor.section("Compare")
    visitor.choose("Compare with", "english-classic")
    for name in ("top_k=2", "top_p=0.99", "steer=", "unit=", "step=4", "other=english-classic"):
        assert f"generate.{name}" in visitor.address
    other = visit(server, visitor.address)
    assert view(other) == view(visitor)
    sentences = other.answer.locator(".sentences").all_inner_texts()
    other.step()
    assert other.answer.locator(".sentences").all_inner_texts() == sentences


def test_the_models_page_is_linked_too(server, visit):
    visitor = visit(server, "models?model=kajii")
    visitor.choose("Models to compare", "english-classic")
    assert visitor.address == "models?model=kajii&compare=english-classic"
    expect(visit(server, visitor.address).main.get_by_test_id("stVegaLiteChart").last).to_contain_text(
        "english-classic"
    )


def test_back_returns_to_the_view_and_nothing_else_adds_to_the_history(server, visit):
    visitor = visit(server, "translate?translate.model=dates")
    entries = visitor.page.evaluate("history.length")
    visitor.type("")
    visitor.type("1 May 1999")
    visitor.slide("Hidden size", "ArrowLeft")
    for _ in range(3):
        visitor.step()
    address, left = visitor.address, view(visitor)
    assert "text=1+May+1999" in address
    assert visitor.page.evaluate("history.length") == entries
    visitor.go("Words")
    assert visitor.address == "words"
    with visitor.answered():
        visitor.page.go_back()
    assert (visitor.address, view(visitor)) == (address, left)
