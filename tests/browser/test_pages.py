import re

import psutil
import pytest
from playwright.sync_api import expect

import playground
from playground.ui import tour
from tests.browser.driving import CHART

INPUTS = {"next-char": "the valu", "translate": "We drink cocoa.", "words": "gril", "generate": "猫"}


@pytest.mark.parametrize("task", INPUTS)
def test_open_type_slide_and_train(server, visit, task):
    visitor = visit(server, task)
    expect(visitor.answer.locator(CHART).first).to_be_in_viewport(ratio=1)
    answers = [visitor.drawn()]
    visitor.type(INPUTS[task])
    answers.append(visitor.drawn())
    visitor.slide("Hidden size", "Home", "ArrowRight", "ArrowRight")
    visitor.slide("Epochs", "Home", "ArrowRight", "ArrowRight")
    visitor.train()
    answers.append(visitor.drawn())
    visitor.slide("Epochs", "Home")
    expect(visitor.heading).to_contain_text(re.compile("Answered by my-.*epoch 0"))
    assert len({*answers, visitor.drawn()}) == 4
    if hasattr(psutil.Process, "memory_maps"):
        assert not [m.path for m in psutil.Process(server.pid).memory_maps() if "tensorflow" in m.path]


@pytest.mark.parametrize("task", INPUTS)
def test_each_stop_below_the_top_rung_answers_at_once(server, visit, task):
    visitor = visit(server, task)
    top, answers = visitor.heading.inner_text(), {visitor.drawn()}
    for slider, key in (("Hidden size", "ArrowLeft"), ("Hidden size", "ArrowRight"), ("Epochs", "ArrowLeft")):
        visitor.slide(slider, key)
        assert "Answered by" in visitor.heading.inner_text()
        assert (visitor.heading.inner_text() == top) == (key == "ArrowRight")
        answers.add(visitor.drawn())
    assert len(answers) >= 3


def test_training_grows_curves_outlives_a_page_change_and_stops(server, visit):
    visitor = visit(server, "next-char?next-char.model=english-classic&next-char.epochs=1000")
    expect(visitor.heading).to_contain_text(re.compile("No weights.*Showing english-classic"))
    expect(visitor.answer).to_have_css("opacity", "0.45")
    visitor.sidebar.get_by_role("button", name="Train", exact=True).click()
    expect(visitor.sidebar).to_contain_text(re.compile(r"Epoch \d+ of 1000: .* left"))
    expect(visitor.sidebar.locator(CHART)).to_contain_text("held out")
    visitor.box.fill("still usabl")
    expect(visitor.page).to_have_url(re.compile("usabl"))
    visitor.go("Words")
    visitor.page.get_by_test_id("stTopNavLink").filter(has_text="Next character").click()
    visitor.sidebar.get_by_role("button", name="Stop").click()
    expect(visitor.heading).to_contain_text(re.compile(r"Answered by my-.*\(stopped\)"))
    expect(visitor.box).to_have_value("still usabl")


def test_the_start_page_leads_to_each_page(server, visit):
    visitor = visit(server, "")
    expect(visitor.page.get_by_test_id("stMain").get_by_test_id("stPageLink")).to_have_count(4)
    visitor.page.get_by_role("link", name="Words →").click()
    expect(visitor.answer).to_contain_text("단어")


def test_bars_follow_typing_and_add_to_the_text(server, visit):
    visitor = visit(server, "next-char")
    expect(visitor.answer.locator("svg.marks g.mark-rect").first.locator("path")).to_have_count(27)
    visitor.press("Add the winner: e")
    visitor.click_bar(25)
    visitor.click_bar(25)
    expect(visitor.box).to_have_value("Conveniencezz")
    visitor.press("Write on")
    expect(visitor.box).to_have_value(re.compile("^Conveniencezz[a-z ]{40}$"))
    visitor.type("<b>é</b>")
    expect(visitor.answer).to_contain_text("skipped: < > é /")
    visitor.type("")
    expect(visitor.answer).to_contain_text("There is no text yet")


def test_the_stepper_by_button_key_slider_and_play(server, visit):
    visitor = visit(server, "translate?translate.model=eng-jpn-classic")
    visitor.press("Back")
    expect(visitor.answer).to_contain_text("The state that the encoder hands over")
    expect(visitor.answer.locator("svg.marks image")).to_have_count(3)  # h, c and the key
    visitor.page.keyboard.press("ArrowRight")
    expect(visitor.answer).to_contain_text(re.compile("Step 1 of.*‹start›"))
    visitor.slide("Step", "ArrowRight")
    expect(visitor.answer).to_contain_text("Step 2 of")
    visitor.press("Play")
    expect(visitor.answer).to_contain_text("Step 4 of")
    visitor.press("Pause")
    expect(visitor.page.get_by_role("button", name="Play")).to_be_visible()


def test_steering_shows_both_outputs_and_undoes(server, visit):
    visitor = visit(server, "translate?translate.model=eng-jpn-classic")
    model = playground.load("eng-jpn-classic")
    original = model.translate(visitor.box.input_value())
    steered = model.steer(original, [original.trace.candidates(0)[1].id])
    for _ in range(2):
        visitor.click_bar(1)
        expect(visitor.answer.locator(".answer span")).to_have_text([steered.text, original.text])
        visitor.press("Undo")
        expect(visitor.answer.locator(".answer span")).to_have_text([original.text])


