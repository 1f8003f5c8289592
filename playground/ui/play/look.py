"""What the Play page's screens share: the style sheet and the bars."""

from collections.abc import Mapping
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playground.figures import guesses
from playground.ui import state, widgets
from playground.ui.views import Mode

STYLE = Path(__file__).with_name("play.css").read_text("utf-8")
STAGE_WIDTH = 640  # of the bars, which the stage scales to about 41 rem


def area(name: str) -> DeltaGenerator:
    st.html(f"<style>{STYLE}</style>")
    return st.container(key=f"play-{name}", gap="xsmall")


def bars(answer: str, sides: Mapping[str, Mapping[str, float]], height: int) -> None:
    mode = state.linked(Mode)
    width = STAGE_WIDTH if mode.present or mode.tour else None
    widgets.plot(guesses.bars, guesses.table(answer, sides), height, width, sides=tuple(sides))
