"""Records the README's animation from the real app: python -m docs.record"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driving import CHROMIUM, QUIET, Visitor, serving

frames, durations = [], []


def shoot(visitor, milliseconds):
    visitor.settle().page.mouse.move(0, 719)
    visitor.page.wait_for_timeout(250)
    frames.append(Image.open(io.BytesIO(visitor.page.screenshot())).convert("RGB"))
    durations.append(milliseconds)


with tempfile.TemporaryDirectory() as home, serving(home) as server, sync_playwright() as playwright:
    visitor = Visitor(playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET), server)
    visitor.open("next-char?next-char.text=thank+you+v")
    for letter in "ery m":
        shoot(visitor, 600)
        visitor.box.press("End")
        visitor.box.press_sequentially(letter)
    shoot(visitor, 1200)
    visitor.open("translate?translate.step=0")
    for _ in range(6):
        shoot(visitor, 800)
        visitor.press("Next")
    visitor.open("generate")
    shoot(visitor, 2200)

frames[0].save(
    Path(__file__).with_name("playground.gif"), save_all=True, append_images=frames[1:], duration=durations, loop=0
)
