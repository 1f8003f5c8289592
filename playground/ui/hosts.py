"""The two public hosts that the app is made for: Streamlit Community Cloud and a Hugging Face Space."""

import os

import streamlit as st

CLOUD_HOSTS = "*.streamlit.app"  # as .streamlit/config.toml allows them


def public_address() -> str | None:
    """Where this visitor finds the app, if it is on one of the two."""
    if names := os.environ.get("SPACE_HOST"):
        return f"https://{names.split(',')[0]}"  # a Space with a domain of its own has two names
    host = st.context.headers.get("Host", "")
    if host.endswith(CLOUD_HOSTS.removeprefix("*")):
        return f"https://{host}"
    return None
