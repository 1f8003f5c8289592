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

# Counts the reruns that the page asks for, and notes whether the server has run since the last one.
WATCH_RUNS = """
window.runs = { asked: 0, owed: true, calm: 0 };
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) {
    if (message[0] === 0x5a) Object.assign(runs, { asked: runs.asked + 1, owed: true, calm: 0 });  // rerun_script
    this.onceHeard ??= this.addEventListener("message", () => Object.assign(runs, { owed: false, calm: 0 })) ?? true;
    return send.call(this, message);
};
"""
# Asked once a frame.
IS_AT_REST = """() => {
    const isIdle = document.querySelector("[data-testid=stApp]")?.dataset.testScriptState === "notRunning";
    const isDrawn = !document.querySelector("[data-testid=stSkeleton], [data-testid=stVegaLiteChart]:not(:has(svg))");
    runs.calm = isIdle && isDrawn && !runs.owed ? runs.calm + 1 : 0;
    return runs.calm > 4;
}"""

expect.set_options(timeout=PATIENCE)


def streamlit(script, *options):
    return (sys.executable, "-m", "streamlit", "run", str(script), "--server.port={port}", *options)


@contextmanager
def serving(home, command=COMMAND, cwd=ROOT, base="", **environment):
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
                urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{server.url}{base}/_stcore/health"),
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
        self.server = server
        self.outside = []
        self.errors = []
        self.page = browser.new_context(viewport={"width": width, "height": height}, **options).new_page()
        self.page.set_default_timeout(PATIENCE)
        self.page.add_init_script(WATCH_RUNS)
        self.page.on("request", self._note)
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.rail = self.page.locator(".st-key-rail")
        self.main = self.page.locator(".st-key-page")
        self.answer = self.page.locator(".st-key-answer, .st-key-stale-answer")
        self.figure = self.answer.locator(".figure").first
        self.sentence = self.figure.locator(".sentence")
        self.output = self.answer.locator(".answer b")
        self.box = self.page.locator(".text-box")

    def _note(self, request):
        if not request.url.startswith((self.server.url, "data:", "blob:")):
            self.outside.append(request.url)

    @property
    def address(self):
        return self.page.evaluate("location.pathname.slice(1) + location.search")

    def open(self, path):
        self.page.goto(f"{self.server.url}/{path}")
        self.page.locator(".st-key-address").wait_for(state="attached")
        expect(self.page.get_by_role("dialog")).to_have_count(0)  # such as "Page not found"
        return self.settle()

    def settle(self):
        """Wait until the server has answered all that was sent to it, and the page has drawn that."""
        self.page.wait_for_function(IS_AT_REST)
        expect(self.page.get_by_test_id("stException")).to_have_count(0)
        return self

    @contextmanager
    def answered(self):
        """Around an action that the server hears of."""
        sent = self.page.evaluate("runs.asked")
        yield
        self.page.wait_for_function("sent => runs.asked > sent", arg=sent)
        self.settle()

    def type(self, text):
        with self.answered():
            self.box.fill(text)

    def enter(self, text):
        with self.answered():
            self.box.fill(text)
            self.box.press("Enter")

    def click(self, target):
        with self.answered():
            target.click()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str)).first

    def press(self, name):
        self.click(self.button(name))

    def step(self, control="Next"):
        self.click(self.figure.get_by_role("button", name=control, exact=True))

    def pick(self, number):
        self.click(self.figure.locator(".candidate").nth(number))

    def bar(self, symbol):
        return self.answer.get_by_label(f"Add {symbol}", exact=True)

    def slider(self, name):
        return self.page.locator(f"input[type=range][aria-label='{name}']")

    def slide(self, name, *keys):
        for key in keys:
            with self.answered():
                self.slider(name).press(key)

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label).first
        box.click()
        box.fill(option)
        self.click(self.page.get_by_role("option", name=option).first)

    def select(self, option):
        """One of a row of options."""
        self.click(self.main.get_by_test_id("stButtonGroup").get_by_text(option, exact=True))

    def section(self, name):
        self.select(name)
        return self.page.locator(".st-key-section, .st-key-training")

    def go(self, title):
        self.click(self.page.locator(".st-key-links").get_by_role("link", name=title))
        expect(self.page.locator(".st-key-here")).to_have_text(title)

    def upload(self, *files):
        payloads = [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files]
        with self.answered():
            self.page.locator("input[type=file]").set_input_files(payloads)

    def train(self):
        """With Train open."""
        self.page.locator(".st-key-train button").click()
        self.button("Stop").wait_for()
        self.button("Try it").wait_for(timeout=150_000)
        return self.settle()
