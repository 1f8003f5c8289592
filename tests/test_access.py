import tomllib
from types import SimpleNamespace

import pytest
import streamlit as st

from playground import paths
from playground.ui import access
from playground.ui.access import is_plainly_local

LOCAL = {"Host": "localhost:8501", "Origin": "http://localhost:8501", "Upgrade": "websocket"}


@pytest.mark.parametrize("host", ["localhost:8501", "127.0.0.1:8501", "[::1]:8501", "localhost"])
def test_a_browser_on_this_machine_is_local(host):
    assert is_plainly_local(None, {"Host": host, "Origin": f"http://{host}"})


@pytest.mark.parametrize("peer", ["192.168.1.20", "2001:db8::1", "not an address"])
def test_another_machine_is_not_local_whatever_its_headers_say(peer):
    assert not is_plainly_local(peer, LOCAL)


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Host": "localhost:8501"},
        {"Host": "rnn.example.org", "Origin": "https://rnn.example.org"},
        LOCAL | {"Host": "rnn.example.org"},
        LOCAL | {"Origin": "https://rnn.example.org"},
        LOCAL | {"Origin": "http://localhost:3000"},
        LOCAL | {"Origin": "null"},
        LOCAL | {"Origin": "http://["},
        *(LOCAL | {name: "127.0.0.1"} for name in ("Forwarded", "X-Forwarded-For", "X-Real-Ip", "Via")),
    ],
)
def test_any_sign_of_a_proxy_or_another_site_is_not_local(headers):
    assert not is_plainly_local(None, headers)


@pytest.fixture
def server(monkeypatch):
    """The shipped settings, and a connection that looks like a browser on this machine."""
    shipped = tomllib.loads((paths.APP / ".streamlit" / "config.toml").read_text("utf-8"))
    options = {f"{section}.{name}": value for section in shipped for name, value in shipped[section].items()}
    context = SimpleNamespace(ip_address=None, headers=dict(LOCAL))
    monkeypatch.setattr(st, "get_option", options.get)
    monkeypatch.setattr(st, "context", context)
    monkeypatch.setattr(st, "session_state", {})
    for name in ("PLAYGROUND_SECRET", "PLAYGROUND_ADDRESS", "SPACE_HOST"):
        monkeypatch.delenv(name, raising=False)
    return SimpleNamespace(options=options, headers=context.headers)


@pytest.fixture(params=["cloud", "space"])
def public_host(request, server, monkeypatch):
    if request.param == "cloud":
        server.options.update({"server.runOnSave": True, "browser.gatherUsageStats": True})
    else:
        monkeypatch.setenv("SPACE_HOST", "someone-rnn.hf.space")


def enter(secret):
    st.session_state["secret"] = secret
    access._try_secret()


def test_the_shipped_settings_make_a_presenter_of_this_machine_alone(server):
    assert access.is_presenter()
    server.headers.update(Host="rnn.streamlit.app", Origin="https://rnn.streamlit.app")
    assert not access.is_presenter()


def test_a_public_host_with_no_secret_has_no_presenter_and_prints_none(public_host, capsys):
    access._print_made_up_secret.cache_clear()
    access.prepare()
    assert not access.is_presenter()
    for guess in ("", "None", access.MADE_UP_SECRET):
        enter(guess)
        assert not access.is_presenter()
    assert access.MADE_UP_SECRET not in capsys.readouterr().out


def test_a_new_secret_signs_the_presenter_out(public_host, monkeypatch):
    monkeypatch.setenv("PLAYGROUND_SECRET", "first")
    enter("first")
    assert access.is_presenter()
    monkeypatch.setenv("PLAYGROUND_SECRET", "second")
    assert not access.is_presenter()


@pytest.mark.parametrize(
    ("environment", "host", "address"),
    [
        ({}, "localhost:8501", None),
        ({}, "rnn.streamlit.app", "https://rnn.streamlit.app"),
        ({"SPACE_HOST": "someone-rnn.hf.space,rnn.example.org"}, "localhost", "https://someone-rnn.hf.space"),
        ({"PLAYGROUND_ADDRESS": "https://rnn.example.org/"}, "rnn.streamlit.app", "https://rnn.example.org"),
    ],
)
def test_the_room_joins_at_the_chosen_address_or_else_the_public_one(server, monkeypatch, environment, host, address):
    server.headers["Host"] = host
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert access.join_address() == address
