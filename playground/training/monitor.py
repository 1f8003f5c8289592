"""What a run shows of itself as it goes: its curves, and samples of what it writes."""

import math
import time
from dataclasses import replace

import numpy as np

from playground.analysis.scores import Point
from playground.corpora.dataset import Dataset, Example
from playground.decoding.runner import Runner
from playground.recipes.recipe import Recipe
from playground.tasks import Task
from playground.training.jobs import BatchLoss, Sample

TRAINING_TOKENS, HELD_OUT_TOKENS = 4_000, 12_000  # scored for a point of the curves; a large corpus gets more
MOST_LOSSES = 400
FIRST_SAMPLE, SAMPLE_GROWTH, MOST_BETWEEN_SAMPLES = 0.002, 2, 0.1  # in shares of the run: early on, much changes
SECONDS_BETWEEN_SAMPLES = 5


class Monitor:
    def __init__(self, task: Task, recipe: Recipe, dataset: Dataset) -> None:
        self.task = task
        self.recipe = recipe
        self.dataset = dataset
        self.training = _thinned(dataset.training, TRAINING_TOKENS)
        self.held_out = _thinned(dataset.held_out, HELD_OUT_TOKENS + dataset.training_tokens // 50)
        self.losses: list[BatchLoss] = []
        self.samples: list[Sample] = []
        self.next_share = 0.0
        self.next_time = math.inf

    def measure(self, epoch: int, runner: Runner) -> Point:
        with np.errstate(all="ignore"):  # a run that diverges is told by its loss
            training = self.task.curve_scores(runner, self.dataset, self.training)
            held_out = self.task.curve_scores(runner, self.dataset, self.held_out)
        assert training.loss is not None and held_out.loss is not None
        return Point(epoch, training.loss, held_out.loss, held_out.accuracy)

    def note_loss(self, epoch: float, loss: float) -> None:
        """A long run keeps evenly spaced ones."""
        if not self.losses or epoch - self.losses[-1].epoch >= self.recipe.epochs / MOST_LOSSES:
            self.losses.append(BatchLoss(epoch, loss))

    def wants_sample(self, done: float) -> bool:
        return done >= self.next_share or time.perf_counter() > self.next_time

    def add_sample(self, done: float, runner: Runner) -> None:
        with np.errstate(all="ignore"):
            texts = self.task.sample(runner, self.recipe, self.held_out)
        self.samples.append(Sample(done * self.recipe.epochs, tuple(texts)))
        ahead = min(max(FIRST_SAMPLE, done * SAMPLE_GROWTH), done + MOST_BETWEEN_SAMPLES)
        self.next_share = min(ahead, 1) if done < 1 else math.inf
        self.next_time = time.perf_counter() + max(SECONDS_BETWEEN_SAMPLES, len(self.samples) / 2)


def _thinned(examples: list[Example], tokens: int) -> list[Example]:
    """About this many tokens, from all over the examples: enough for a curve, and quick to score."""
    share = tokens / sum(len(example.tokens) for example in examples)
    if share >= 1:
        return examples
    is_text = examples[0].source_tokens is None and examples[0].fed is None
    if is_text and len(examples) * share < 16:  # a few long works: the end of each
        return [replace(e, tokens=e.tokens[-math.ceil(len(e.tokens) * share) :]) for e in examples]
    return examples[:: round(1 / share)]
