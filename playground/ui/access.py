"""Who is the presenter. Whoever has the secret or, on a server that is not shared, is plainly on this machine."""

import hashlib
import hmac
import ipaddress
import json
import os
import re
import secrets
from collections.abc import Mapping
from functools import cache
from urllib.parse import urlsplit

import streamlit as st

from playground.ui import hosts

THIS_MACHINE = {"localhost", "127.0.0.1", "::1", "[::1]"}
FORWARDING_HEADER = re.compile(r"forwarded|^via$|-ip$", re.I)  # X-Forwarded-For, X-Real-IP and their kin
COOKIE = "playground-presenter"
MADE_UP_SECRET = secrets.token_urlsafe(12)


def is_shared() -> bool:
    """Whether the server is set up for others to connect. No list of hosts means that any host is accepted."""
    if os.environ.get("PLAYGROUND_SECRET") or st.get_option("server.address") not in THIS_MACHINE:
        return True
    allowed = {host.lower() for host in st.get_option("server.allowedHosts")}
    return not allowed or not allowed <= THIS_MACHINE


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


@cache
def secret() -> str:
    if chosen := os.environ.get("PLAYGROUND_SECRET"):
        return chosen
    print(f"Presenter's secret: {MADE_UP_SECRET}", flush=True)
    return MADE_UP_SECRET


@cache
def _pass() -> str:
    """What the presenter's browser keeps. It proves the secret without giving it away."""
    return hashlib.pbkdf2_hmac("sha256", secret().encode(), COOKIE.encode(), 100_000).hex()


def _equal(given: object, wanted: str) -> bool:
    return isinstance(given, str) and hmac.compare_digest(given.encode(errors="replace"), wanted.encode())


def is_presenter() -> bool:
    return not needs_secret() or _equal(st.session_state.get("pass") or st.context.cookies.get(COOKIE), _pass())


def sign_in() -> None:
    """Where the secret is needed: a box for it or, for the presenter, the way in for the room."""
    if not needs_secret():
        return
    if not is_presenter():
        with st.expander("I am the presenter"):
            st.text_input(
                "Secret",
                type="password",
                key="secret",
                on_change=_try_secret,
                help="See the server's terminal.",
            )
            if st.session_state.get("wrong_secret"):
                st.error("That is not the secret.")
        return
    if st.session_state.get("pass"):
        cookie = json.dumps(f"{COOKIE}={_pass()}; path=/; max-age=86400; samesite=strict")
        script = f"document.cookie = {cookie} + (location.protocol == 'https:' ? '; secure' : '')"
        st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
    if address := join_address():
        with st.expander("Invite the room"):
            invitation(address)


def join_address() -> str | None:
    """Where the room finds the app, with no slash at the end. None if there is no way in for others."""
    return os.environ.get("PLAYGROUND_ADDRESS", "").rstrip("/") or hosts.public_address()


def invitation(address: str) -> None:
    import segno

    st.html(f'<img alt="QR code of the address" class="qr" src="{segno.make_qr(address).png_data_uri(scale=8)}">')
    st.code(address, language=None)


def _try_secret() -> None:
    right = _equal(st.session_state["secret"].strip(), secret())
    st.session_state.update({"pass": _pass() if right else None, "wrong_secret": not right, "secret": ""})
