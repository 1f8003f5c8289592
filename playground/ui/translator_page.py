"""What the Translate and Words pages share: the input, the answer, the stepper, steering and the tabs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from html import escape

import streamlit as st

from playground import wording
from playground.model import Model
from playground.results import Translation
from playground.ui import charts, samples, sidebar, stepper, widgets
from playground.ui.tabs import card, comparing, data, history, inside, searches
from playground.ui.tasks import TaskPage
from playground.ui.theme import plain, say
from playground.ui.widgets import Views


@dataclass(frozen=True)
class Steering:
    """The tokens that the user has forced, which hold for one model and one input."""

    model: Model
    text: str
    tokens: tuple[int, ...]


def translator_page(
    page: TaskPage, label: str, own_views: Callable[[Model, str], Views] = lambda model, text: {}
) -> None:
    choice = sidebar.open_sidebar(page)
    model = choice.model
    sidebar.heading(page, choice)
    examples = (
        samples.pairs_for(model) if not page.get("ticket") else page.get("examples_of") or samples.pairs_for(model)
    )
    text = widgets.text_with_examples(page, label, dict.fromkeys(examples, ""))
    page.set(examples_of=examples)
    views: Views = {}
    with sidebar.answer_area(choice), widgets.refusals():
        views = _answer(page, model, text)
    views = (
        (own_views(model, text) if views else {})
        | views
        | {
            "History": partial(history.table, page),
            "Learning": partial(card.curves, model),
            "Word list" if page.task == "words" else "Data": partial(data.data, page),
            "Card": partial(card.card, model),
        }
    )
    widgets.tabs(page, views)


def _answer(page: TaskPage, model: Model, text: str) -> Views:
    original = shown = model.translate(text)
    if not original.tokens:
        say("The input is empty. Type something, or click an example.", "notice")
        return {}
    history.remember(page, model, original)
    steering: Steering | None = page.get("steering")
    if steering and (steering.model, steering.text) == (model, text):
        shown = model.steer(original, steering.tokens)
    _headline(page, original, shown)
    if shown.unknown:
        say(wording.unknown(shown.unknown, "characters"), "notice")
    if not shown.finished:
        say(wording.CUT_OFF, "notice")
    trace, source = shown.trace, shown.source_tokens
    step = stepper.controls(page, len(trace))

    def steer(token: int) -> None:
        if token not in model.tokeniser.unwritable and token != shown.tokens[step - 1]:
            page.set(steering=Steering(model, text, (*shown.tokens[: step - 1], token)), playing=False)

    stepper.current_step(page, trace, step, source, on_pick=steer)
    return {
        "Diagram": partial(inside.diagram, trace, source, step),
        "States": partial(inside.states, page, trace, source, step),
        "Gates": partial(inside.gates, page, trace, step),
        "Attention": partial(inside.attention, trace, source, step),
        "Steer": partial(_steer_by_keyboard, page, shown, step, steer),
        "Beam": partial(searches.beam, page, model, original),
        "Teacher": partial(searches.teacher, page, model, original),
        "Compare": partial(comparing.beside_another, page, model, lambda each: comparing.translation(each, text)),
    }


def _headline(page: TaskPage, original: Translation, shown: Translation) -> None:
    def line(translation: Translation, remark: str) -> None:
        text = escape(translation.text) or "‹nothing›"
        st.html(f'<div class="answer"><span>{text}</span><small>{escape(remark)}</small></div>', width="content")

    with st.container(horizontal=True, vertical_alignment="center"):
        if shown.tokens == original.tokens:
            seen = (
                "This input was in the training data."
                if shown.seen_in_training
                else "This input was not in the training data."
            )
            gloss = samples.GLOSSES.get(shown.text)
            line(shown, f"“{gloss}”. {seen}" if gloss else seen)
        else:
            line(shown, f"steered: {charts.percent(shown.probability)}")
            line(original, f"original: {charts.percent(original.probability)}")
            st.button("Undo", on_click=lambda: page.set(steering=None))


def _steer_by_keyboard(page: TaskPage, shown: Translation, step: int, steer: Callable[[int], None]) -> None:
    say(
        "Overrule the decoder at the current step, and see it carry on from your choice. "
        "Clicking a bar above does the same."
    )
    if not step:
        say("Nothing is chosen at step 0. Press Next.", "notice")
        return
    with st.container(horizontal=True):
        for each in shown.trace.candidates(step - 1, 10):
            label = f"{plain(wording.symbol(each.token))} :gray[{plain(charts.percent(each.probability))}]"
            st.button(
                label,
                page.key(f"steer.{each.id}"),
                on_click=steer,
                args=(each.id,),
                disabled=each.id == shown.tokens[step - 1],
            )
