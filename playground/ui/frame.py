"""What surrounds every page: the links, the rail of controls and the address. Or else, the stage."""

import threading
import webbrowser
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import streamlit as st
import threadpoolctl
from streamlit.delta_generator import DeltaGenerator
from streamlit.navigation.page import StreamlitPage

from playground import allocator
from playground.ui import access, hosts, inviting, runs, state, theme
from playground.ui.pages import PAGES, Page
from playground.ui.stage import screen, tour
from playground.ui.views import Mode

_script = st.components.v2.component("frame", js=Path(__file__).with_name("frame.js").read_text("utf-8"))


def start_server() -> None:
    # Visitors already run side by side, and idle threads of the matrix library would spin against them.
    threadpoolctl.threadpool_limits(1)
    allocator.return_freed_memory()
    access.prepare()
    if not st.get_option("server.headless"):
        address = f"http://localhost:{st.get_option('server.port')}"
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def rail() -> DeltaGenerator:
    """Where a page puts its controls: beside it on a wide screen, and above it on a phone."""
    return st.session_state["rail"]  # type: ignore[no-any-return]


def run() -> None:
    st.set_page_config("RNN Playground", "🔁", layout="wide")
    listed = [
        st.Page(each.script, title=each.title, url_path=each.path, default=not each.path) for each in PAGES.values()
    ]
    script = st.navigation(listed, position="hidden")
    hosts.follow_link()
    access.remember_presenter()
    page = PAGES[script.url_path]
    mode = state.linked(Mode)
    theme.apply_style()
    if shown := tour.showing(page):
        screen.show(shown)
        parameters = [*state.to_address(mode), *state.to_address(shown.view, shown.prefix)]
    else:
        _page(page, script, mode)
        parameters = [*state.to_address(page.view, page.prefix)]
    with st.container(key="address"):
        _script(key="frame", data={"page": page.path, "query": urlencode(parameters, safe=",", errors="replace")})
    runs.warm_up()


def _page(page: Page[Any], script: StreamlitPage, mode: Mode) -> None:
    _links(page)
    with st.container(key="rail"):
        st.session_state["rail"] = st.container(key="controls")
        with st.container(key="footer"):
            _footer(page, mode)
    with st.container(key="page"), theme.refusals():
        script.run()


def _links(current: Page[Any]) -> None:
    with st.container(key="links", horizontal=True, gap=None):
        for page in PAGES.values():
            with st.container(key="here" if page is current else None, width="content"):
                st.page_link(page.script, label=page.title)


def _footer(page: Page[Any], mode: Mode) -> None:
    runs.elsewhere(page)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.toggle("Presenter mode", **state.bound(mode, "present"))
        st.button("Reset", on_click=page.reset, type="tertiary")
    access.sign_in()
    if access.is_presenter() and (address := inviting.address()):
        with st.expander("Invite the room"):
            inviting.show(address)
