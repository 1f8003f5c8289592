"""What stands on the stage: a row of controls, and one picture. Each scene returns the name of what it shows."""

from collections.abc import Callable
from html import escape
from typing import Any

import streamlit as st

from playground import wording
from playground.analysis import race as verdicts
from playground.figures import charts, race_tables, tables
from playground.figures.events import Event, Picked, Stepped, unit_name
from playground.figures.figure import Figure
from playground.results import Result
from playground.ui import answers, figure, predicting, state, widgets
from playground.ui.lab import races, results
from playground.ui.play import projector
from playground.ui.sections import compare
from playground.ui.stage import pictures
from playground.ui.text_box import text_box
from playground.ui.theme import say
from playground.ui.views import LabView, LanguageView, PlayView, TranslatorView, View

Scene = Callable[[Any], str]  # draws a view

WIDTH, HEIGHT = 912, 390  # of a chart that fills the stage, which is 960 by 540 before it is scaled to the screen
WRITTEN = 10  # items of a list


def guessing(view: PlayView) -> str:
    projector.guessing()
    return ""


def learning(view: PlayView) -> str:
    projector.learning()
    return ""


def playing(view: PlayView) -> str:
    return learning(view) if view.activity == "Train on the room" else guessing(view)


def odds(view: LanguageView) -> str:
    model = pictures.model_of(view)
    with _controls():
        text = _text_box(view, on_press=lambda name: predicting.press(view, model, view.text or "", name))
        predicting.buttons(model, text)
    _unknown(answers.prediction(model, text).unknown, model.tokeniser.kind)
    predicting.bars(model, text, HEIGHT - 10, width=WIDTH)
    return model.label


def reading(view: LanguageView) -> str:
    model = pictures.model_of(view)
    with _controls():
        text = _text_box(view)
    prediction = answers.prediction(model, text)
    _unknown(prediction.unknown, model.tokeniser.kind)
    _stepping(
        view, pictures.reading(view), prediction, lambda step, token: predicting.put(view, prediction, step, token)
    )
    return model.label


def ladder(view: LanguageView) -> str:
    model = pictures.model_of(view)
    with _controls():
        _text_box(view)
        say("Epochs of training", "label")
        binding = state.bound(view, "epochs", model.epoch)
        st.segmented_control("Epochs", model.member.snapshots, required=True, label_visibility="collapsed", **binding)
    figure.show(pictures.ladder(view), "listing")
    return f"{model.name} · every hidden size, epoch {model.epoch}"


def one_unit(view: LanguageView) -> str:
    assert view.unit
    with _controls():
        _text_box(view)
    figure.show(pictures.one_unit(view), "passage")
    return f"{pictures.model_of(view).name} · {unit_name(view.unit)}"


def writing(view: LanguageView) -> str:
    model = pictures.model_of(view)
    with _controls():
        start = _text_box(view)
        say("Temperature", "label")
        temperatures = sorted({0.0, 0.5, LanguageView.temperature, 1.5, view.temperature})
        binding = state.bound(view, "temperature", among=temperatures)
        st.segmented_control("Temperature", temperatures, required=True, label_visibility="collapsed", **binding)
        st.button("Roll again", on_click=setattr, args=(view, "seed", (view.seed + 1) % 2**31))
    written = answers.generations(model, start, view.sampling)
    _unknown(written[0].unknown, model.tokeniser.kind)
    look = "written items" if model.recipe.is_list else "written"
    st.html(f'<ul class="{look}">{"".join(f"<li>{compare.sentence(each)}</li>" for each in written[:WRITTEN])}</ul>')
    return model.label


def race(view: LabView) -> str:
    shown = races.nearest(races.asked_for(view))
    recipe = shown.job.recipe
    results.cards(shown, None)
    learning, gradient = st.columns(2, gap="small")
    size: dict[str, Any] = {"height": 300, "width": WIDTH // 2 - 8}
    with learning:
        say("Who learns it?", "label")
        table = race_tables.learning(shown.lanes)
        widgets.plot(charts.networks, table, x_title="epoch", y_title="accuracy", x_end=recipe.epochs, **size)
    with gradient:
        say("How far back does the gradient reach?", "label")
        table = race_tables.gradients(shown.lanes, recipe.epochs)
        widgets.plot(charts.networks, table, x_title="steps back", y_title="gradient", y_scale="log", **size)
    say(verdicts.who_learns(shown.lanes), "lead")
    return f"Lab · {shown.puzzle.title}, length {recipe.length}, hidden size {recipe.hidden_size}"


def translating(view: TranslatorView) -> str:
    model = pictures.model_of(view)
    shown = answers.translation(model, _question_and_answer(view), view.steer)
    _stepping(view, pictures.translating(view), shown, lambda step, token: view.steer_to(shown.tokens, step, token))
    return model.label


def attending(view: TranslatorView) -> str:
    model = pictures.model_of(view)
    shown = answers.translation(model, _question_and_answer(view))
    with st.container(key="attention"):
        widgets.plot(charts.attention, tables.attention(shown.trace), HEIGHT - 20, width=WIDTH)
    return model.label


def _controls() -> Any:
    return st.container(key="question", horizontal=True, vertical_alignment="center", gap="xsmall")


def _text_box(view: View, on_press: Callable[[str], None] = lambda name: None) -> str:
    return text_box(view, "Type some text", {"": ""}, on_press=on_press)


def _unknown(tokens: list[str], kind: Any) -> None:
    if tokens:
        say(wording.unknown(tokens, kind), "notice")


def _question_and_answer(view: TranslatorView) -> str:
    with _controls():
        text = _text_box(view)
        output, english = pictures.answer_in_words(view)
        st.html(f'<div class="answer"><b>{escape(output)}</b><span class="reading">{escape(english)}</span></div>')
        if view.steer:
            st.button("Undo", on_click=view.rewind)
    return text


def _stepping(view: View, drawn: Figure, result: Result, on_pick: Callable[[int, int], None]) -> None:
    def on_event(event: Event) -> None:
        match event:
            case Stepped(step):
                view.step = step
            case Picked(step, token_id) if token_id not in result.trace.unwritable:
                on_pick(step, token_id)

    figure.show(drawn, f"figure-{id(view)}", view.step, on_event)
