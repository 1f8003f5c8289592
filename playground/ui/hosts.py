"""The two public hosts that the app is made for: Streamlit Community Cloud and a Hugging Face Space.

Each shows the app in a frame of its own page. docs/deploying.md says what else they do.
"""

import os

import streamlit as st

from playground.ui.pages import PAGES

CLOUD_HOSTS = "*.streamlit.app"  # as .streamlit/config.toml allows them


def is_public() -> bool:
    """Whether this server runs on one of the two. It goes by nothing that a visitor can send."""
    # Cloud documents no variable that names it. It does document that it forces these on, whatever config.toml says.
    is_cloud = st.get_option("server.runOnSave") and st.get_option("browser.gatherUsageStats")
    return bool(is_cloud or os.environ.get("SPACE_HOST"))


def public_address() -> str | None:
    """Where this visitor finds the app, if it is on one of the two."""
    if names := os.environ.get("SPACE_HOST"):
        return f"https://{names.split(',')[0]}"  # a Space with a domain of its own has two names
    host = st.context.headers.get("Host", "")
    if host.endswith(CLOUD_HOSTS.removeprefix("*")):
        return f"https://{host}"
    return None


def follow_link() -> None:
    """A Space hands its frame the query of its address but no path, so there frame.js names the page in the query."""
    if st.session_state.get("followed_link"):  # or else Back would lead forward again
        return
    st.session_state["followed_link"] = True
    parameters = st.query_params.to_dict()
    path = parameters.pop("page", None)
    if path in PAGES:
        st.switch_page(PAGES[path].script, query_params=parameters)
