"""The pages against a one-chart Streamlit app, in Chromium: launch, and each action to its redrawn chart."""

import shutil
import time
from statistics import median

import psutil
from playwright.sync_api import expect, sync_playwright

from benchmarks.isolation import scratch
from tests.browser.driving import CHART, CHROMIUM, COMMAND, QUIET, ROOT, Visitor, serving, streamlit

PATHS = ("", "next-char", "translate", "words", "generate", "models")
TABS = {
    "next-char": ("Memory", "Units", "Gates", "Sampling", "N-gram", "Compare"),
    "translate": ("States", "Gates", "Beam"),
    "words": ("Map",),
}
LAUNCHES, ACTIONS = 3, 6
# From the next key or click, to the frame after a chart in `area` has changed.
STOPWATCH = """area => { window.lap = new Promise(done => {
    let began;
    for (const kind of ['keydown', 'click'])
        addEventListener(kind, e => began ??= e.timeStamp, {capture: true, once: true});
    const charts = () => [...document.querySelectorAll(area + ' svg.marks')].map(chart => chart.innerHTML);
    const before = charts();
    const watcher = new MutationObserver(() => {
        if (began && charts().some((chart, n) => chart.length > 2000 && chart != before[n])) {
            watcher.disconnect();
            requestAnimationFrame(() => done(performance.now() - began));
        }
    });
    watcher.observe(document.body, {subtree: true, childList: true, attributes: true, characterData: true});
    setTimeout(() => done(NaN), 3000);
})}"""


def yardstick():
    # Away from this project's config.toml, but as private.
    script = shutil.copy(ROOT / "benchmarks" / "one_chart_app.py", scratch())
    return streamlit(script, "--server.address=127.0.0.1", "--browser.gatherUsageStats=false")


def launch(browser, command, path):
    began = time.perf_counter()
    with serving(scratch(), command, cwd=scratch()) as server:
        page = Visitor(browser, server).page
        page.goto(f"{server.url}/{path}")
        page.wait_for_function("chart => document.querySelector(chart)", arg=CHART)
        seconds = time.perf_counter() - began
        page.context.close()
    return seconds


def timed(visitor, act, area="[data-testid=stMain]"):
    laps = []
    for number in range(ACTIONS):
        visitor.page.evaluate(STOPWATCH, area)
        act(number)
        laps.append(visitor.page.evaluate("window.lap"))
        visitor.settle()
    return median(lap for lap in laps if lap == lap)


def keystroke(visitor):
    return lambda number: visitor.box.press("Backspace" if number % 2 else "s")


def actions(visitor, slider, steps):
    page = visitor.page
    visitor.box.press("End")
    found = {"keystroke": timed(visitor, keystroke(visitor))}
    found["slider"] = timed(visitor, lambda n: visitor.slider(slider).press("ArrowRight" if n % 2 else "ArrowLeft"))
    if steps:
        found["step"] = timed(visitor, lambda n: page.get_by_role("button", name=steps[n % 2]).first.click())
    return found


def main(*parts):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        if "actions" not in parts:
            rounds = [
                [launch(browser, yardstick(), ""), *(launch(browser, COMMAND, path) for path in PATHS)]
                for _ in range(LAUNCHES)
            ]
            least, *ours = map(median, zip(*rounds, strict=True))
            print(
                f"launch: one-chart app {least:.2f} s; "
                + ", ".join(f"/{p} {s / least:.2f}x" for p, s in zip(PATHS, ours, strict=True)),
                flush=True,
            )
        with serving(scratch(), yardstick(), cwd=scratch()) as server:
            least = actions(Visitor(browser, server).open(""), "Hidden size", ("Next", "Next"))
        print("one-chart app: " + ", ".join(f"{name} {ms:.0f} ms" for name, ms in least.items()))
        with serving(scratch()) as server:
            visitor = Visitor(browser, server).open("")
            time.sleep(10)  # the worker warms up
            for path in PATHS[1:5]:
                found = actions(visitor.open(path), "Epochs", path != "next-char" and ("Next", "Back"))
                print(
                    f"/{path}: " + ", ".join(f"{name} {ms / least[name]:.2f}x" for name, ms in found.items()),
                    flush=True,
                )
                visitor.open(path).box.press("End")
                for name in TABS.get(path, ()):
                    visitor.tab(name)
                    lap = timed(visitor, keystroke(visitor), ".st-key-tabs")
                    print(f"  {name} tab, keystroke: {lap / least['keystroke']:.2f}x")
            print(f"server memory after all that: {psutil.Process(server.pid).memory_info().rss / 1e6:.0f} MB")
            for path in PATHS[1:5]:
                visitor.open(f"{path}?{path}.hidden=64")
                began = time.perf_counter()
                visitor.sidebar.get_by_role("button", name="Train", exact=True).click()
                visitor.page.wait_for_function(
                    "chart => document.querySelector('[data-testid=stSidebar] ' + chart)", arg=CHART
                )
                print(f"/{path}: Train to the curve's first point {time.perf_counter() - began:.2f} s", flush=True)
                visitor.page.evaluate(
                    "[...document.querySelectorAll('button')].find(b => b.innerText == 'Stop')?.click()"
                )
                expect(visitor.heading).to_contain_text("Answered by my-", timeout=90_000)