def test_history_reopens_and_downloads(server, visit):
    visitor = visit(server, "words")
    for text in ("=1+1", "lo", "love"):
        visitor.type(text)
    expect(visitor.tab("History").locator("td:nth-child(2)")).to_have_text(["love", "=1+1", "word"])
    with visitor.page.expect_download() as download:
        visitor.press("Download the history")
    assert '"\'=1+1"' in download.value.path().read_text("utf-8-sig")
    visitor.choose("Reopen", "3. word")
    expect(visitor.box).to_have_value("word")


def test_clicking_a_token_shows_the_bars_there_and_sampling_reshapes_them(server, visit):
    visitor = visit(server, "next-char?next-char.text=quick")
    visitor.click_label(visitor.tabs, "k")
    expect(visitor.tabs).to_contain_text("At token 5 it gave k")
    panel = visitor.tab("Sampling")
    visitor.slide("Top-k", "ArrowRight")
    expect(panel.locator(CHART).last).to_contain_text("100.0%")
    expect(visitor.tab("N-gram").locator(CHART)).to_have_count(2)
    expect(visitor.tab("Units")).to_contain_text("The best match")


@pytest.mark.parametrize("task", INPUTS)
def test_every_tab_draws(server, visit, task):
    visitor = visit(server, task, color_scheme="dark")
    for name in visitor.page.get_by_role("tab").all_inner_texts():
        expect(visitor.tab(name).locator(".problem")).to_have_count(0)


def _view(visitor):
    parts = visitor.answer.locator(".sentences, .label, .flow").all_inner_texts()
    return " ".join([visitor.heading.inner_text(), *parts])


def test_the_address_reproduces_the_view_and_reset_forgets_it(server, visit):
    visitor = visit(server, "generate")
    opening = _view(visitor)
    visitor.choose("Model", "english")
    visitor.type("my dear")
    visitor.slide("Hidden size", "ArrowLeft")
    visitor.slide("Epochs", "Home", "ArrowRight")
    visitor.page.get_by_role("spinbutton", name="Seed").fill("5")
    visitor.page.keyboard.press("Enter")
    visitor.settle().press("Next")
    view = _view(visitor)
    assert "Step 9 of" in view
    visitor.go("Translate")
    visitor.go("Generate")
    assert _view(visitor) == view == _view(visit(server, visitor.page.url.partition(server.url + "/")[2]))
    visitor.press("Reset")
    expect(visitor.page).to_have_url(f"{server.url}/generate")
    assert _view(visitor.settle()) == opening


def test_a_mangled_link_falls_back_to_the_defaults(server, visit):
    names = ("model", "hidden", "epochs", "step", "seed", "temperature", "tab", "sentence")
    visitor = visit(server, "generate?" + "&".join(f"generate.{name}=..%2Fnan" for name in names))
    assert _view(visitor) == _view(visit(server, "generate"))


@pytest.mark.parametrize(
    ("task", "syllables"),
    [
        ("generate", [["n", "ね", "ねk", "ねこ", "猫"], ["h", "は"]]),
        ("words", [["ㅅ", "사", "살", "사"], ["라", "랑"]]),
    ],
)
def test_an_input_method_loses_and_doubles_nothing(server, visit, task, syllables):
    visitor = visit(server, task)
    visitor.type("")
    keyboard = visitor.page.context.new_cdp_session(visitor.page)
    for drafts in syllables:
        for draft in drafts:
            keyboard.send(
                "Input.imeSetComposition", {"text": draft, "selectionStart": len(draft), "selectionEnd": len(draft)}
            )
            visitor.page.wait_for_timeout(150)
        keyboard.send("Input.insertText", {"text": drafts[-1]})
    typed = "".join(drafts[-1] for drafts in syllables)
    expect(visitor.settle().box).to_have_value(typed)
    expect(visitor.answer).to_contain_text(typed if task == "generate" else " ".join(typed))


@pytest.mark.parametrize("path", ["", *INPUTS, "models"])
def test_a_phone_needs_no_sideways_scrolling(server, visit, path):
    main = visit(server, path, width=375, height=700).page.get_by_test_id("stMain")
    assert main.evaluate("e => e.scrollWidth <= e.clientWidth")


def test_the_tour_sets_up_every_stop_in_presenter_mode(server, visit):
    visitor = visit(server, "")
    visitor.sidebar.get_by_text("Presenter mode").click()
    expect(visitor.page.locator("html")).to_have_css("font-size", "19px")
    for number, stop in enumerate(tour.STOPS):
        visitor.press("Next stop" if number else "Take the tour")
        expect(visitor.page.locator(".st-key-tour")).to_contain_text(stop.title)
        expect(visitor.heading).to_contain_text(f"Answered by {stop.model} ·")
        expect(visitor.box).to_have_value(stop.text)
        if "tab" in stop.state:
            expect(
                visitor.page.get_by_role("tabpanel", name=stop.state["tab"]).locator(CHART).first
            ).to_be_in_viewport()
        else:
            expect(visitor.tabs).to_have_count(0)
    visitor.press("End tour")
    expect(visitor.page.locator(".st-key-tour")).to_have_count(0)
