"""Searches for each network's settings on each puzzle: python -m benchmarks.tuning [PUZZLE...]

It prints the entries of playground/tasks/puzzle_tuning.py. Settings are chosen by accuracy and then loss at the
length of training, never on longer cases, and with seeds that the Lab does not use by default.
"""

import itertools
import sys
from statistics import mean

from playground.api import job_for
from playground.corpora.puzzles import PUZZLES
from playground.networks.architecture import NETWORKS
from playground.training.engine.run import Run

SEEDS = (100, 101)
GRID = {"learning_rate": (0.003, 0.01, 0.03), "embedding_scale": (0.1, 1.0)}
# Only a long gap calls for gates that start out keeping the state.
KEEPING = {
    "gru": {"update_bias": (0.0, 5.0)},
    "mingru": {"update_bias": (0.0, 5.0)},
    "lstm": {"forget_bias": (1.0, 5.0), "update_bias": (0.0, 5.0)},
}
LENGTHS = {"remember": (10, 100)}


def merit(puzzle, cell, settings):
    scores = []
    for length, seed in itertools.product(LENGTHS.get(puzzle, (None,)), SEEDS):
        job = job_for("puzzle", puzzle, cell=cell, length=length, seed=seed, **settings)
        run = Run(job, lambda progress: None, lambda: False)
        scores.append(run.train().best.scores)
        run.forget()
    return round(mean(each.accuracy for each in scores), 2), -mean(each.loss for each in scores)


def main(puzzles):
    for puzzle, cell in itertools.product(puzzles, NETWORKS):
        grid = GRID | (KEEPING.get(cell, {}) if puzzle == "remember" else {})
        tried = [dict(zip(grid, values, strict=True)) for values in itertools.product(*grid.values())]
        merits = [merit(puzzle, cell, settings) for settings in tried]
        best = max(merits)
        print(f"{puzzle} {cell}: {tried[merits.index(best)]}  # accuracy {best[0]}, loss {-best[1]:.4f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or PUZZLES)
