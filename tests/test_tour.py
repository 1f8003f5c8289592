"""Each stop shows what its words say."""

from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

import playground
from playground.analysis.race import VANISHED
from playground.checkpoints import word_list
from playground.cli import main
from playground.ui import answers, readings
from playground.ui.lab import races
from playground.ui.stage import pictures
from playground.ui.stage.stops import STOPS

STOP = {stop.title: stop for stop in STOPS}


def trace_of(title):
    view = STOP[title].view
    return answers.prediction(pictures.model_of(view), view.text).trace


def test_first_letters_surprise_the_most():
    trace, text = trace_of("Guess"), STOP["Guess"].view.text
    surprise = -np.log(trace.chosen_probabilities)
    is_first = np.array([before == " " for before in " " + text[:-1]])
    assert surprise[is_first].mean() > 2 * surprise[~is_first].mean()


def test_the_quote_unit_is_blue_inside_quotations_and_orange_outside():
    view = STOP["Remember"].view
    values = view.unit.values(trace_of("Remember"))[1:]
    is_inside = np.cumsum([letter == '"' for letter in view.text]) % 2 == 1
    assert (values[is_inside] < 0).mean() > 0.9 and (values[~is_inside] > 0).mean() > 0.85


def test_only_the_simple_rnn_forgets_and_its_gradient_fades():
    race = races.nearest(races.asked_for(STOP["Forget"].view))
    assert f"{race.job.recipe.length} steps" in STOP["Forget"].caption
    for lane in race.lanes:
        is_simple = lane.recipe.cell == "rnn"
        assert lane.solves != is_simple
        assert (max(lane.reach(race.job.recipe.epochs)) < VANISHED) == is_simple


def test_the_forget_gate_shuts_at_quotation_marks():
    view, trace = STOP["Gates"].view, trace_of("Gates")
    forget = trace.gates[view.unit.layer]["forget"][:, view.unit.number]
    is_mark = np.array([trace.vocabulary[token] == '"' for token in trace.fed])
    assert is_mark[view.step - 1] and forget[is_mark].max() < 0.3
    assert forget[view.step : -1].min() > 0.75


def test_the_classic_translator_loses_the_cat():
    _, english = pictures.answer_in_words(STOP["Translate"].view)
    assert "second model" in english and "cat" not in english


def test_the_second_candidate_makes_the_boat_a_ship():
    view = replace(STOP["Steer"].view)
    assert view.text in pictures.answer_in_words(view)[1]
    free = answers.translation(pictures.model_of(view), view.text)
    view.steer_to(free.tokens, view.step, free.trace.candidates(view.step - 1, 2)[1].id)
    assert "a red ship" in pictures.answer_in_words(view)[1]


def test_dates_looks_at_the_year_the_month_and_the_day():
    view = STOP["Attend"].view
    shown = answers.translation(pictures.model_of(view), view.text)
    words = [view.text[:place].count(" ") for place in shown.trace.attention.argmax(axis=1)]
    assert shown.text == "2026-03-14" and [words[step] for step in (3, 6, 9)] == [2, 1, 0]


def test_what_came_next_is_a_transformer():
    assert pictures.model_of(STOP["What came next"].view).recipe.cell == "transformer"


def test_the_ladder_follows_the_epoch():
    view = STOP["Learn"].view
    assert "the " in pictures.ladder(view).drawing
    assert "the " not in pictures.ladder(replace(view, epochs=0)).drawing


def test_every_word_of_the_list_has_its_meaning():
    model = playground.load("eng-kor-words")
    pairs = word_list.read()
    outputs = model.translate_all(word for word, _ in pairs)
    assert len(pairs) == 2502 and [each.text for each in outputs] == [answer for _, answer in pairs]
    for word, answer in pairs:
        assert word in readings.meaning(model, answer).split(", ") or answer in readings.NAMES
    assert readings.in_english(model, "없는말말말") == ""


@pytest.mark.parametrize(("name", "text"), [("dates", "1 May 2020"), ("jpn-eng", "猫が好きです。")])
def test_only_japanese_is_read_back(name, text):
    model = playground.load(name)
    assert readings.in_english(model, model.translate(text).text) == ""


def test_the_handout_replaces_only_a_handout(tmp_path):
    def write(path):
        return CliRunner().invoke(main, ["handout", str(path)])

    notes = tmp_path / "notes.html"
    notes.write_text("mine")
    assert write(notes).exit_code == 2 and notes.read_text() == "mine"
    assert "Cannot write" in write(tmp_path / "absent" / "talk.html").output
    assert [write(tmp_path / "talk.html").exit_code for _ in range(2)] == [0, 0]
