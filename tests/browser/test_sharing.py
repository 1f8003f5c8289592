import http.client
import re
import shutil
from contextlib import contextmanager
from types import SimpleNamespace

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driving import COMMAND, ROOT, serving, streamlit
from tests.browser.proxies import WEBSOCKETS, free_port, nginx


def websocket_status(server, host):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    headers = {
        "Upgrade": "websocket",
        "Connection": "Upgrade",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    connection.request("GET", "/_stcore/stream", headers=headers | {"Host": host, "Origin": f"http://{host}"})
    return connection.getresponse().status


def test_by_default_only_this_machine_connects(server):
    listening = [c.laddr.ip for c in psutil.Process(server.pid).net_connections() if c.status == psutil.CONN_LISTEN]
    assert listening == ["127.0.0.1"]
    assert websocket_status(server, "localhost") == 101
    for host in ("foreign.test", "streamlit.app.foreign.test", "foreignstreamlit.app"):
        assert websocket_status(server, host) == 403


@pytest.mark.parametrize(
    ("command", "environment"),
    [
        ((*COMMAND, "--share"), {"PLAYGROUND_SECRET": "open sesame"}),
        (streamlit("streamlit_app.py", "--server.allowedHosts=*"), {}),
    ],
    ids=["--share", "behind a proxy"],
)
def test_visitors_only_explore_and_the_secret_makes_a_presenter(visit, home, command, environment):
    shutil.copytree(ROOT / "tests" / "format-1" / "translator", home / "models" / "private")
    with serving(home, command, **environment) as server:
        visitor = visit(server, "translate?translate.model=private")
        expect(visitor.figure).to_contain_text("eng-jpn ·")
        visitor.enter("for my eyes")
        expect(visitor.section("Train")).to_contain_text("Only the presenter can train on this server.")
        expect(visitor.page.locator(".st-key-train")).to_have_count(0)
        assert not psutil.Process(server.pid).children()

        presenter = visit(server, "translate?translate.section=Train")
        secret = environment.get("PLAYGROUND_SECRET") or re.search("secret: (.+)", server.log.read_text("utf-8"))[1]
        presenter.rail.get_by_text("I am the presenter").click()
        for attempt, outcome in (("guess", "That is not the secret"), (secret, "Train will read")):
            presenter.rail.get_by_label("Secret", exact=True).fill(attempt)
            presenter.page.keyboard.press("Enter")
            expect(presenter.page.locator("body")).to_contain_text(outcome)
        presenter.settle().open("translate?translate.model=private")
        expect(presenter.figure).to_contain_text("private ·")
        expect(presenter.section("Compare")).not_to_contain_text("for my eyes")
        kept = str(presenter.page.context.cookies())
        assert "playground-presenter" in kept
        assert secret not in presenter.page.url + presenter.page.content() + kept

        visitor.open("models?model=private")
        expect(visitor.page.locator("body")).not_to_contain_text(re.compile("private|Import|Delete|Train further"))
        if "--share" in command:
            expect(visitor.open("").page.get_by_alt_text("QR code of the address")).to_be_visible()


@contextmanager
def behind_nginx(server, folder, host, headers):
    """The server as a browser meets it at `host`. Chromium takes every name under .localhost for loopback."""
    port = free_port()
    location = f"location / {{ proxy_pass {server.url}; {WEBSOCKETS} {headers} }}"
    with nginx(folder, port, f"server {{ listen 127.0.0.1:{port}; {location} }}"):
        yield SimpleNamespace(url=f"http://{host}:{port}")


def sees_saved_models(visitor):
    return "private" in visitor.page.get_by_test_id("stApp").text_content()


def sign_in(visitor, secret):
    visitor.page.get_by_text("I am the presenter").click()
    visitor.page.get_by_label("Secret", exact=True).fill(secret)
    visitor.page.keyboard.press("Enter")
    expect(visitor.page.get_by_text("I am the presenter")).to_have_count(0)
    return visitor.settle()


def test_behind_nginx_only_the_secret_makes_a_presenter(visit, home, tmp_path):
    shutil.copytree(ROOT / "tests" / "format-1" / "translator", home / "models" / "private")
    proxies = [
        ("rnn.localhost", ""),  # nginx's default: Host becomes the address of the server behind it
        ("rnn.localhost", "proxy_set_header Host localhost;"),
        ("127.0.0.1", "proxy_set_header Host $http_host; proxy_set_header X-Forwarded-For $remote_addr;"),
    ]
    with serving(home, streamlit("streamlit_app.py", "--server.corsAllowedOrigins=http://rnn.localhost")) as server:
        assert sees_saved_models(visit(server, "models"))
        assert "secret" not in server.log.read_text("utf-8")
        for host, headers in proxies:
            with behind_nginx(server, tmp_path, host, headers) as proxy:
                visitor = visit(proxy, "models")
                assert not sees_saved_models(visitor), headers
                sign_in(visitor, re.search("secret: (.+)", server.log.read_text("utf-8"))[1])
                assert sees_saved_models(visitor), headers
                visitor.page.close()


def test_a_chosen_secret_is_needed_even_on_this_machine(visit, home):
    shutil.copytree(ROOT / "tests" / "format-1" / "translator", home / "models" / "private")
    with serving(home, PLAYGROUND_SECRET="open sesame") as server:
        visitor = visit(server, "models")
        assert not sees_saved_models(visitor)
        assert sees_saved_models(sign_in(visitor, "open sesame"))

        (cookie,) = [each for each in visitor.page.context.cookies() if each["name"] == "playground-presenter"]
        visitor.page.context.add_cookies([cookie | {"value": "of-an-earlier-secret"}])
        assert not sees_saved_models(visitor.open("models"))
