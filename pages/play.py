"""Play: the room's two activities for the presenter, and the keys for everyone else."""

import streamlit as st

from playground.ui import access, frame, inviting
from playground.ui.pages import PLAY
from playground.ui.play import look, phone, projector, pruning, solo
from playground.ui.play.phones import ROOM
from playground.ui.theme import say
from playground.ui.views import Activity


def for_presenter() -> None:
    view = PLAY.view
    has_room = bool(inviting.address())
    offered: list[Activity] = ["Guess", "Train on the room", "Prune the list"]
    if has_room:
        offered.append("Play alone")
    if view.activity not in offered:  # a second screen opens on what the first shows, and so changes nothing
        view.activity = "Train on the room" if ROOM.activity == "learning" else "Guess"
    with frame.rail():
        # Not `bound`: as the room opens, a rerun can overtake the one that tells the browser which is chosen.
        chosen = st.radio("Activity", offered, offered.index(view.activity), key=f"activity-{view.activity}")
        if chosen != view.activity:
            view.activity = chosen
            st.rerun()
        with st.container(key="wide-only"):
            say("In 1951 Claude Shannon had people guess a text's next letter. The network learned by doing so too.")
            if not has_room:
                say("To play with a room, start with: rnn-playground --share")
    match view.activity:
        case "Guess":
            projector.guessing()
        case "Train on the room":
            projector.learning()
        case "Prune the list":
            with look.area("pruning"):
                pruning.private_page()
        case "Play alone":
            with look.area("guessing"):
                solo.show()


if access.is_presenter():
    for_presenter()
else:
    phone.show()
