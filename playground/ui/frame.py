"""What surrounds every page."""

import threading
import webbrowser

import streamlit as st
import threadpoolctl
from streamlit.navigation.page import Page

from playground import allocator
from playground.ui import access, library, sidebar, theme, tour, training, widgets
from playground.ui.tasks import TASK_PAGES, TaskPage

KEPT_BY_RESET = ("ticket", "corpus", "pasted", "history")  # work that a click should not lose


def start_server() -> None:
    # Visitors already run side by side, and idle threads of the matrix library would spin against them.
    threadpoolctl.threadpool_limits(1)
    allocator.return_freed_memory()
    if access.is_shared():
        access.secret()
    if not st.get_option("server.headless"):
        address = f"http://localhost:{st.get_option('server.port')}"
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def run(page: Page) -> None:
    task_page = TASK_PAGES.get(page.url_path)
    tour.arrive()
    theme.apply_style()
    st.session_state.pop("train_panel", None)  # left by a run that was cut short
    with widgets.refusals():
        page.run()
    if train_panel := st.session_state.pop("train_panel", None):
        with st.sidebar.container():
            train_panel()
    with st.sidebar.container(key="footer"):
        with st.container(horizontal=True, vertical_alignment="center"):
            if theme.presenting():  # said again, or the browser forgets it when the tour changes the page
                st.session_state["present"] = True
            st.toggle("Presenter mode", key="present", bind="query-params", persist_state="session")
            if task_page:
                st.button("Reset", on_click=_reset, args=(task_page,), help="Back to how this page opened.")
        access.sign_in()
    tour.bar()
    training.warm_up()


def _reset(page: TaskPage) -> None:
    defaults = page.get("defaults", {})
    kept = {page.key(name) for name in (*KEPT_BY_RESET, *defaults, "defaults", "offered", "first")}
    for key in [key for key in st.session_state if str(key).startswith(page.key("")) and key not in kept]:
        del st.session_state[key]
    page.set(**defaults)
    sidebar.select(page, library.names_for(page)[0])
