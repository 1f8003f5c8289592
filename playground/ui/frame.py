"""What surrounds every page."""

from functools import cache

import streamlit as st
import threadpoolctl
from streamlit.navigation.page import Page

from playground.ui import access, look, tour, training, widgets
from playground.ui.tasks import TASK_PAGES, TaskPage

KEPT_BY_RESET = ("ticket", "corpus", "pasted", "history")  # work that a click should not lose


@cache
def _start_server() -> None:
    # Visitors already run side by side, and idle threads of the matrix library would spin against them.
    threadpoolctl.threadpool_limits(1)
    if access.is_shared():
        access.secret()


def run(page: Page) -> None:
    _start_server()
    task_page = TASK_PAGES.get(page.url_path)
    tour.arrive()
    if task_page and st.session_state.pop("resetting", False):
        _reset(task_page)
    look.apply_style()
    st.session_state.pop("train_panel", None)  # left by a run that was cut short
    with widgets.refusals():
        page.run()
    if train_panel := st.session_state.pop("train_panel", None):
        with st.sidebar.container():
            train_panel()
    with st.sidebar.container(key="footer"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.toggle("Presenter mode", key="present", bind="query-params", persist_state="session")
            if task_page:
                st.button(
                    "Reset",
                    on_click=lambda: st.session_state.update(resetting=True),
                    help="Back to how this page opened.",
                )
        access.sign_in()
    tour.bar()
    training.warm_up()


def _reset(page: TaskPage) -> None:
    for key in list(st.session_state):
        if str(key).startswith(page.key("")) and str(key) not in map(page.key, KEPT_BY_RESET):
            del st.session_state[key]
    st.switch_page(page.script, query_params={})
