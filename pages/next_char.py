"""Next character: the network reading a text, and a bar for each symbol that could follow."""

from functools import partial

import streamlit as st

from playground import wording
from playground.model import Model
from playground.ui import answers, predicting, samples, task_page
from playground.ui.pages import NEXT_CHARACTER as PAGE
from playground.ui.sections import alternatives, compare, inside
from playground.ui.text_box import example_buttons, text_box, text_of
from playground.ui.theme import say

view = PAGE.view


def answer(free: Model) -> task_page.Answer:
    model = answers.holding(free, view)
    examples = samples.examples_for(free, PAGE)
    with st.container(key="question", horizontal=True, vertical_alignment="center", gap="xsmall"):
        text = text_box(
            view,
            "Type some text",
            examples,
            lines="\n" in model.tokeniser.alphabet,
            on_press=lambda name: predicting.press(view, model, text_of(view, examples), name),
        )
        buttons = st.container(horizontal=True, width="content", gap="xsmall")
    example_buttons(view, examples)
    prediction = answers.prediction(model, text)
    with buttons:
        predicting.buttons(model, text)
    if prediction.unknown:
        say(wording.unknown(prediction.unknown, model.tokeniser.kind), "notice")
    if not prediction.text:
        say("There is no text yet, so these bars are for the start of a word.", "notice")

    def bars() -> None:
        predicting.bars(model, text, 150)
        say("What could follow the whole text; ␣ is a space. Click a bar to add it.")

    trace = prediction.trace
    time = task_page.time_of(view, prediction)
    side_by_side = partial(compare.predictions, text)
    return task_page.Answer(
        prediction,
        partial(predicting.put, view, prediction),
        {
            "Inside": inside.of_language_model(view, free, trace, time, side_by_side),
            "Alternatives": [partial(alternatives.sampling, view, trace, time, with_temperature=True)],
            "Compare": [
                partial(compare.another_model, PAGE, model, side_by_side),
                partial(compare.ngram, free, trace, time),
                partial(compare.copied_passages, model, prediction.text),
            ],
        },
        compact=True,
        below=None if view.unit else bars,
    )


task_page.arrange(PAGE, answer)
