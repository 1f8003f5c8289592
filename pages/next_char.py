"""Next character: the network reading a text, and a bar for each symbol that could follow."""

from contextlib import suppress
from functools import partial

import streamlit as st

from playground import wording
from playground.decoding.trace import Candidate
from playground.errors import Refusal
from playground.figures import charts, tables
from playground.model import Model
from playground.ui import answers, samples, task_page, widgets
from playground.ui.pages import NEXT_CHARACTER as PAGE
from playground.ui.sections import alternatives, compare, inside
from playground.ui.text_box import example_buttons, text_box, text_of
from playground.ui.theme import plain, say

BARS = 27
WRITTEN_AT_A_CLICK = 40

view = PAGE.view


def winner(model: Model, text: str) -> Candidate:
    return next(each for each in answers.prediction(model, text).next if each.id not in model.tokeniser.unwritable)


def press(model: Model, text: str, name: str) -> None:
    """The text is as it stands after every earlier click, however quickly this one followed."""
    with suppress(Refusal):  # the page shows it
        if name == "winner":
            view.write(text + winner(model, text).token)
        elif name == "write-on":
            view.write(text + answers.written_on(model, text, view.sampling, WRITTEN_AT_A_CLICK))
        else:
            view.write(text + tables.token_to_add(name, model.tokeniser.alphabet))


def answer(free: Model) -> task_page.Answer:
    model = answers.holding(free, view)
    examples = samples.examples_for(free, PAGE)
    with st.container(key="question", horizontal=True, vertical_alignment="center", gap="xsmall"):
        text = text_box(
            view,
            "Type some text",
            examples,
            lines="\n" in model.tokeniser.alphabet,
            on_press=lambda name: press(model, text_of(view, examples), name),
        )
        buttons = st.container(horizontal=True, width="content", gap="xsmall")
    example_buttons(view, examples)
    prediction = answers.prediction(model, text)
    best = winner(model, text)
    buttons.button(f"Add the winner: **{plain(wording.symbol(best.token))}**", "press-winner", type="primary")
    buttons.button("Write on", "press-write-on")
    if prediction.unknown:
        say(wording.unknown(prediction.unknown, model.tokeniser.kind), "notice")
    if not prediction.text:
        say("There is no text yet, so these bars are for the start of a word.", "notice")

    def bars() -> None:
        with st.container(key="press-bars"):
            widgets.plot(charts.next_token, tables.next_token(prediction.likeliest(BARS), best), 150)
        say("What could follow the whole text; ␣ is a space. Click a bar to add it.")

    def put_token(step: int, token_id: int) -> None:
        """At the end it is added. Within the text it takes the place of the character there."""
        view.write(prediction.text[: step - 1] + model.tokeniser.decode([token_id]) + prediction.text[step:])

    trace = prediction.trace
    time = task_page.time_of(view, prediction)
    side_by_side = partial(compare.predictions, text)
    return task_page.Answer(
        prediction,
        put_token,
        {
            "Inside": inside.of_language_model(view, free, trace, time, side_by_side),
            "Alternatives": {"Sampling": partial(alternatives.sampling, view, trace, time, with_temperature=True)},
            "Compare": {
                "Another model": partial(compare.another_model, PAGE, model, side_by_side),
                "N-gram": partial(compare.ngram, free, trace, time),
                "Copied": partial(compare.copied_passages, model, prediction.text),
            },
        },
        compact=True,
        below=None if view.unit else bars,
    )


task_page.arrange(PAGE, answer)
