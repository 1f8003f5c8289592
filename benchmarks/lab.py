"""The race that each puzzle opens with, from a cold worker and again, against the same updates in PyTorch."""

import time

import numpy as np

from benchmarks.isolation import alone
from playground.corpora.puzzles import PUZZLES
from playground.training.batches import layout_for
from playground.training.inheriting import dataset_for
from playground.training.sweeps import plan_race


def ours(puzzle):
    from playground.training.engine.sweep import sweep  # imports are not timed, on either side

    moved = []

    def report(progress):
        if any(run and len(run.history) > 1 for run in progress.runs):
            moved.append(time.perf_counter())

    began = time.perf_counter()
    sweep(plan_race(puzzle, {}), report)
    first = time.perf_counter()
    sweep(plan_race(puzzle, {"seed": 1}), report)
    return moved[0] - began, first - began, time.perf_counter() - first


def theirs(puzzle):
    """The updates alone, on both cores. Ours also scores each epoch, takes gradients and tries longer cases."""
    import torch

    from benchmarks import peers

    torch.set_flush_denormal(True)
    job = plan_race(puzzle, {})
    dataset = dataset_for(job)
    symbols, began = dataset.tokenisers.sizes[0], time.perf_counter()
    for recipe in job.variants:
        layout, width = layout_for(recipe, dataset), recipe.hidden_size
        if recipe.cell == "transformer":
            model = peers.Transformer(symbols, layout.time, width, recipe.layers, 2, 2 * width)
        else:
            model = peers.Recurrent(recipe.cell, symbols, width)
        optimizer = torch.optim.Adam(model.parameters(), recipe.learning_rate, recipe.adam_betas, fused=True)
        for epoch in range(recipe.epochs):
            for fed, wanted in layout.epoch(np.random.default_rng(epoch)):
                peers.update(model, optimizer, fed, wanted, recipe.clip)
    return time.perf_counter() - began


def main(*puzzles):
    for puzzle in puzzles or PUZZLES:
        moving, first, again = alone(ours, puzzle)
        torch = alone(theirs, puzzle)
        print(
            f"{puzzle}: a curve moves after {moving:.1f} s; the race takes {first:.1f} s, and {again:.1f} s again;",
            f"PyTorch {torch:.1f} s = {torch / again:.2f}x",
            flush=True,
        )
