"""Time to quality: each default recipe against the classic one in stock Keras."""

import os
import time
from importlib import import_module

import playground
from benchmarks.isolation import alone, train_here
from playground.corpora import built_in, catalogue
from playground.tasks import TASKS
from playground.training import costs

MEASURES = {"next-char": "accuracy", "words": "exact", "generate": "perplexity", "translate": "chrf"}


def ours(task):
    import_module("playground.training.engine.run")  # imports are not timed

    runs = []
    for seed in (0, 1):
        began = time.perf_counter()
        model = train_here(task, TASKS[task].usual_corpus, seed=seed)
        seconds = time.perf_counter() - began
        runs.append(
            (
                seconds,
                getattr(model.scores, MEASURES[task]),
                costs.seconds(model.recipe, model.dataset, compiled=bool(seed)),
            )
        )
        if task == "words":
            wanted = dict(built_in.EIGHT_WORDS) | {"loev": "사랑", "bogn": "봉구"}
            right = sum(model.translate(word).text == wanted[word] for word in wanted)
            print(f"  eight words, loev and bogn: {right} of 10")
    return runs


def theirs(task):
    from benchmarks import stock

    if task in ("words", "translate"):
        short = task == "translate" and not os.environ["BENCHMARK_FULL"]
        return stock.encoder_decoder(task, TASKS[task].usual_corpus, run_only=2 if short else None)
    return stock.next_char() if task == "next-char" else stock.generate()


def main(*tasks):
    for task in tasks or MEASURES:
        if not catalogue.is_present(TASKS[task].usual_corpus):
            print(f"{task}: skipped. It needs: rnn-playground download {TASKS[task].usual_corpus}")
            continue
        stock_seconds, quality = alone(theirs, task)
        if quality is None:
            quality = playground.load("eng-jpn-classic").scores.chrf
            print("translate: stock's time is projected from 2 epochs; its chrF is eng-jpn-classic's (see --full)")
        print(f"{task}: stock Keras {stock_seconds:.1f} s, {MEASURES[task]} {quality:.3f}")
        for name, (seconds, quality, estimate) in zip(("first run", "another seed"), alone(ours, task), strict=True):
            print(
                f"  {name}: {seconds:.1f} s = 1/{stock_seconds / seconds:.1f}, {MEASURES[task]} {quality:.3f}",
                f"(estimated {estimate:.1f} s)",
                flush=True,
            )
