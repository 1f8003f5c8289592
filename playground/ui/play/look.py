"""What the Play page's screens share: the style sheet, the bars and the way into the room."""

from collections.abc import Mapping
from functools import lru_cache
from html import escape
from pathlib import Path

import segno
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playground.figures import guesses
from playground.ui import access, state, widgets
from playground.ui.pages import PAGES, PLAY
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


def address() -> str | None:
    """At which a phone is in the game. None if no phone can reach this server."""
    if app := access.join_address():
        return f"{app}/{PLAY.path}"
    if access.needs_secret() and (here := st.context.url):  # behind a proxy, the room goes where the presenter did
        folder, _, page = here.rpartition("/")
        return f"{folder if page in PAGES else here}/{PLAY.path}"
    return None


@lru_cache(maxsize=4)
def invitation(address: str) -> str:
    """A line of the address may break only after a dot, a colon or a slash."""
    code = segno.make_qr(address).png_data_uri(scale=8, border=2)
    written = escape(address)
    for mark in ".:/":
        written = written.replace(mark, f"{mark}<wbr>")
    return f'<div class="join"><img alt="QR code of the address" src="{code}"><div>{written}</div></div>'
