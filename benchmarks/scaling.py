"""Each feature at its usual size and ten times that, on data that no recipe was tuned on."""

import subprocess
import sys
import time

from benchmarks.isolation import alone, scratch, train_here
from playground.corpora import catalogue
from playground.training import costs


def command(*arguments, lines=()):
    began = time.perf_counter()
    line = [sys.executable, "-m", "playground", *map(str, arguments)]
    subprocess.run(line, input="\n".join(lines).encode(), capture_output=True, check=True)
    return time.perf_counter() - began


def saved(text):
    (path := scratch() / "data.txt").write_text(text, "utf-8")
    return path


def training(task, paths, settings):
    import playground.training.engine.run  # noqa: F401  # imports are not timed

    models = [train_here(task, path, **settings) for path in paths]
    return [
        (m.member.seconds, costs.seconds(m.recipe, m.dataset, compiled=task == "next-char" and m is not models[0]))
        for m in models
    ]


def main():
    plays, pairs = catalogue.load("shakespeare").works[0].text, catalogue.load("jpn-eng").pairs[40_000:50_000]
    japanese = "\n".join(work.text for work in catalogue.load("four-authors").works[:40])
    texts, sentences = (
        [saved(text[: size * n]) for n in (1, 10)] for text, size in ((plays, 50_000), (japanese, 30_000))
    )
    tables = [saved("".join(f"{a}\t{b}\n" for a, b in pairs[: 1000 * n])) for n in (1, 10)]
    inputs = [[source for source, _ in pairs[: 1000 * n]] for n in (1, 10)]
    print(f"start-up of a command: {command('--help'):.2f} s")
    for name, run in {
        "read, 50,000 characters": lambda n: command("read", texts[n]),
        "read --pairs, 1,000": lambda n: command("read", tables[n], "--pairs"),
        "predict english, 1,000 lines": lambda n: command("predict", "english", lines=inputs[n]),
        "translate eng-jpn-classic, 1,000 lines": lambda n: command("translate", "eng-jpn-classic", lines=inputs[n]),
        "generate kajii-classic-40, 100": lambda n: command("generate", "kajii-classic-40", "--count", 100 * 10**n),
        "evaluate english, 50,000 characters": lambda n: command("evaluate", "english", texts[n]),
        "evaluate eng-jpn-classic, 1,000 pairs": lambda n: command("evaluate", "eng-jpn-classic", tables[n]),
        "evaluate kajii-classic-40, 30,000 characters": lambda n: command("evaluate", "kajii-classic-40", sentences[n]),
    }.items():
        print(f"{name}: {run(0):.2f} s; ten times that: {run(1):.2f} s", flush=True)
    runs = [("next-char", texts, {"cell": cell}) for cell in ("rnn", "gru", "lstm")]
    for task, paths, settings in [*runs, ("generate", sentences, {"epochs": 1}), ("translate", tables, {"epochs": 1})]:
        times = "; ten times that: ".join(
            f"{took:.1f} s (estimated {guess:.1f})" for took, guess in alone(training, task, paths, settings)
        )
        print(f"train {task} {settings}: {times}", flush=True)
