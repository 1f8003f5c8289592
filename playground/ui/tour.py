"""A guided tour. Each stop sets up a live page and says what to try."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from playground.ui import sidebar
from playground.ui.tasks import GENERATE, NEXT_CHARACTER, TRANSLATE, WORDS, TaskPage
from playground.ui.theme import say


@dataclass(frozen=True)
class Stop:
    title: str
    advice: str
    page: TaskPage
    model: str
    text: str
    state: dict[str, Any] = field(default_factory=dict)


STOPS = (
    Stop(
        "What comes next?",
        "The network has read these letters one at a time. Type on, and watch the bars change their mind.",
        NEXT_CHARACTER,
        "english",
        "the united stat",
    ),
    Stop(
        "Hidden size",
        "This network has only 8 numbers to remember with. Drag Hidden size up until it knows the word.",
        NEXT_CHARACTER,
        "english",
        "the united stat",
        {"hidden": 8},
    ),
    Stop(
        "Epochs",
        "Before training, every bar is alike. Drag Epochs up, and press Write on at each stop.",
        NEXT_CHARACTER,
        "english",
        "thank you very m",
        {"epochs": 0},
    ),
    Stop(
        "Memory",
        "Orange letters are those that mattered to this prediction. See how far back they go.",
        NEXT_CHARACTER,
        "english",
        "the president of the united ",
        {"tab": "Memory"},
    ),
    Stop(
        "The decoder loop",
        "Step 0 is all that the decoder knows of the English. Press → and watch each choice become the next input.",
        TRANSLATE,
        "eng-jpn-classic",
        "I like your cat.",
        {"step": 0},
    ),
    Stop(
        "Steering",
        "Click the second bar. The decoder carries on from your choice as if it were its own.",
        TRANSLATE,
        "eng-jpn",
        "I like your cat.",
        {"step": 1},
    ),
    Stop(
        "Attention",
        "Press → and watch the decoder look back for the year, the month and the day.",
        TRANSLATE,
        "dates",
        "Saturday, 14th March 2026",
        {"step": 1, "tab": "Attention"},
    ),
    Stop(
        "Typos",
        "It was taught eight words and no typos. A typo still lands near its word, because its state does.",
        WORDS,
        "eng-kor-words-classic",
        "loev",
        {"tab": "Map"},
    ),
    Stop(
        "Rolling dice",
        "Drag Temperature to 0, then to 2. Pink marks what was copied from the training text.",
        GENERATE,
        "english",
        "the people",
    ),
    Stop(
        "Overfitting",
        "Two of these four have learned their text by heart. Dropout is what stopped the others.",
        GENERATE,
        "kajii-classic-20",
        "私",
        {"tab": "Overfitting"},
    ),
)


def go_to(number: int | None) -> None:
    """A callback. The page changes at the top of the run that follows."""
    st.session_state.update(tour=number, tour_moved=number is not None, tour_tab=None)


def arrive() -> None:
    if not st.session_state.pop("tour_moved", False):
        return
    stop = STOPS[st.session_state["tour"]]
    sidebar.select(stop.page, stop.model)
    stop.page.set(**stop.state, text=stop.text, steering=None, playing=False, offered=())
    st.session_state["tour_tab"] = stop.state.get("tab")
    st.switch_page(stop.page.script)


def bar() -> None:
    if (number := st.session_state.get("tour")) is None:
        return
    stop = STOPS[number]
    with st.bottom, st.container(key="tour", horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            say(f"{number + 1} of {len(STOPS)}: {stop.title}", "label")
            say(stop.advice)
        st.button("Previous stop", on_click=go_to, args=(number - 1,), disabled=not number)
        if number + 1 < len(STOPS):
            st.button("Next stop", on_click=go_to, args=(number + 1,), type="primary")
        st.button("End tour", on_click=go_to, args=(None,))
    target = ".st-key-tabs" if st.session_state.get("tour_tab") else ".st-key-heading"
    scroll = f"document.querySelector('{target}')?.scrollIntoView({{behavior: 'smooth'}})"
    # The stop's number makes it a new script, which the browser then runs again.
    st.html(f"<script>setTimeout(() => {scroll}, 500) /* {number} */</script>", unsafe_allow_javascript=True)
