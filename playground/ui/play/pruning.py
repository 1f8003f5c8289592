"""Where the presenter reads what the room has sent, before the room sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import streamlit as st

from playground.errors import Refusal
from playground.ui import state
from playground.ui.play.phones import ROOM
from playground.ui.theme import plain, say

AT_ONCE = 24  # entries


@dataclass
class Desk:
    """One screen's share of the pruning."""

    reading: tuple[str, ...] = ()  # fixed when asked for, so that nothing is let through unread
    problem: str = ""


def desk_at(place: Literal["projector", "private"]) -> Desk:
    """What was opened in private stays there."""
    return state.of_visitor(f"desk-{place}", Desk)


def read_button(desk: Desk) -> None:
    """To be run as a fragment, every second or so."""
    waiting = ROOM.waiting()
    if st.button(f"Review here ({len(waiting)})", "read", disabled=not waiting):
        desk.reading = tuple(waiting[:AT_ONCE])
        st.rerun()


def reading(desk: Desk) -> None:
    def decide() -> None:
        ROOM.strike(struck)
        approve(desk, [entry for entry in entries if entry not in struck])
        close()

    def close() -> None:
        desk.reading = ()

    entries = desk.reading
    struck = _marked("Tap any that the room should not see", entries)
    with st.container(horizontal=True, gap="xsmall"):
        label = f"Show {len(entries) - len(struck)}, and drop {len(struck)}"
        st.button(label, f"decide-{hash((entries, *struck))}", type="primary", on_click=decide)
        st.button("Close", on_click=close)


def approve(desk: Desk, texts: Sequence[str]) -> None:
    try:
        ROOM.approve(texts)
    except Refusal as refusal:
        desk.problem = str(refusal)


def problem(desk: Desk) -> None:
    """Once."""
    if desk.problem:
        say(desk.problem, "problem")
        desk.problem = ""


def private_page() -> None:
    """For a screen that the room cannot see, such as the presenter's phone."""
    desk = desk_at("private")
    problem(desk)
    if desk.reading:
        reading(desk)
        return
    say("Nothing that a phone sends reaches the projector until you show it.")
    st.fragment(_watch, run_every=1)(desk)
    if approved := ROOM.approved():
        struck = _marked("On the list. Tap any to take off", approved)
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Take off", disabled=not struck, on_click=ROOM.strike, args=(struck,))
            with st.popover("Empty the list"):
                st.button("Drop every entry", on_click=ROOM.empty_list)


def _watch(desk: Desk) -> None:
    if ROOM.activity == "learning":  # this may be the presenter's only screen
        ROOM.keep_showing("learning")
    read_button(desk)


def _marked(label: str, entries: Sequence[str]) -> list[str]:
    with st.container(key="striking"):
        return st.pills(label, entries, selection_mode="multi", format_func=plain)
