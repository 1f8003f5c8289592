"""The way into the room: the address of Play, and its QR code."""

from functools import lru_cache
from html import escape

import segno
import streamlit as st

from playground.ui import access
from playground.ui.pages import PAGES, PLAY


def address() -> str | None:
    """At which a phone is in the game. None if no phone can reach this server."""
    if app := access.join_address():
        return f"{app}/{PLAY.path}"
    if access.needs_secret() and (here := st.context.url):  # behind a proxy, the room goes where the presenter did
        folder, _, page = here.rpartition("/")
        return f"{folder if page in PAGES else here}/{PLAY.path}"
    return None


def show(address: str) -> None:
    st.html(_invitation(address))


@lru_cache(maxsize=4)
def _invitation(address: str) -> str:
    """A line of the address may break only after a dot, a colon or a slash."""
    code = segno.make_qr(address).png_data_uri(scale=8, border=2)
    written = escape(address)
    for mark in ".:/":
        written = written.replace(mark, f"{mark}<wbr>")
    return f'<div class="join"><img alt="QR code of the address" src="{code}"><div>{written}</div></div>'
