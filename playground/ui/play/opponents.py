"""The network that plays: one rung of a shipped ladder."""

from collections.abc import Callable
from functools import lru_cache

import streamlit as st

from playground.game.rounds import Opponent
from playground.model import Model
from playground.ui import library

LADDER = "english"


def sizes() -> list[int]:
    return [member.recipe.hidden_size for member in library.checkpoint(LADDER).manifest.members]


def model(hidden_size: int) -> Model:
    ladder = library.checkpoint(LADDER)
    return library.model(ladder, hidden_size, Model.of(ladder, hidden_size).epoch)


@lru_cache(maxsize=1024)
def facing(hidden_size: int, shown: str) -> Opponent:
    prediction = model(hidden_size).predict(shown)
    return Opponent(hidden_size, prediction.label, {each.token: each.probability for each in prediction.next})


def chooser(hidden_size: int, change: Callable[[int], None]) -> None:
    key = f"opponent-{hidden_size}"  # a new widget for each size, since another screen may have chosen it
    st.html('<div class="units">Units</div>', width="content")
    st.segmented_control(
        "The network's hidden size",
        sizes(),
        required=True,
        label_visibility="collapsed",
        default=hidden_size,
        key=key,
        on_change=lambda: change(st.session_state[key]),
    )
