"""--effort good on a user's own data, against the n-gram. No setting was chosen on these texts."""

import inspect
import logging
import tarfile
import time

from benchmarks.isolation import alone, train_here
from playground.corpora import catalogue


def run(task, options):
    import playground.training.engine.run  # noqa: F401  # imports are not timed

    began = time.perf_counter()
    model = train_here(task, effort="good", **options)
    return time.perf_counter() - began, model.recipe.epochs, model.scores


def main():
    alice, _, holmes = (work.text for work in catalogue.load("novels").works)
    speeches = "\n".join(work.text for work in catalogue.load("speeches").works)
    texts = {
        "100 KB of a novel": {"text": alice[:100_000]},
        "100 KB of speeches": {"text": speeches[-100_000:]},
        "100 KB of Python": {"text": (inspect.getsource(logging) + inspect.getsource(tarfile))[:100_000]},
        "1 MB of speeches": {"text": speeches[:1_000_000]},
        "200 KB of a novel, from war-and-peace": {"text": holmes[-200_000:], "start_from": "war-and-peace"},
    }
    for name, options in texts.items():
        seconds, epochs, scores = alone(run, "next-char", options | {"data": ()})
        gain = 1 - scores.loss / scores.baseline.loss
        losses = f"loss {scores.loss:.3f}, n-gram {scores.baseline.loss:.3f}: {gain:.1%} better"
        print(f"{name}: {seconds:.0f} s, {epochs} epochs, {losses}", flush=True)
    seconds, epochs, scores = alone(run, "translate", {"data": "sums"})
    print(f"20,000 sums: {seconds:.0f} s, {epochs} epochs, {scores.exact:.1%} exactly right")
