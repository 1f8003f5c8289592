"""What is asked of training, and what training reports back. Neither side needs TensorFlow to say it."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from playground import paths, wording
from playground.analysis.scores import Point
from playground.checkpoints.checkpoint import Checkpoint
from playground.checkpoints.weights import Bits
from playground.corpora.corpus import Corpus
from playground.decoding.runner import Runner
from playground.networks.arrays import Weights
from playground.recipes.recipe import Recipe
from playground.text.tokeniser import Tokenisers

# The stops of the Epochs slider, and so the epochs at which a run keeps its weights.
EPOCH_STOPS = (0, 1, 2, 3, 4, 6, 8, 10, 12, 15, 20, 30, 40, 60, 100, 150, 200, 300, 500, 1000)
COMPILED_NETWORKS = 6  # a process keeps this many, to train again without compiling


@dataclass(frozen=True)
class Parent:
    """A trained model to start from."""

    name: str
    tokenisers: Tokenisers
    weights: Weights
    may_grow: bool = True  # whether the new data's tokens are added to its vocabulary

    @classmethod
    def of(cls, name: str, runner: Runner) -> "Parent":
        return cls(name, runner.tokenisers, runner.network.weights)


@dataclass(frozen=True)
class Job:
    recipe: Recipe
    corpus: Corpus
    parent: Parent | None = None
    snapshots: tuple[int, ...] = EPOCH_STOPS  # the last epoch is always kept
    snapshot_bits: Bits = 8
    last_bits: Bits = 32
    in_series: bool = False  # one of several runs: its end is kept for resuming, and its corpus is not stored
    variants: tuple[Recipe, ...] = ()  # with any, the job is a sweep: each is trained, and none is saved
    out: Path | None = None  # without it, the model joins the saved ones under a new name
    shows_samples: bool = False
    home: str = field(default_factory=paths.chosen_home)  # as the asker has it now; the worker may be older
    seconds_spent: float = 0.0  # on reading the data


@dataclass(frozen=True)
class BatchLoss:
    """The loss on the latest batches, as training saw it, with dropout."""

    epoch: float
    loss: float


@dataclass(frozen=True)
class Sample:
    epoch: float
    texts: tuple[tuple[str, str], ...]  # an input, which is empty for a language model, and what was written


@dataclass(frozen=True)
class Progress:
    done: float  # 0 to 1
    seconds_left: float | None  # None until the rate is known
    epochs: int
    history: tuple[Point, ...]
    losses: tuple[BatchLoss, ...]
    samples: tuple[Sample, ...]
    runs: tuple["Progress | None", ...] = ()  # in a sweep, the latest of each variant; None until it starts

    @property
    def in_words(self) -> str:
        if self.runs:
            return f"{sum(run.done == 1 for run in self.runs if run)} of {len(self.runs)} runs"
        point = self.history[-1]
        losses = f"loss {point.training_loss:.3f} training, {point.held_out_loss:.3f} held out"
        return f"epoch {point.epoch}: {losses}; {'done' if self.done == 1 else wording.time_left(self.seconds_left)}"


Report = Callable[[Progress], None]


@dataclass(frozen=True)
class Saved:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name


@dataclass(frozen=True)
class SweepRun:
    recipe: Recipe
    weights: int
    history: tuple[Point, ...]
    checkpoint: Checkpoint | None  # once it has ended, unless it diverged
    diverged: bool = False


@dataclass(frozen=True)
class Swept:
    runs: tuple[SweepRun, ...]


@dataclass(frozen=True)
class Failed:
    message: str

    @classmethod
    def by(cls, error: Exception) -> "Failed":
        """For an error that nobody foresaw, whose traceback is printed."""
        traceback.print_exception(error)
        return cls(f"Training failed with {type(error).__name__}. The terminal has the details.")


Outcome = Saved | Swept | Failed
