"""Next character: a bar for each symbol that could follow the text."""

from dataclasses import replace
from functools import partial

import streamlit as st

from playground import wording
from playground.ui import charts, samples, sidebar, widgets
from playground.ui.tabs import card, comparing, data, inside, language
from playground.ui.tasks import NEXT_CHARACTER as PAGE
from playground.ui.theme import marked, plain, say

BARS, WRITTEN_AT_A_CLICK = 27, 40

choice = sidebar.open_sidebar(PAGE)
model = choice.model
sidebar.heading(PAGE, choice)
prompts = dict.fromkeys(samples.PROMPTS, "") if "e" in model.tokeniser.alphabet else samples.starts_for(model)
text = widgets.text_with_examples(PAGE, "Type some text", prompts)


def add(addition: str) -> None:
    PAGE.set(text=PAGE.get("text") + addition.replace("\n", " "))  # the box holds one line


def add_token(number: int) -> None:
    add("" if number in model.tokeniser.unwritable else model.tokeniser.vocabulary[number])


def write_on() -> None:
    with widgets.refusals():
        written = model.generate(text, length=WRITTEN_AT_A_CLICK, **vars(replace(language.dice(PAGE), seed=len(text))))[
            0
        ]
        add(model.tokeniser.decode(written.tokens[-WRITTEN_AT_A_CLICK:]))
        PAGE.set(written=PAGE.get("text"))


views: widgets.Views = {}
with sidebar.answer_area(choice), widgets.refusals():
    prediction = model.predict(text)
    if prediction.unknown:
        say(wording.unknown(prediction.unknown, model.tokeniser.kind), "notice")
    if not prediction.text:
        say("There is no text yet, so these bars are for the start of a word.", "notice")
    trace, last = prediction.trace, len(prediction.tokens)
    winner = trace.step(last).argmax
    shown = sorted(prediction.likeliest(BARS), key=lambda candidate: (not candidate.token.isalpha(), candidate.token))
    charts.bars(shown, 290, upright=True, lit=winner.id, on_pick=add_token, key=PAGE.key("bars"))
    say(
        "Each bar is the chance that its symbol comes next; ␣ is a space. The starred one wins. "
        "Click any bar to add it."
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.button(
            f"Add the winner: **{plain(wording.symbol(winner.token))}**",
            PAGE.key("add"),
            on_click=add_token,
            args=(winner.id,),
            type="primary",
        )
        st.button(
            "Write on",
            on_click=write_on,
            help=f"Let the model add {WRITTEN_AT_A_CLICK} characters, rolling dice for each.",
        )
        language.temperature(PAGE, width=260)
    if text == PAGE.get("written"):
        st.html(f'<p class="lead">{marked(prediction.text, model.copy_index.copied(prediction.text))}</p>')
    views = {
        "Surprise": partial(language.surprise, PAGE, trace),
        "Memory": partial(language.memory, model, trace, last),
        "Units": partial(language.units, PAGE, model, trace),
        "Gates": partial(inside.gates, PAGE, trace, last + 1),
        "Sampling": partial(language.sampling, PAGE, trace, last),
        "N-gram": partial(language.baseline, model, trace, last),
        "Compare": partial(comparing.beside_another, PAGE, model, lambda each: comparing.prediction(each, text)),
    }
widgets.tabs(
    PAGE,
    views
    | {"Learning": partial(card.curves, model), "Data": partial(data.data, PAGE), "Card": partial(card.card, model)},
)
