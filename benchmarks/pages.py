"""The pages against a one-chart Streamlit app, in Chromium: launch, a keystroke, a step, and Train."""

import shutil
import time
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.isolation import scratch
from playground.ui.pages import PAGES, TASK_PAGES
from tests.browser.driving import CHART, CHROMIUM, COMMAND, QUIET, ROOT, Visitor, serving, streamlit

LAUNCHES = 2
ACTIONS = 6
LONG_TEXT = ("the people of the town went down to see the new boat come in " * 17)[: 1000 - ACTIONS]

# What an answer has drawn: its figure or, where there is none, its charts or the game's text.
DRAWN = f"""() => {{
    const hosts = [...document.querySelectorAll("[class*=st-key-figure] *")].filter(each => each.shadowRoot);
    const figures = hosts.map(host => host.shadowRoot.querySelector(".figure")).filter(Boolean);
    return [...figures, ...document.querySelectorAll("{CHART}, .play-text")];
}}"""
# From the next key or click until all that is drawn has changed and been laid out, as seen once a frame.
# A step needs no server, so it is done when the event's handlers and the layout are.
STOPWATCH = f"""isLocal => {{ window.lap = new Promise(done => {{
    const drawn = {DRAWN};
    const look = part => part.dataset.step ?? part.innerHTML;
    const before = drawn().map(part => [part, look(part)]);
    const isNew = (part, number) => part !== before[number][0] || look(part) !== before[number][1];
    function begin(event) {{
        const finish = () => {{
            drawn()[0].getBoundingClientRect();
            done(performance.now() - event.timeStamp);
        }};
        const poll = () => (drawn().length && drawn().every(isNew) ? finish() : requestAnimationFrame(poll));
        if (isLocal) addEventListener("click", () => (isNew(drawn()[0], 0) ? finish() : done(NaN)), {{ once: true }});
        else poll();
    }}
    addEventListener("keydown", begin, {{ capture: true, signal: (window.timing = new AbortController()).signal }});
    addEventListener("click", begin, {{ capture: true, signal: timing.signal }});
    setTimeout(() => done(NaN), 5000);
}}).finally(() => timing.abort()) }}"""


def yardstick():
    # Away from this project's config.toml, but as private.
    script = shutil.copy(ROOT / "benchmarks" / "one_chart_app.py", scratch())
    return streamlit(script, "--server.address=127.0.0.1", "--browser.gatherUsageStats=false")


def launch(browser, command, path):
    began = time.perf_counter()
    with serving(scratch(), command, cwd=scratch()) as server:
        page = Visitor(browser, server).page
        page.goto(f"{server.url}/{path}")
        page.wait_for_function(f"({DRAWN})().length")
        seconds = time.perf_counter() - began
        page.context.close()
    return seconds


def launches(browser):
    rounds = []
    for _ in range(LAUNCHES):
        rounds.append([launch(browser, yardstick(), ""), *(launch(browser, COMMAND, path) for path in PAGES)])
    floor, *ours = map(median, zip(*rounds, strict=True))
    ratios = ", ".join(f"/{path} {seconds / floor:.2f}x" for path, seconds in zip(PAGES, ours, strict=True))
    print(f"launch to the first figure: one-chart app {floor:.2f} s; {ratios}", flush=True)


def timed(visitor, act, is_local=False):
    """In milliseconds. NaN if any action drew nothing new."""
    laps = []
    for number in range(ACTIONS):
        visitor.page.evaluate(STOPWATCH, is_local)
        act(number)
        laps.append(visitor.page.evaluate("window.lap"))
        visitor.settle()
    return median(laps) if all(lap == lap for lap in laps) else float("nan")


def keystroke(visitor, box, keys="sandwich"):
    """Each makes a text that is new, so that no cache can answer."""
    box.press("ControlOrMeta+End")
    return timed(visitor, lambda number: box.press(keys[number]))


def step(visitor):
    first = "Next" if visitor.figure.get_by_role("button", name="Next").is_enabled() else "Back"
    controls = [first, "Back" if first == "Next" else "Next"]
    return timed(visitor, lambda number: visitor.figure.get_by_role("button", name=controls[number % 2]).click(), True)


def floor_of_actions(browser):
    with serving(scratch(), yardstick(), cwd=scratch()) as server:
        visitor = Visitor(browser, server)
        visitor.page.goto(server.url)
        visitor.page.locator(CHART).wait_for()
        floor = {
            "keystroke": keystroke(visitor.settle(), visitor.page.get_by_role("textbox")),
            "step": timed(visitor, lambda _: visitor.button("Next").click()),
        }
        visitor.page.context.close()
    print(f"one-chart app: keystroke {floor['keystroke']:.0f} ms, step {floor['step']:.0f} ms", flush=True)
    return floor


def actions(visitor, floor):
    cases = {f"/{path}": path for path in TASK_PAGES}
    for path in ("next-char", "translate"):
        cases[f"/{path}, 1,000 characters"] = f"{path}?{path}.text={LONG_TEXT}"
    for name, path in cases.items():
        visitor.open(path)
        keys = "a,b,c," if path == "generate" else "sandwich"  # to kajii, any run of letters is one unknown word
        laps = {"keystroke": keystroke(visitor, visitor.box, keys), "step": step(visitor)}
        print(
            f"{name}: " + ", ".join(f"{kind} {ms:.0f} ms ({ms / floor[kind]:.2f}x)" for kind, ms in laps.items()),
            flush=True,
        )


def training(visitor):
    (worker,) = psutil.Process(visitor.server.pid).children()
    for path in TASK_PAGES:
        visitor.open(f"{path}?{path}.section=Train")
        began = time.perf_counter()
        used = sum(worker.cpu_times()[:2])
        visitor.page.locator(".st-key-train button").click()
        visitor.main.locator(".samples dd").first.wait_for(timeout=120_000)
        first = time.perf_counter() - began
        visitor.button("Try it").wait_for(timeout=120_000)
        print(
            f"/{path}: Train to the first sample {first:.1f} s, and to the model {time.perf_counter() - began:.1f} s,",
            f"with {sum(worker.cpu_times()[:2]) - used:.1f} s of the worker's processor time.",
            visitor.main.locator(".st-key-last-run .label").inner_text(),
            flush=True,
        )


def main(*parts):
    """`pages:launch`, `pages:actions` or `pages:train` runs one part."""
    parts = parts or ("launch", "actions", "train")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        if "launch" in parts:
            launches(browser)
        floor = floor_of_actions(browser) if "actions" in parts else None
        with serving(scratch()) as server:
            visitor = Visitor(browser, server).open("models")
            time.sleep(10)  # the worker warms up
            if floor:
                actions(visitor, floor)
                print(f"server memory after all that: {psutil.Process(server.pid).memory_info().rss / 1e6:.0f} MB")
            if "train" in parts:
                training(visitor)
