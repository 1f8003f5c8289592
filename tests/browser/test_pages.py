"""What each page shows, and what its input and figure do."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import playground
from playground.wording import symbol
from tests.browser.driving import CHART

INPUTS = {"next-char": "the valu", "translate": "We drink cocoa.", "words": "gril", "generate": "猫"}
SMALLEST_TYPE = """() => {
    const sizes = [];
    const walk = root => root.querySelectorAll("*").forEach(element => {
        if (element.shadowRoot) walk(element.shadowRoot);
        const hasText = [...element.childNodes].some(node => node.nodeType === 3 && node.data.trim());
        const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
        if (hasText && element.getBoundingClientRect().width > 1 && element.checkVisibility())
            sizes.push(parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b));
    });
    walk(document.body);
    return Math.min(...sizes);
}"""


@pytest.mark.parametrize("path", INPUTS)
def test_input_and_answer_are_in_view_and_follow_typing_and_the_sliders(server, visit, path):
    visitor = visit(server, path)
    for part in (visitor.box, visitor.figure, *visitor.answer.locator(f"{CHART}, .answer, .sentences").all()):
        expect(part).to_be_in_viewport(ratio=1)
    answers = [visitor.answer.text_content() + visitor.sentence.inner_text()]
    visitor.type(INPUTS[path])
    for slider in ("Hidden size", "Epochs"):
        answers.append(visitor.answer.text_content() + visitor.sentence.inner_text())
        visitor.slide(slider, "ArrowLeft")
    assert len({*answers, visitor.answer.text_content() + visitor.sentence.inner_text()}) >= 3
    expect(visitor.main).not_to_contain_text("No weights")

    with visitor.page.expect_download() as download:
        visitor.button("Save as HTML").click()
    saved = visitor.page.context.new_page()
    saved.set_content(download.value.path().read_text("utf-8"))
    expect(saved.locator(".sentence")).to_have_text(visitor.sentence.inner_text())


def test_start_plays_over_editable_text_and_a_card_opens_on_what_it_shows(server, visit):
    visitor = visit(server, "", reduced_motion="no-preference")
    expect(visitor.sentence).to_contain_text("Step 3 of")
    visitor.type("zebra")
    expect(visitor.sentence).to_contain_text(re.compile("Step 2 of.*reads “z”"))
    shown = visitor.page.locator(".st-key-card-generate b").inner_text()
    visitor.press("Generate →")
    expect(visitor.box).to_have_value("猫")
    expect(visitor.answer.locator(".sentences").first).to_contain_text(shown)


def test_bars_add_to_the_text_and_no_quick_click_is_lost(server, visit):
    visitor = visit(server, "next-char")
    visitor.click(visitor.bar("q"))
    expect(visitor.box).to_have_value("once upon a tq")
    visitor.press("Reset")
    visitor.press("the united stat")
    expect(visitor.box).to_have_value("the united stat")
    visitor.button(re.compile("Add the winner")).dblclick()
    expect(visitor.box).to_have_value("the united states")
    visitor.settle()
    lanes = {letter: visitor.bar(letter).bounding_box() for letter in "␣zap"}
    for letter in "␣zzap":
        visitor.page.mouse.click(lanes[letter]["x"] + 5, lanes[letter]["y"] + 5)
    expect(visitor.box).to_have_value("the united states zzap")
    visitor.press("Write on")
    expect(visitor.box).to_have_value(re.compile("^the united states zzap[a-z ]{40}$"))

    visitor.bar("e").hover()
    expect(visitor.page.locator("#vg-tooltip-element")).to_contain_text(re.compile(r"tokene\s*probability\d+\.\d\d%"))
    with visitor.page.expect_download() as download:
        visitor.button("Save as SVG").click()
    assert "z" in ElementTree.parse(download.value.path()).getroot().itertext()
    expect(visitor.box).to_have_value(re.compile("^the united states zzap[a-z ]{40}$"))

    visitor.type("</script><img src=x onerror=alert(1)>")
    expect(visitor.answer).to_contain_text("skipped: < / > = ( 1 )")
    expect(visitor.main.locator("img")).to_have_count(0)


def test_the_quote_unit_is_an_example_to_hold_and_a_line_end_is_a_line_end(server, visit):
    visitor = visit(server, "next-char?next-char.section=Inside")
    visitor.press("Example: the quote unit of war-and-peace")
    expect(visitor.figure).to_contain_text("Inside unit 96 of layer 2")
    visitor.select("−3")
    expect(visitor.page.locator(".st-key-section").locator(CHART).first).to_contain_text(re.compile("1.6%.*11%"))
    visitor.select("Free")
    visitor.press("Add the winner: ↵")
    expect(visitor.box).to_have_value(re.compile("again.\n$"))
    visitor.open("next-char?next-char.model=war-and-peace&next-char.text=" + "Well.%0A" * 9)
    assert visitor.box.evaluate("box => box.scrollTop > 0 && box.scrollTop + box.clientHeight >= box.scrollHeight - 2")


def test_keys_step_after_enter_and_after_an_example_and_a_new_sentence_starts_afresh(server, visit):
    visitor = visit(server, "translate?translate.model=eng-jpn-classic&translate.step=3")
    expect(visitor.sentence).to_contain_text("Step 3 of")
    for give_input in (lambda: visitor.enter("Go home."), lambda: visitor.press(re.compile("Where"))):
        give_input()
        expect(visitor.sentence).to_contain_text("Step 1 of")
        with visitor.answered():
            visitor.page.keyboard.press("ArrowRight")
        expect(visitor.sentence).to_contain_text("Step 2 of")


def test_steering_a_translation_and_what_is_typed_for_the_teacher_stays(server, visit):
    visitor = visit(server, "translate?translate.model=eng-jpn-classic")
    model = playground.load("eng-jpn-classic")
    original = model.translate(visitor.box.input_value())
    visitor.pick(1)
    expect(visitor.output).to_have_text(model.steer(original, [original.trace.candidates(0)[1].id]).text)
    visitor.press("Undo")
    expect(visitor.output).to_have_text(original.text)

    right = visitor.section("Alternatives").get_by_label("A right output")
    with visitor.answered():
        right.fill("猫が好き。")
        right.press("Enter")
    visitor.section("About")
    expect(visitor.section("Alternatives").get_by_label("A right output")).to_have_value("猫が好き。")


def test_steering_a_generated_sentence(server, visit):
    visitor = visit(server, "generate")
    model = playground.load("kajii")
    third = model.generate("私")[0].trace.candidates(1)[2]
    visitor.pick(2)
    expect(visitor.sentence).to_contain_text(f"is given “{symbol(third.token)}”")
    steered = model.generate("私", 3, 80, forced=[third.id])[0]
    expect(visitor.answer.locator(".sentences").first).to_contain_text(steered.text)


def test_history_records_what_is_finished_and_erases_nothing(server, visit):
    visitor = visit(server, "words?words.section=Compare")
    for text in ("sun", "sunday", "girl", "gir", "=1+1"):
        visitor.type(f"{text}x")
        visitor.enter(text)
    inputs = visitor.main.locator("table").last.locator("td:nth-child(2)")
    expect(inputs).to_have_text(["=1+1", "gir", "girl", "sunday", "sun", "word"])
    with visitor.page.expect_download() as download:
        visitor.button("Download the history").click()
    assert '"\'=1+1"' in download.value.path().read_text("utf-8-sig")
    visitor.choose("Reopen", "4. sunday")
    expect(visitor.box).to_have_value("sunday")


@pytest.mark.parametrize(
    ("path", "syllables"),
    [
        ("generate", [["n", "ね", "ねk", "ねこ", "猫"], ["h", "は"]]),
        ("words", [["ㅅ", "사", "살", "사"], ["라", "랑"]]),
    ],
)
def test_an_input_method_loses_and_doubles_nothing(server, visit, path, syllables):
    visitor = visit(server, path)
    visitor.type("")
    keyboard = visitor.page.context.new_cdp_session(visitor.page)
    for drafts in syllables:
        for draft in drafts:
            caret = {"selectionStart": len(draft), "selectionEnd": len(draft)}
            with visitor.answered():  # so the page is drawn again in the middle of the syllable
                keyboard.send("Input.imeSetComposition", {"text": draft} | caret)
        keyboard.send("Input.insertText", {"text": drafts[-1]})
    typed = "".join(drafts[-1] for drafts in syllables)
    expect(visitor.answer).to_contain_text(typed if path == "generate" else " ".join(typed))
    expect(visitor.box).to_have_value(typed)


def test_on_a_phone_nothing_covers_the_answer_hides_in_a_box_or_is_tiny(server, visit):
    visitor = visit(server, "", width=390, height=844, color_scheme="dark")
    for title in ("Start", "Next character", "Translate", "Words", "Generate", "Models"):
        visitor.go(title)
        assert visitor.page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= e.clientWidth"), title
        assert visitor.page.evaluate(SMALLEST_TYPE) >= 12, title
        if title not in ("Start", "Models"):
            for part in (visitor.rail.get_by_text("Epochs", exact=True), visitor.box, visitor.figure):
                expect(part).to_be_in_viewport()
            visitor.box.click(trial=True)  # fails if anything covers it
        for sentence in visitor.main.locator(".sentences, .answer").all():
            expect(sentence).to_have_css("overflow-y", "visible")
