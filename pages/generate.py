"""Generate: sentences from a start word, and the dice behind each token."""

from functools import partial

import streamlit as st

from playground import wording
from playground.decoding.sampling import Sampling
from playground.ui import samples, sidebar, stepper, widgets
from playground.ui.tabs import card, comparing, data, inside, language
from playground.ui.tasks import GENERATE as PAGE
from playground.ui.theme import marked, say

COUNT = 3


def dice_controls() -> None:
    language.temperature(PAGE, width=200)
    widgets.linked_setting(PAGE, Sampling, "seed", width=130)
    st.segmented_control("Step through", range(1, COUNT + 1), default=1, required=True, **PAGE.linked("sentence", 1))


choice = sidebar.open_sidebar(PAGE)
model = choice.model
sidebar.heading(PAGE, choice)
start = widgets.text_with_examples(PAGE, "Start word", samples.starts_for(model), beside=dice_controls)
dice = language.dice(PAGE)

views: widgets.Views = {}
with sidebar.answer_area(choice), widgets.refusals():
    written = comparing.written(model, start, dice, COUNT)
    current = written[PAGE.get("sentence") - 1]
    items = (f'<li class="{"lit" * (each is current)}">{marked(each.text, each.copied)}</li>' for each in written)
    st.html(f'<ol class="sentences top">{"".join(items)}</ol>')
    if current.unknown:
        say(wording.unknown(current.unknown, model.tokeniser.kind), "notice")
    if not all(each.finished for each in written):
        say(wording.CUT_OFF, "notice")
    trace = current.trace
    step = stepper.controls(PAGE, len(trace), first=len(current.start_tokens) + 1)
    stepper.current_step(PAGE, trace, step, given=len(current.start_tokens))
    time = max(0, step - 1)
    views = {
        "Surprise": partial(language.surprise, PAGE, trace),
        "Classic four": partial(comparing.classic_four, start, dice),
        "Overfitting": comparing.overfitting,
        "Memory": partial(language.memory, model, trace, time),
        "Units": partial(language.units, PAGE, model, trace),
        "Gates": partial(inside.gates, PAGE, trace, step),
        "Sampling": partial(language.sampling, PAGE, trace, time),
        "N-gram": partial(language.baseline, model, trace, time),
        "Compare": partial(
            comparing.beside_another, PAGE, model, lambda each: comparing.sentences(each, start, dice, COUNT)
        ),
    }
widgets.tabs(
    PAGE,
    views
    | {"Learning": partial(card.curves, model), "Data": partial(data.data, PAGE), "Card": partial(card.card, model)},
)
