"""What the Translate and Words pages share: the input, the answer beside it, and steering."""

from functools import partial
from html import escape

import streamlit as st

from playground import wording
from playground.figures.shapes import percent
from playground.model import Model
from playground.results import Translation
from playground.ui import answers, readings, samples
from playground.ui.pages import TaskPage
from playground.ui.sections import alternatives, compare, history, inside, mistakes, typos
from playground.ui.task_page import Answer, Lesson
from playground.ui.text_box import example_buttons, is_finished, text_box, text_of
from playground.ui.theme import say
from playground.ui.views import TranslatorView


def answer(page: TaskPage[TranslatorView], label: str, free: Model) -> Answer | None:
    view = page.view
    model = answers.holding(free, view)
    examples = samples.examples_for(free, page)

    def remember() -> None:
        history.remember(page, model, text_of(view, examples))

    with st.container(key="question", horizontal=True, vertical_alignment="center", gap="medium"):
        text = text_box(view, label, examples, on_finish=remember)
        headline = st.container(key="headline", horizontal=True, vertical_alignment="center")
    example_buttons(view, examples)
    shown = answers.translation(model, text, view.steer)
    if not shown.tokens:
        say("The input is empty. Type something, or click an example.", "notice")
        return None
    if is_finished(view):
        remember()
    with headline:
        _headline(view, model, shown, answers.translation(model, text))
    if shown.unknown:
        say(wording.unknown(shown.unknown, "characters"), "notice")
    if not shown.finished:
        say(wording.CUT_OFF, "notice")

    side_by_side = partial(compare.translations, text)
    within: list[Lesson] = [partial(inside.hold, view, free, side_by_side)]
    if shown.trace.attention is not None:
        within.append(partial(inside.attention, shown.trace))
    if page.is_word_list:
        within.append(partial(typos.lesson, view, model, text))
    within.append(partial(inside.numbers, shown.trace))
    return Answer(
        shown,
        partial(view.steer_to, shown.tokens),
        {
            "Inside": within,
            "Alternatives": [
                partial(alternatives.beam, view, model, shown),
                partial(alternatives.teacher, view, model, answers.translation(model, text)),
            ],
            "Compare": [
                partial(compare.another_model, page, model, side_by_side),
                lambda: mistakes.lesson(free, compare.other_model(page, free)),
                partial(history.lesson, page),
            ],
        },
    )


def _headline(view: TranslatorView, model: Model, shown: Translation, unsteered: Translation) -> None:
    if view.steer:
        remark = (
            f"Steered: {percent(shown.probability)}. Left alone: {unsteered.text} ({percent(unsteered.probability)})"
        )
    else:
        remark = f"This input was {'in' if shown.seen_in_training else 'not in'} the training data."
    look = "answer long" if len(shown.text) > 40 else "answer"
    output = escape(shown.text) or "‹nothing›"
    english = f'<span class="reading">{escape(readings.in_english(model, shown.text))}</span>'
    st.html(f'<div class="{look}"><b>{output}</b>{english}<small>{escape(remark)}</small></div>')
    if view.steer:
        st.button("Undo", on_click=view.rewind)
