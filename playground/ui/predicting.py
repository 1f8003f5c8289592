"""The bars for the next character, and the ways to add to the text: on Next character, and on the stage."""

from contextlib import suppress

import streamlit as st

from playground import wording
from playground.decoding.trace import Candidate
from playground.errors import Refusal
from playground.figures import charts, tables
from playground.model import Model
from playground.results import Prediction
from playground.ui import answers, widgets
from playground.ui.theme import plain
from playground.ui.views import LanguageView

BARS = 27
WRITTEN_AT_A_CLICK = 40


def winner(model: Model, text: str) -> Candidate:
    return next(each for each in answers.prediction(model, text).next if each.id not in model.tokeniser.unwritable)


def buttons(model: Model, text: str) -> None:
    """The text box hears of their clicks, and of those on a bar, and passes them to `press`."""
    best = wording.symbol(winner(model, text).token)
    st.button(f"Add the winner: **{plain(best)}**", "press-winner", type="primary")
    st.button("Write on", "press-write-on")


def bars(model: Model, text: str, height: int, width: int | None = None) -> None:
    table = tables.next_token(answers.prediction(model, text).likeliest(BARS), winner(model, text))
    with st.container(key="press-bars"):
        widgets.plot(charts.next_token, table, height, width)


def press(view: LanguageView, model: Model, text: str, name: str) -> None:
    """The text is as it stands after every earlier click, however quickly this one followed."""
    with suppress(Refusal):  # the page shows it
        if name == "winner":
            view.write(text + winner(model, text).token)
        elif name == "write-on":
            view.write(text + answers.written_on(model, text, view.sampling, WRITTEN_AT_A_CLICK))
        else:
            view.write(text + tables.token_to_add(name, model.tokeniser.alphabet))


def put(view: LanguageView, prediction: Prediction, step: int, token_id: int) -> None:
    """At the end it is added. Within the text it takes the place of the character there."""
    token = prediction.runner.tokenisers.target.decode([token_id])
    view.write(prediction.text[: step - 1] + token + prediction.text[step:])
