"""Who is the presenter. Whoever has the secret or, on a server that is not shared, is plainly on this machine."""

import hashlib
import hmac
import ipaddress
import os
import re
import secrets
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st

from playground.ui import hosts

THIS_MACHINE = {"localhost", "127.0.0.1", "::1", "[::1]"}
FORWARDING_HEADER = re.compile(r"forwarded|^via$|-ip$", re.I)  # X-Forwarded-For, X-Real-IP and their kin
MADE_UP_SECRET = secrets.token_urlsafe(12)

_pass_keeper = st.components.v2.component("pass", js=Path(__file__).with_name("pass.js").read_text("utf-8"))


def is_shared() -> bool:
    """Whether the server is set up for others to connect. No list of hosts means that any host is accepted."""
    if os.environ.get("PLAYGROUND_SECRET") or hosts.is_public():
        return True
    if st.get_option("server.address") not in THIS_MACHINE:
        return True
    allowed = {host.lower() for host in st.get_option("server.allowedHosts")}
    # Cloud's names are always allowed, since it takes no flags. They lead to Cloud, and never to this machine.
    return not allowed or not allowed <= THIS_MACHINE | {hosts.CLOUD_HOSTS}


def is_plainly_local(peer: str | None, headers: Mapping[str, str]) -> bool:
    """Whether a browser on this machine made this connection, with no proxy between. A loopback peer may be None."""
    if any(FORWARDING_HEADER.search(name) for name in headers):
        return False
    try:
        if peer is not None and not ipaddress.ip_address(peer).is_loopback:
            return False
        origin = urlsplit(headers.get("Origin", ""))
    except ValueError:
        return False
    # A proxy may rewrite Host, but Origin still says where the browser found the page.
    return origin.hostname in THIS_MACHINE and origin.netloc == headers.get("Host")


def needs_secret() -> bool:
    if is_shared():
        return True
    if st.get_option("global.appTest"):  # Streamlit's AppTest runs the pages with no connection at all
        return False
    return not is_plainly_local(st.context.ip_address, st.context.headers)


def prepare() -> None:
    """As the server starts: shows a made-up secret in the terminal, if one will be needed."""
    st.secrets.load_if_toml_exists()  # Cloud's secrets become environment variables, but st.App reads them only later
    if is_shared():
        secret()


def secret() -> str | None:
    """None on a public host whose owner chose none: such a host may show its log to others."""
    if chosen := os.environ.get("PLAYGROUND_SECRET"):
        return chosen
    if hosts.is_public():
        return None
    _print_made_up_secret()
    return MADE_UP_SECRET


@cache
def _print_made_up_secret() -> None:
    print(f"Presenter's secret: {MADE_UP_SECRET}", flush=True)


@cache
def _pass_for(secret: str) -> str:
    """What the presenter's browser keeps. It proves the secret without giving it away."""
    return hashlib.pbkdf2_hmac("sha256", secret.encode(), b"playground-presenter", 100_000).hex()


def _equal(given: object, wanted: str) -> bool:
    return isinstance(given, str) and hmac.compare_digest(given.encode(errors="replace"), wanted.encode())


def _is_pass(given: object) -> bool:
    wanted = secret()
    return wanted is not None and _equal(given, _pass_for(wanted))


def is_presenter() -> bool:
    return not needs_secret() or _is_pass(st.session_state.get("pass"))


def remember_presenter() -> None:
    """Hands the presenter's browser its pass, and knows it again after a reload.

    No page waits for the browser's answer: everyone begins as a visitor, and a right pass starts the visit over.
    """
    if not needs_secret():
        return
    first_address = st.session_state.setdefault("first_address", st.query_params.to_dict())
    st.html("<style>.st-key-pass-keeper { display: none; }</style>")
    is_shown = bool(st.session_state.get("pass-keeper", {}).get("shown"))
    data = {"pass": st.session_state.get("pass"), "isShown": is_shown}
    shown = _pass_keeper(key="pass-keeper", data=data, on_shown_change=lambda: None).get("shown")
    if is_presenter() or not _is_pass(shown):
        return
    # The address may name what only the presenter can see, such as a saved model.
    st.session_state.clear()
    st.session_state["pass"] = shown
    if st.query_params.to_dict() != first_address:
        st.query_params.from_dict(first_address)
    st.rerun()


def sign_in() -> None:
    """Where the secret is needed, a box for it."""
    if not is_presenter():
        with st.expander("I am the presenter"):
            _ask_for_secret()


def join_address() -> str | None:
    """Where the room finds the app, with no slash at the end. None if there is no way in for others."""
    return os.environ.get("PLAYGROUND_ADDRESS", "").rstrip("/") or hosts.public_address()


def _ask_for_secret() -> None:
    if secret() is None:
        st.caption("This server has no presenter until its owner sets `PLAYGROUND_SECRET`.")
        return
    st.text_input(
        "Secret",
        type="password",
        key="secret",
        on_change=_try_secret,
        help="It is `PLAYGROUND_SECRET` or, if that is not set, in the server's terminal.",
    )
    if st.session_state.get("wrong_secret"):
        st.error("That is not the secret.")


def _try_secret() -> None:
    given = st.session_state["secret"].strip()
    wanted = secret()
    st.session_state["secret"] = ""
    if wanted is not None and _equal(given, wanted):
        st.session_state["pass"] = _pass_for(wanted)
    st.session_state["wrong_secret"] = not is_presenter()
