import http.client
import re
import shutil

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driving import COMMAND, ROOT, serving, streamlit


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
    assert (websocket_status(server, "localhost"), websocket_status(server, "foreign.test")) == (101, 403)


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
        train = visitor.sidebar.get_by_role("button", name="Train", exact=True)
        expect(visitor.heading).to_contain_text("Answered by eng-jpn")
        expect(train).to_have_count(0)
        expect(visitor.tab("Data")).to_have_text("Only the presenter can train on this server.")
        visitor.type("for my eyes")
        assert not psutil.Process(server.pid).children()

        presenter = visit(server, "translate")
        secret = environment.get("PLAYGROUND_SECRET") or re.search("secret: (.+)", server.log.read_text("utf-8"))[1]
        presenter.sidebar.get_by_text("I am the presenter").click()
        for attempt, outcome in (("guess", "That is not the secret"), (secret, "Train on")):
            presenter.sidebar.get_by_label("Secret", exact=True).fill(attempt)
            presenter.page.keyboard.press("Enter")
            expect(presenter.sidebar).to_contain_text(outcome)
        presenter.settle().open("translate?translate.model=private")
        expect(presenter.heading).to_contain_text("Answered by private")
        expect(presenter.tab("History")).not_to_contain_text("for my eyes")
        assert secret not in presenter.page.url + presenter.page.content() + str(presenter.page.context.cookies())

        visitor.open("models?model=private")
        expect(visitor.page.locator("body")).not_to_contain_text(re.compile("private|Import|Delete|Train further"))
        if "--share" in command:
            expect(visitor.open("").page.get_by_alt_text("QR code of the address")).to_be_visible()
