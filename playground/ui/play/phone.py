"""What a visitor sees at /play: the room's screen while the room is open, and otherwise the solo game."""

from pathlib import Path

import streamlit as st

from playground.ui.pages import START
from playground.ui.play import look, solo
from playground.ui.play.phones import PATH, ROOM

_screen = st.components.v2.component(
    "phone", js=Path(__file__).with_name("phone.js").read_text("utf-8"), isolate_styles=False
)


def show() -> None:
    is_open = ROOM.activity is not None
    with look.area("phone"):
        st.page_link(START.script, label="← RNN Playground")
        # It asks for a rerun when the room opens or closes, and for nothing else.
        _screen(key="room-screen", data={"path": PATH, "isOpen": is_open}, on_room_change=lambda: None)
        if not is_open:
            solo.show()
