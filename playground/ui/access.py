"""Who is the presenter. This depends on how the server listens and on a secret, never on a client's address."""

import hashlib
import hmac
import json
import os
import secrets
from functools import cache

import streamlit as st

THIS_MACHINE = {"localhost", "127.0.0.1", "::1", "[::1]"}
COOKIE = "playground-presenter"


def is_shared() -> bool:
    """Whether anyone but this machine may be connected. No list of hosts means that any host is accepted."""
    hosts = {host.lower() for host in st.get_option("server.allowedHosts")}
    return st.get_option("server.address") not in THIS_MACHINE or not hosts or not hosts <= THIS_MACHINE


@cache
def secret() -> str:
    if not (chosen := os.environ.get("PLAYGROUND_SECRET")):
        chosen = secrets.token_urlsafe(12)
        print(f"Presenter's secret: {chosen}", flush=True)
    return chosen


@cache
def _pass() -> str:
    """What the presenter's browser keeps. It proves the secret without giving it away."""
    return hashlib.pbkdf2_hmac("sha256", secret().encode(), COOKIE.encode(), 100_000).hex()


def _equal(given: object, wanted: str) -> bool:
    return isinstance(given, str) and hmac.compare_digest(given.encode(errors="replace"), wanted.encode())


def is_presenter() -> bool:
    return not is_shared() or _equal(st.session_state.get("pass") or st.context.cookies.get(COOKIE), _pass())


def sign_in() -> None:
    """On a shared server: a box for the secret or, for the presenter, the way in for the room."""
    if not is_shared():
        return
    if not is_presenter():
        with st.expander("I am the presenter"):
            st.text_input(
                "Secret", type="password", key="secret", on_change=_try_secret, help="It was printed at launch."
            )
            if st.session_state.get("wrong_secret"):
                st.error("That is not the secret.")
        return
    if st.session_state.get("pass"):
        cookie = json.dumps(f"{COOKIE}={_pass()}; path=/; max-age=86400; samesite=strict")
        script = f"document.cookie = {cookie} + (location.protocol == 'https:' ? '; secure' : '')"
        st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
    if address := os.environ.get("PLAYGROUND_ADDRESS"):
        with st.expander("Invite the room"):
            invitation(address)


def invitation(address: str) -> None:
    import segno

    st.html(f'<img alt="QR code of the address" class="qr" src="{segno.make_qr(address).png_data_uri(scale=8)}">')
    st.code(address, language=None)


def _try_secret() -> None:
    right = _equal(st.session_state["secret"].strip(), secret())
    st.session_state.update({"pass": _pass() if right else None, "wrong_secret": not right, "secret": ""})
