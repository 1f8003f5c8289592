"""One visitor's finished translations."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import astuple, dataclass, replace

import pandas as pd
import streamlit as st

from playground.errors import Refusal
from playground.model import Model
from playground.ui import answers, state, widgets
from playground.ui.pages import TaskPage
from playground.ui.theme import lesson as heading
from playground.ui.theme import table
from playground.ui.views import TranslatorView

SHOWN = 50


@dataclass(frozen=True)
class Entry:
    input: str
    output: str
    model: str


def _entries(page: TaskPage[TranslatorView]) -> dict[Entry, TranslatorView]:
    """Oldest first, each with the view that reopens it."""
    return state.of_visitor(f"{page.prefix}history", dict)


def remember(page: TaskPage[TranslatorView], model: Model, text: str) -> None:
    view = page.view
    with suppress(Refusal):  # the page shows it
        translation = answers.translation(model, text, view.steer)
        if translation.tokens:
            label = model.label
            if view.steer:
                label += ", steered"
            if model.held:
                label += ", held"
            _entries(page).setdefault(Entry(text, translation.text, label), deepcopy(view))


def lesson(page: TaskPage[TranslatorView]) -> None:
    heading("History", "What you have finished typing on this page, newest first. Only you can see it.")
    entries = list(reversed(_entries(page)))

    def reopen() -> None:
        if (number := st.session_state["reopen"]) is not None:
            view = deepcopy(_entries(page)[entries[number]])
            state.become(page.view, replace(view, section=page.view.section, train=page.view.train))
            st.session_state["reopen"] = None

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Reopen",
            range(len(entries)),
            None,
            lambda number: f"{number + 1}. {entries[number].input}",
            key="reopen",
            on_change=reopen,
            width=320,
        )
        widgets.csv_button("Download the history", "history.csv", lambda: pd.DataFrame(entries))
    table(("", "Input", "Output", "Model"), [(n, *astuple(entry)) for n, entry in enumerate(entries[:SHOWN], 1)])
