"""The figure as a saved file and in a notebook, in Chromium."""

import re
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

import playground
from playground.analysis.units import Unit
from playground.decoding.trace import record
from playground.errors import Refusal
from playground.figures import shapes, wirings
from playground.figures.figure import compose
from playground.figures.network import MOST_STEPS, network_figure
from playground.results import Translation
from tests import tiny

ATTACK = "</script><img src=x onerror=\"document.title='run'\">'"
ROUNDING = 0.0051


def number(words):
    return float(re.findall(r"[-+]?[\d.]+", words.replace("−", "-"))[-1])


def attribute(page, selector, name):
    return page.locator(selector).evaluate_all("(all, name) => all.map(each => each.getAttribute(name))", name)


def tips(page, selector):
    """What hovering shows, for each element."""
    hover = """all => all.map(each => {
        each.dispatchEvent(new PointerEvent('pointermove', {bubbles: true}));
        return document.querySelector('.tip').textContent;
    })"""
    return page.locator(selector).evaluate_all(hover)


def go_to(page, step):
    page.get_by_role("slider", name="Step").fill(str(step))


def prediction(cell="lstm", tokens=(3, 4, 5, 6, 3), **shape):
    return record(tiny.runner(cell, **shape), list(tokens), look_ahead=True)


def translation(cell, attention):
    runner = tiny.runner(cell, translator=True, layers=1 + attention, bidirectional=attention, attention=attention)
    return Translation("cabd", "bad", [], False, True, list("bad"), [5, 3, 4, 6, 2], 0, runner, "tiny")


@pytest.mark.parametrize("attention", [False, True])
@pytest.mark.parametrize("cell", tiny.CELLS)
def test_a_translation_shows_what_its_json_says(saved, cell, attention):
    answer = translation(cell, attention)
    page = saved(network_figure(answer.trace, "tiny", all_units=True))
    assert page.locator(".source .token").all_text_contents() == answer.to_json()["source_tokens"]
    for step, facts in enumerate(answer.to_json()["steps"], 1):
        expect(page.locator(".sentence")).to_contain_text(f"Step {step} of 5")
        rows = [tip.split("\n") for tip in tips(page, ".candidate")]
        shown = {token[1:-1].replace("‹end›", ""): number(chance) / 100 for token, chance in rows}
        for wanted in (facts, *facts["alternatives"][:3]):
            if wanted["token"] in tuple("abcd") or not wanted["token"]:
                assert shown[wanted["token"]] == pytest.approx(wanted["probability"], abs=6e-5)
        assert list(shown.values()) == sorted(shown.values(), reverse=True)
        assert page.locator(".traveller .token").text_content() == (facts["token"] or "‹end›")
        units = tips(page, "[data-when=now] .unit, .sheet .unit")
        assert len(units) == 6 * (1 + attention + len(facts["state"]))
        for tip in units:
            index, layer, part = re.match(r"Unit (\d+), layer (\d)\n(\w)", tip).groups()
            state = facts["state"][part + layer.replace("1", "")]
            assert number(tip) == pytest.approx(state[int(index)], abs=ROUNDING)
        weights = [number(tip) / 100 for tip in tips(page, ".ribbon")]
        assert weights == pytest.approx(facts["attention"] or [], abs=6e-4)
        expect(page.locator(".column[data-when=future]")).to_have_count(5 - step)
        page.keyboard.press("ArrowRight")


@pytest.mark.parametrize("cell", tiny.CELLS)
def test_an_opened_cell_shows_the_json_and_its_equations_hold(saved, cell):
    answer = translation(cell, attention=True)
    page = saved(network_figure(answer.trace, "tiny", opened=Unit(1, "h", 4)))
    steps = answer.to_json()["steps"]
    painted = [number(tip) for tip in tips(page, ".painted [data-frame]")]
    assert painted == pytest.approx([facts["state"]["h2"][4] for facts in steps], abs=ROUNDING)
    for step, facts in enumerate(steps, 1):
        go_to(page, step)
        for name, values in (facts["state"] | facts["gates"]).items():
            if name.endswith("2"):
                shown = page.locator(f".wide [data-name={name[:-1]}] .number").text_content()
                assert number(shown) == pytest.approx(values[4], abs=ROUNDING)
        lines = page.locator(".equations p").all_text_contents()
        assert len(lines) == len(facts["state"]) // 2
        for line in lines:
            *_, worked, result = line.replace("−", "-").replace("·", "*").split(" = ")
            assert eval(worked, {"tanh": np.tanh}) == pytest.approx(float(result), abs=0.04)


