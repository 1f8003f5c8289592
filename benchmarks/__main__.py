"""python -m benchmarks [--full] [NAME...]. Run it on a machine that is otherwise idle."""

import argparse
import importlib
import os
import tempfile

NAMES = ("quality", "rate", "step", "pages", "memory", "scaling", "room", "play", "lab", "names", "effort", "homework")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument(
    "names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}, or puzzles; quality:TASK for one task"
)
parser.add_argument("--full", action="store_true", help="100 epochs for stock Keras's translator; ten minutes of play")
options = parser.parse_args()

with tempfile.TemporaryDirectory() as scratch:
    os.environ["BENCHMARK_SCRATCH"] = scratch
    os.environ["BENCHMARK_FULL"] = "1" * options.full
    for wanted in options.names or NAMES:
        name, *arguments = wanted.split(":")
        print(f"\n## {name}", flush=True)
        importlib.import_module(f"benchmarks.{name}").main(*arguments)
