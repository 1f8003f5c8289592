"""Starts the real server and drives it in Chromium. The benchmarks and the recording script use this too."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
COMMAND = (sys.executable, "-m", "playground", "--port={port}")
CHART = "[data-testid=stVegaLiteChart] svg.marks"

PATIENCE = 30_000  # milliseconds

expect.set_options(timeout=PATIENCE)


def streamlit(script, *options):
    return (sys.executable, "-m", "streamlit", "run", str(script), "--server.port={port}", *options)


@contextmanager
def serving(home, command=COMMAND, cwd=ROOT, **environment):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    variables = {
        name: value for name, value in os.environ.items() if not name.startswith(("PLAYGROUND_", "PYTHONPATH"))
    }
    variables |= {"PLAYGROUND_HOME": str(home), "STREAMLIT_SERVER_HEADLESS": "true"} | environment
    Path(home).mkdir(parents=True, exist_ok=True)
    log = Path(home, f"server-{port}.log")
    with log.open("wb") as output:
        line = [str(part).replace("{port}", str(port)) for part in command]
        server = subprocess.Popen(line, cwd=cwd, env=variables, stdout=output, stderr=subprocess.STDOUT)
    server.url, server.port, server.log = f"http://127.0.0.1:{port}", port, log
    try:
        for _ in range(3000):
            assert server.poll() is None, log.read_text("utf-8")
            with (
                suppress(OSError),
                urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{server.url}/_stcore/health"),
            ):
                break
            time.sleep(0.02)
        yield server
    finally:
        server.kill()
        server.wait()
    assert "Traceback" not in log.read_text("utf-8"), log.read_text("utf-8")


class Visitor:
    """A browser tab, with the things that a person does on these pages."""

    def __init__(self, browser, server, width=1280, height=720, **options):
        self.server, self.outside, self.errors = server, [], []
        self.page = browser.new_context(viewport={"width": width, "height": height}, **options).new_page()
        self.page.set_default_timeout(PATIENCE)
        self.page.on("request", self._note)
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.sidebar = self.page.get_by_test_id("stSidebar")
        self.heading = self.page.locator(".st-key-heading")
        self.answer = self.page.locator(".st-key-answer")
        self.tabs = self.page.locator(".st-key-tabs")
        self.box = self.page.get_by_test_id("stMain").get_by_role("textbox").first

    def _note(self, request):
        if not request.url.startswith((self.server.url, "data:", "blob:")):
            self.outside.append(request.url)

    def open(self, path):
        self.page.goto(f"{self.server.url}/{path}")
        expect(self.page.locator(CHART).first).to_be_visible()
        expect(self.page.get_by_role("dialog")).to_have_count(0)  # such as "Page not found"
        return self.settle()

    def settle(self):
        self.page.wait_for_timeout(250)
        expect(self.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        expect(self.page.get_by_test_id("stException")).to_have_count(0)
        return self

    def type(self, text):
        self.box.fill(text)
        self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=name not in ("Back", "Next")).first.click()
        self.settle()

    def slider(self, name):
        return self.page.locator(f"input[type=range][aria-label='{name}']")

    def slide(self, name, *keys):
        for key in keys:
            self.slider(name).press(key)
            self.settle()

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label).first
        box.scroll_into_view_if_needed()  # scrolling would close the list again
        self.settle()
        box.click()
        self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def tab(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()
        expect(self.page.get_by_role("tabpanel", name=name, exact=True).locator("p, td").first).to_be_visible()
        return self.settle().page.get_by_role("tabpanel", name=name, exact=True)

    def go(self, title):
        self.page.get_by_test_id("stTopNavLink").filter(has_text=title).click()
        expect(self.page.get_by_role("heading", name=title, exact=True)).to_be_visible()
        self.settle()

    def click_label(self, area, text):
        """Click where a chart has drawn this text, or just to the right of an axis label."""
        label = area.locator("svg.marks text").get_by_text(text, exact=True).first
        label.scroll_into_view_if_needed()
        box = label.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.settle()

    def click_bar(self, number):
        bar = self.answer.locator("svg.marks g.mark-rect").last.locator("path").nth(number)
        bar.click(force=True)
        self.settle()

    def drawn(self, area=None):
        """All that the charts and text of an area show, to tell whether it has changed."""
        return (area or self.answer).evaluate(
            "e => e.innerText + [...e.querySelectorAll('svg.marks')].map(s => s.innerHTML).join()"
        )

    def train(self):
        self.sidebar.get_by_role("button", name="Train", exact=True).click()
        expect(self.heading).to_contain_text("Answered by my-", timeout=150_000)
        self.settle()
