"""Records the README's animation from the real app: python -m docs.record"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driving import CHROMIUM, QUIET, Visitor, serving

SHOTS_A_STEP = 7
STEP_MS = 1000
# Holds every animation in the figure at one moment, so that a slow machine records the same motion as a quick one.
FREEZE = """(figure, time) => figure.getAnimations({ subtree: true }).forEach(animation => {
    animation.pause();
    animation.currentTime = time;
})"""

frames = []
durations = []


def shoot(visitor, milliseconds):
    frames.append(Image.open(io.BytesIO(visitor.page.screenshot())).convert("RGB"))
    durations.append(milliseconds)


def step(visitor, rest=500):
    visitor.figure.evaluate(
        f"figure => {{ figure.querySelector('[data-control=next]').click(); ({FREEZE})(figure, 0) }}"
    )
    for number in range(1, SHOTS_A_STEP + 1):
        visitor.figure.evaluate(FREEZE, number * STEP_MS / SHOTS_A_STEP)
        shoot(visitor, 90 if number < SHOTS_A_STEP else rest)
    visitor.figure.evaluate("figure => figure.getAnimations({ subtree: true }).forEach(each => each.cancel())")


def still(visitor, milliseconds):
    visitor.figure.evaluate(FREEZE, 2 * STEP_MS)
    shoot(visitor, milliseconds)


with tempfile.TemporaryDirectory() as home, serving(home) as server, sync_playwright() as playwright:
    visitor = Visitor(playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET), server, height=680)
    still(visitor.open("translate?translate.text=My+aunt+bought+a+red+boat."), 1200)
    for _ in range(5):
        step(visitor)
    visitor.open("next-char?next-char.text=once+upon+")
    for letter in "a ti":
        still(visitor, 700)
        visitor.type(visitor.box.input_value() + letter)
    still(visitor, 1200)
    quoting = 'He smiled. "I am glad," he said.'
    visitor.open(
        f"next-char?next-char.model=war-and-peace&next-char.text={quoting}&next-char.unit=1,c,96&next-char.step=12"
    )
    for _ in range(4):
        step(visitor, rest=400)

frames[0].save(
    Path(__file__).with_name("playground.gif"), save_all=True, append_images=frames[1:], duration=durations, loop=0
)
