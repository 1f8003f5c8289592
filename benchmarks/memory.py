"""Peak memory of the classic translator's training. Two epochs reach it: every batch shape is compiled in the first."""

import resource
import sys

from benchmarks.isolation import alone, train_here


def peak(contestant):
    if contestant == "ours":
        train_here("translate", "jpn-eng-short", classic=True, epochs=2)
    else:
        from benchmarks import stock

        stock.encoder_decoder("translate", "jpn-eng-short", run_only=1)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024)


def main():
    ours, theirs = alone(peak, "ours"), alone(peak, "theirs")
    print(f"translate --classic: {ours:.2f} GB, stock Keras {theirs:.2f} GB = 1/{theirs / ours:.1f}")
