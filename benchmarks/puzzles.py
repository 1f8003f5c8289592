"""Who solves each puzzle, with default settings and five seeds. It takes about ten minutes, so it runs only by name."""

from playground.analysis.race import SOLVED
from playground.networks.architecture import NETWORKS
from playground.training.engine.sweep import sweep
from playground.training.sweeps import plan_race

SEEDS = range(5)
TRIALS = [  # the puzzle, its settings, and the lengths that it is tested on
    ("remember", {"length": 100}, (100,)),
    ("remember", {"length": 10, "cell": "rnn"}, (10,)),
    ("remember", {"forget_bias": 0.0, "cell": "lstm"}, (50,)),
    ("remember", {"cell": "lstm"}, (50,)),
    ("flip", {}, (200,)),
    ("count", {}, (30, 40)),
    ("look-up", {}, None),
    ("reverse", {}, None),
]


def accuracy(run, lengths):
    """The least over the lengths or, without any, that on held-out cases like those of training."""
    if run.diverged:
        return 0
    scores = run.checkpoint.best.scores
    return min(each.accuracy for each in scores.by_length if each.length in lengths) if lengths else scores.accuracy


def main(*puzzles):
    for puzzle, settings, lengths in TRIALS:
        if puzzles and puzzle not in puzzles:
            continue
        runs = sweep(plan_race(puzzle, settings | {"seed": SEEDS}), lambda progress: None).runs
        print(f"{puzzle} {settings}, tested on {lengths or 'the same'}:")
        for cell, title in NETWORKS.items():
            if found := [accuracy(run, lengths) for run in runs if run.recipe.cell == cell]:
                solved = sum(each >= SOLVED for each in found)
                print(f"  {title}: {solved} of {len(found)}, from {min(found):.0%} to {max(found):.0%}", flush=True)
