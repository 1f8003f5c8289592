import re

from playwright.sync_api import expect

from playground.analysis import cases
from playground.checkpoints.races import read_race, shipped_races
from playground.corpora.puzzles import PUZZLES
from playground.model import Model
from tests.browser.driving import serving


def test_it_opens_on_shipped_results_and_answers_a_typed_case(server, visit):
    visitor = visit(server, "lab")
    lanes = visitor.page.locator(".lane")
    expect(visitor.main.locator("svg.marks")).to_have_count(3)
    for chart in visitor.main.locator("svg.marks").all():
        expect(chart).to_be_in_viewport(ratio=1)
    visitor.select("Reverse")
    visitor.type("harbour>")
    models = [Model.of(checkpoint) for checkpoint in read_race(shipped_races()["reverse"])]
    said = [cases.answer(model.runner, PUZZLES["reverse"].typed("harbour>")) for model in models]
    expect(lanes.locator(".said")).to_have_text([f"{each} {'✓' if each == 'ruobrah' else '✗'}" for each in said])
    expect(lanes.locator("b")).to_have_text([f"{model.scores.accuracy:.0%}" for model in models])
    expect(visitor.main).to_contain_text("Solved by the Transformer. Not by the Simple RNN, GRU, LSTM and minGRU.")
    again = visit(server, visitor.address)
    expect(again.box).to_have_value("harbour>")
    visitor.type("<b>")
    expect(visitor.main.locator(".problem")).to_contain_text("not a case of Reverse")


def test_each_section_draws(server, visit):
    visitor = visit(server, "lab?puzzle=count&text=((()))&unit=0,c,3")
    expect(visitor.section("Inside").locator(".figure")).to_contain_text("forget")
    expect(visitor.section("Cost").locator("svg.marks")).to_have_count(2)
    expect(visitor.section("About").locator("tr")).to_have_count(6)
    section = visitor.section("State space")
    visitor.press(re.compile("two units"))
    expect(section).to_contain_text("The axes are its two units")
    expect(section.locator("svg.marks")).to_have_count(5)
    expect(visitor.main.locator(".notice")).to_have_count(0)


def test_a_race_outlives_a_reload_and_ends_in_its_own_results(visit, home):
    with serving(home) as server:
        visitor = visit(server, "lab?puzzle=flip&length=2&hidden=4&epochs=1&seeds=2")
        expect(visitor.main.locator(".notice")).to_contain_text("No race has had those settings")
        visitor.button("Race them").click()
        visitor.button("Stop").wait_for()
        visitor.page.reload()
        expect(visitor.main).to_contain_text(re.compile(r"\d of 10 runs finished"))
        expect(visitor.box).to_be_visible(timeout=150_000)
        expect(visitor.main.locator(".notice")).to_have_count(0)
        expect(visitor.page.locator(".lane small")).to_have_text([re.compile(r"\d of 2 solve it")] * 5)
    assert not list(home.glob("models/*"))