def test_a_cell_with_no_wiring_is_drawn_from_its_gates_and_equations(saved, monkeypatch):
    monkeypatch.delitem(wirings.WIRINGS, "gru")
    unit = Unit(0, "h", 2)
    trace = prediction("gru")
    page = saved(network_figure(trace, "tiny", opened=unit))
    assert attribute(page, ".wide .gate", "data-name") == ["update", "reset", "candidate"]
    results = [number(line) for line in page.locator(".equations p").all_text_contents()]
    wanted = trace.gates[0] | trace.states[0]
    assert results == pytest.approx(
        [wanted[name][-1, 2] for name in ("update", "reset", "candidate", "h")], abs=ROUNDING
    )


def test_a_held_unit_is_marked_and_a_missing_one_refused(saved):
    trace, unit = prediction(), Unit(0, "c", 1)
    page = saved(network_figure(trace, "tiny", opened=unit, held={unit: -3}))
    expect(page.locator(".heading")).to_contain_text("held at −3.00")
    expect(page.locator(".equations p").first).to_contain_text("but held at")
    with pytest.raises(Refusal, match="no c of layer 1, unit 6"):
        network_figure(trace, "tiny", opened=Unit(0, "c", 6))


def test_a_prediction_opens_on_its_last_step_and_reads_only_its_window(saved):
    answer = playground.load("english-classic").predict("convenienc")
    page = saved(network_figure(answer.trace, "english-classic"))
    expect(page.locator(".sentence")).to_contain_text("Step 11 of 11: it reads only “nienc” and expects “e”")
    wanted = answer.to_json()["next"][:5]
    assert page.locator(".candidate .token").all_text_contents() == [each["token"].replace(" ", "␣") for each in wanted]
    shown = [number(tip) / 100 for tip in tips(page, ".candidate")]
    assert shown == pytest.approx([each["probability"] for each in wanted], abs=6e-5)
    expect(page.locator(".cell:visible")).to_have_count(5)
    go_to(page, 2)
    expect(page.locator(".cell:visible")).to_have_count(2)


def test_given_and_sampled_tokens_are_told_from_the_argmax(saved):
    runner = tiny.runner()
    opening = record(runner, [3, 3]).logits[1]
    unlikely = 3 + int(opening[3:].argmin())
    trace = record(runner, [3, unlikely, 4])
    page = saved(network_figure(trace, "tiny", given=1, compact=True))
    token, best = trace.vocabulary[unlikely], shapes.label(trace.step(1).argmax.token)
    expect(page.locator(".sentence")).to_contain_text(re.compile(f"Step 2 of 3.*picks “{token}”.* over “{best}”"))
    expect(page.locator(".candidate", has_text="picked").locator(".token")).to_have_text(token)
    expect(page.locator(".candidate", has_text="argmax").locator(".token")).to_have_text(best)
    expect(page.locator(".traveller")).to_be_visible()
    page.get_by_role("button", name="Back").click()
    expect(page.locator(".traveller")).to_be_hidden()


def test_a_transformer_shows_attention_and_a_cache_and_passes_no_state(saved):
    trace = prediction("transformer", layers=2, embedding_size=6, cache_length=4)
    page = saved(network_figure(trace, "tiny"))
    expect(page.locator(".wire.state")).to_have_count(0)
    for step, cached in ((2, 2), (6, 4)):
        go_to(page, step)
        expect(page.locator(".band text")).to_have_text(f"cache of {cached}")
        wanted = [weight for layer in trace.self_attention for weight in layer[step - 1] if weight]
        assert [number(tip) / 100 for tip in tips(page, ".strand")] == pytest.approx(wanted, abs=6e-4)


def test_a_long_text_keeps_its_step_in_view_and_says_what_it_leaves_out(saved):
    trace = prediction(tokens=np.random.default_rng(0).integers(3, 7, 4_999))
    page = saved(network_figure(trace, "tiny"))
    expect(page.locator(".notes")).to_contain_text(f"Only the last {MOST_STEPS:,} of 5,000 steps")
    for step in (5_000, 3_801, 4_321):
        go_to(page, step)
        expect(page.locator(".panel")).to_be_in_viewport(ratio=1)
        expect(page.locator(".column[data-when=now] .cell")).to_be_in_viewport(ratio=1)
        shown = [number(tip) for tip in tips(page, "[data-when=now] .unit")]
        assert shown == pytest.approx(trace.states[0]["h"][step - 1], abs=ROUNDING)
        assert page.locator(".column").count() < 60


@pytest.mark.parametrize("source", ["b", "bad", "bad" * 20])
def test_the_encoders_name_is_in_view_however_long_the_source(saved, source):
    trace = record(tiny.full_translator(), [5, 3, 2], source)
    page = saved(network_figure(trace, "tiny"))
    expect(page.locator(".caption.encoder")).to_be_in_viewport(ratio=1)


