"""The stage's frame: a caption above the scene, and below it the model's name and the way on."""

from html import escape
from pathlib import Path

import streamlit as st

from playground.ui import choosing, state
from playground.ui.stage import pictures, tour
from playground.ui.stage.stops import STOPS
from playground.ui.theme import refusals, say
from playground.ui.views import Mode, TaskView

FOLDER = Path(__file__).parent
STYLE = (FOLDER / "stage.css").read_text("utf-8")

_clicker = st.components.v2.component("clicker", js=(FOLDER / "clicker.js").read_text("utf-8"))


def show(shown: tour.Showing) -> None:
    st.html(f"<style>{STYLE}</style>")
    number = state.linked(Mode).tour or 0
    name = ""
    with st.container(key="stage", gap=None):
        st.html(f'<h1 class="caption"><b>{escape(shown.title)}.</b> {escape(shown.caption)}</h1>')
        with st.container(key="scene", gap="xsmall"), refusals():
            if isinstance(shown.view, TaskView):
                choosing.forget_what_does_not_fit(shown.view, pictures.model_of(shown.view))
            name = shown.scene(shown.view)
        with st.container(key="tour", horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            say(name)
            _way_on(number)
    with st.container(key="clicker"):
        _clicker(key="clicks", data={"stop": number, "stops": len(STOPS)}, on_wanted_change=_clicked)


def _way_on(number: int) -> None:
    if number:
        st.button("Previous stop", type="tertiary", on_click=_move, args=(-1,), disabled=number == 1)
        st.html(f'<p class="label">{number} of {len(STOPS)}</p>', width="content")
        st.button("Next stop", type="tertiary", on_click=_move, args=(1,), disabled=number == len(STOPS))
    else:
        st.button("Take the tour", type="tertiary", on_click=tour.go_to, args=(1,))
    st.button("Leave the stage", type="tertiary", on_click=tour.leave)


def _move(by: int) -> None:
    tour.go_to((state.linked(Mode).tour or 0) + by)


def _clicked() -> None:
    if wanted := st.session_state["clicks"]["wanted"]:
        tour.go_to(int(wanted["stop"]))
