"""A course's work through the page, the command and Python, at its usual size and at ten times that."""

import time
from random import Random

from playwright.sync_api import sync_playwright

import playground
from benchmarks.isolation import alone, scratch
from benchmarks.scaling import command, saved
from playground.corpora import catalogue
from tests.browser.driving import CHROMIUM, QUIET, Visitor, serving


def cases():
    """For each: the task, the effort, and its files."""
    names = catalogue.load("names").works[0].text.split()
    speeches = "\n".join(work.text for work in catalogue.load("speeches").works)
    random = Random(1)
    terms = [(random.randrange(1000), random.randrange(1000)) for _ in range(200_000)]
    sums = [f"{a}+{b}\t{a + b}\n" for a, b in terms]
    return {
        "3,000 names": ("generate", "quick", ["\n".join(names[::10]), "\n".join(names)]),
        "100 KB of prose": ("next-char", "good", [speeches[:100_000], speeches[:1_000_000]]),
        "20,000 sums": ("translate", "good", ["".join(sums[:20_000]), "".join(sums)]),
    }


def lap(act):
    began = time.perf_counter()
    result = act()
    return time.perf_counter() - began, result


def in_python(task, effort, path):
    """From a fresh process, so the worker's start counts."""
    laps = {}
    laps["train"], model = lap(lambda: playground.train(task, path, effort=effort, out=scratch()))
    if model.task.has_pairs:
        laps["attempts"], _ = lap(model.attempts)
    else:
        laps["evaluate"], _ = lap(lambda: model.evaluate(path))
        laps["generate 200"], _ = lap(lambda: model.generate(count=200))
    laps["to_keras"], _ = lap(model.to_keras)
    return laps


def on_the_page(visitor, task, effort, path):
    """With a warm worker."""
    visitor.open(f"{task}?{task}.section=Train&{task}.train.source=upload&{task}.train.effort={effort}")
    if visitor.button("Remove data.txt").count():
        visitor.press("Remove data.txt")
    laps = {}
    laps["upload"], _ = lap(lambda: visitor.upload((path.name, path.read_bytes())))
    laps["train"], _ = lap(visitor.train)
    laps["answer"], _ = lap(lambda: visitor.press("Try it"))
    if task == "translate":
        laps["Mistakes"], _ = lap(lambda: visitor.section("Compare"))
    return laps


def main():
    with sync_playwright() as playwright, serving(scratch()) as server:
        visitor = Visitor(playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET), server).open("models")
        time.sleep(10)  # the worker warms up
        for name, (task, effort, texts) in cases().items():
            for size, path in zip((name, "ten times that"), map(saved, texts), strict=True):
                interfaces = {
                    "page": on_the_page(visitor, task, effort, path),
                    "command": {
                        "train": command("train", task, "--data", path, "--effort", effort, "--out", scratch())
                    },
                    "Python": alone(in_python, task, effort, path),
                }
                for interface, laps in interfaces.items():
                    times = ", ".join(f"{step} {seconds:.1f} s" for step, seconds in laps.items())
                    print(f"{size}, {interface}: {times}", flush=True)