def test_play_runs_to_the_end_and_autoplay_goes_round_unless_motion_is_unwanted(saved):
    trace = translation("gru", attention=True).trace
    page = saved(network_figure(trace, "tiny", autoplay=True))
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    page.clock.install()
    page.get_by_role("button", name="Play").click()
    assert page.evaluate("document.getAnimations().length") == 0
    page.clock.run_for(10_000)
    expect(page.locator(".sentence")).to_contain_text("Step 5 of 5")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    page.emulate_media(reduced_motion="no-preference")
    page.reload()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    steps = []
    for _ in range(12):
        page.clock.run_for(1_100)
        steps.append(page.locator(".figure").get_attribute("data-step"))
    assert "51" in "".join(steps)


@pytest.mark.parametrize("opened", [None, Unit(0, "h", 0)])
def test_markup_in_a_token_stays_text_in_a_file_and_a_notebook(saved, opened):
    trace = translation("rnn", attention=True).trace
    trace = replace(trace, vocabulary=(ATTACK,) * 7, source_tokens=(ATTACK,) * 3)
    figure = network_figure(trace, ATTACK, opened=opened)
    page = saved(figure)
    expect(page.locator(".notes b")).to_have_text(ATTACK)
    assert page.title().startswith(ATTACK)
    assert any(ATTACK.replace(" ", "␣") in tip for tip in tips(page, "[data-tip]"))
    expect(page.locator("img")).to_have_count(0)
    page.goto("about:blank")
    page.set_content(figure._repr_html_())
    expect(page.frame_locator("iframe").locator(".notes b")).to_have_text(ATTACK)
    assert [frame.locator("img").count() for frame in page.frames] == [0, 0]


def test_figures_in_a_notebook_keep_to_themselves_and_fit_their_frames(new_page):
    page = new_page()
    page.set_content(2 * network_figure(prediction(), "tiny")._repr_html_())
    first, second = (page.locator("iframe").nth(place).content_frame for place in (0, 1))
    expect(second.locator(".sentence")).to_contain_text("Step 6")
    page.keyboard.press("ArrowLeft")  # the notebook's
    first.get_by_role("button", name="Back").click()
    page.keyboard.press("ArrowLeft")
    expect(first.locator(".sentence")).to_contain_text("Step 4")
    expect(second.locator(".sentence")).to_contain_text("Step 6")
    page.frames[1].wait_for_function("Math.abs(innerHeight - document.body.offsetHeight) <= 2")


def test_a_still_figure_of_shapes_hovers(saved):
    picture = shapes.canvas(200, 60, shapes.chip(60, 30, "a", data_tip="chip"))
    page = saved(compose("Still", picture, shapes.painted_text(["a", "\n", "b"], np.array([0.5, 0, -1]), "h")))
    page.locator(".paint").last.hover()
    expect(page.get_by_role("tooltip")).to_have_text("After “b”\nh = −1.00")
    expect(page.get_by_role("button")).to_have_count(0)


TEXTS = """() => [...document.querySelectorAll('.figure *')]
    .filter(each => each.checkVisibility({visibilityProperty: true}))
    .filter(each => [...each.childNodes].some(node => node.nodeType === Node.TEXT_NODE && node.data.trim()))
    .map(each => ({
        words: each.textContent,
        drawn: each.tagName === 'text',
        size: parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1),
        ...each.getBoundingClientRect().toJSON(),
    }))"""


@pytest.mark.parametrize(
    ("name", "text", "opened"),
    [
        ("eng-jpn", "My aunt bought a red boat.", None),
        ("eng-jpn", "My aunt bought a red boat.", Unit(1, "c", 0)),
        ("dates", "3 May 2021", Unit(0, "h", 0)),
        ("eng-kor-words-classic", "love", Unit(0, "h", 0)),
    ],
)
def test_on_a_phone_text_is_12_pixels_or_more_and_none_collides(saved, name, text, opened):
    figure = network_figure(playground.load(name).translate(text).trace, name, opened=opened)
    assert len(figure.document().encode()) < 500_000
    page = saved(figure, width=390, height=844, has_touch=True)
    go_to(page, 2)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    texts = page.evaluate(TEXTS)
    assert min(each["size"] for each in texts) >= 12
    drawn = [each for each in texts if each["drawn"] and (opened or each["left"] > 80)]  # the rest is scrolled away
    for place, one in enumerate(drawn):
        for other in drawn[:place]:
            across = min(one["right"], other["right"]) - max(one["left"], other["left"])
            down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
            assert across < 1 or down < 4, (one, other)  # a line's box is taller than its letters
    page.locator(".candidate").first.tap()
    expect(page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
