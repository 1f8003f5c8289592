"""A guided tour. Each stop sets up a live page and says what to try."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import streamlit as st

from playground.ui import state
from playground.ui.pages import GENERATE, NEXT_CHARACTER, TRANSLATE, WORDS, Page
from playground.ui.theme import say
from playground.ui.views import LanguageView, Mode, TaskView, TranslatorView


@dataclass(frozen=True)
class Stop:
    title: str
    advice: str
    page: Page[TaskView]
    view: TaskView
    lesson: str = ""  # of the view's section, to be shown in the figure's place


STOPS = (
    Stop(
        "What comes next?",
        "The network has read these letters one at a time. Type on, and watch the bars change their mind.",
        NEXT_CHARACTER,
        LanguageView("english", text="once upon a t"),
    ),
    Stop(
        "Hidden size",
        "This network has only 8 numbers to remember with. Drag Hidden size up until it knows the word.",
        NEXT_CHARACTER,
        LanguageView("english", hidden=8, text="the united stat"),
    ),
    Stop(
        "Epochs",
        "Before training, every bar is alike. Drag Epochs up, and press Write on at each stop.",
        NEXT_CHARACTER,
        LanguageView("english", epochs=0, text="thank you very m"),
    ),
    Stop(
        "Memory",
        "Orange letters are those that mattered to this prediction. See how far back they go.",
        NEXT_CHARACTER,
        LanguageView("english", text="the president of the united ", section="Inside"),
        "Memory",
    ),
    Stop(
        "The decoder loop",
        "The state handed over is all that the decoder knows. Press → and watch each choice become the next input.",
        TRANSLATE,
        TranslatorView("eng-jpn-classic", text="I like your cat."),
    ),
    Stop(
        "Steering",
        "Click the second candidate. The decoder carries on from your choice as if it were its own.",
        TRANSLATE,
        TranslatorView("eng-jpn", text="I like your cat."),
    ),
    Stop(
        "Attention",
        "Press → and watch the decoder look back for the year, the month and the day.",
        TRANSLATE,
        TranslatorView("dates", text="Sept. 9, 1947"),
    ),
    Stop(
        "Typos",
        "It was taught eight words and no typos. Follow each typo's line, and see whether it finds its own word.",
        WORDS,
        TranslatorView("eng-kor-words-classic", text="loev", section="Inside"),
        "Typos",
    ),
    Stop(
        "Rolling dice",
        "Drag Temperature to 0, then to 2. Pink marks what was copied from the training text.",
        GENERATE,
        LanguageView("english", text="the people"),
    ),
    Stop(
        "Overfitting",
        "Two of these four have learned their text by heart. Dropout is what stopped the others.",
        GENERATE,
        LanguageView("kajii-classic-20", text="私", section="Compare"),
        "Overfitting",
    ),
)


def _stop() -> Stop | None:
    number = state.linked(Mode).tour
    return STOPS[number - 1] if number and 1 <= number <= len(STOPS) else None


def go_to(number: int | None) -> None:
    """A callback. The page changes at the top of the run that follows."""
    state.linked(Mode).tour = number
    if stop := _stop():
        state.become(stop.page.view, deepcopy(stop.view))
        st.session_state["tour_moved"] = True


def arrive(page: Page[Any]) -> None:
    if st.session_state.pop("tour_moved", False) and (stop := _stop()) and stop.page is not page:
        st.switch_page(stop.page.script)


def lesson(page: Page[Any]) -> str:
    stop = _stop()
    return stop.lesson if stop and stop.page is page else ""


def bar() -> None:
    if not (stop := _stop()):
        return
    number = STOPS.index(stop) + 1
    with st.container(key="tour", horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.container(gap=None):
            say(f"{number} of {len(STOPS)}: {stop.title}", "label")
            say(stop.advice)
        st.button("Previous stop", on_click=go_to, args=(number - 1,), disabled=number == 1)
        st.button("Next stop", on_click=go_to, args=(number + 1,), type="primary", disabled=number == len(STOPS))
        st.button("End tour", on_click=go_to, args=(None,), type="tertiary")
