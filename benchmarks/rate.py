"""Training tokens a second against PyTorch: the default next-char network and batch, with Adam, on random tokens."""

import time

import numpy as np

from benchmarks.isolation import alone
from playground.networks.build import weight_shapes
from playground.tasks import TASKS

SIZES, CELLS, SYMBOLS, UPDATES = (16, 32, 64, 128, 256, 512), ("lstm", "gru"), 73, 32
RECIPE = TASKS["next-char"].default
TOKENS = np.random.default_rng(0).integers(
    SYMBOLS, size=(UPDATES, RECIPE.context + 1, RECIPE.batch_size), dtype=np.int32
)


def best_rate(learn):
    """The best of as many rounds as fit in a second, and at least three, after one to warm up."""
    learn()
    times = []
    while len(times) < 3 or sum(times) < 1:
        began = time.perf_counter()
        learn()
        times.append(time.perf_counter() - began)
    return TOKENS[:, 1:].size / min(times)


def ours(cell):
    from playground.networks.build import initial_weights
    from playground.training.engine.learner import Learner

    batches, rates, seeds = (
        [(b[:-1], b[1:]) for b in TOKENS],
        np.full(UPDATES, 1e-3, "float32"),
        np.zeros((UPDATES, 2), "int32"),
    )

    def rate(size):
        recipe = RECIPE.changed(cell=cell, hidden_size=size)
        learner = Learner(recipe.architecture(SYMBOLS, 0), recipe)
        learner.start(initial_weights(learner.model.architecture, 0))
        learner.begin_epoch(recipe.batch_size)
        return best_rate(lambda: learner.learn(batches, rates, seeds))

    return [rate(size) for size in SIZES]


def theirs(cell):
    import torch
    from torch import nn

    torch.set_flush_denormal(True)
    batches = torch.from_numpy(TOKENS).long()

    def rate(size):
        width = min(size, RECIPE.embedding_size)
        parts = nn.ModuleList(
            [nn.Embedding(SYMBOLS, width), getattr(nn, cell.upper())(width, size), nn.Linear(size, SYMBOLS)]
        )
        optimizer = torch.optim.Adam(parts.parameters(), fused=True)

        def learn():
            state = None
            for batch in batches:
                outputs, state = parts[1](parts[0](batch[:-1]), state)
                state = tuple(part.detach() for part in state) if cell == "lstm" else state.detach()
                optimizer.zero_grad()
                nn.functional.cross_entropy(parts[2](outputs).flatten(0, 1), batch[1:].flatten()).backward()
                optimizer.step()

        return best_rate(learn)

    return [rate(size) for size in SIZES]


def peak():
    matrix = np.ones((2048, 2048), "float32")
    return best_rate(lambda: matrix @ matrix) / TOKENS[:, 1:].size * 2 * 2048**3


def main():
    most = alone(peak)
    print(f"float32 matrix-multiply peak: {most / 1e9:.0f} GFLOP/s")
    for cell in CELLS:
        # Taking turns, twice, keeps a slow spell of the machine from falling on one side alone.
        turns = [(alone(ours, cell), alone(theirs, cell)) for _ in range(2)]
        for size, mine, torch in zip(SIZES, *np.max(turns, axis=0), strict=True):
            shapes = weight_shapes(RECIPE.changed(cell=cell, hidden_size=size).architecture(SYMBOLS, 0))
            operations = 6 * sum(np.prod(shape) for name, shape in shapes.items() if name.endswith("kernel"))
            print(
                f"{cell} {size:3}: {mine / 1e3:6.0f}k, PyTorch {torch / 1e3:5.0f}k = {mine / torch:.2f}x;",
                f"{mine * operations / most:.0%} of peak",
                flush=True,
            )
