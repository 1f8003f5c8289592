"""What is asked of training, and what training reports back. Neither side needs TensorFlow to say it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from playground import paths
from playground.checkpoints.manifest import Point
from playground.checkpoints.weights import Bits
from playground.corpora.corpus import Corpus
from playground.decoding.runner import Runner
from playground.networks.arrays import Weights
from playground.recipes.recipe import Recipe
from playground.text.tokeniser import Tokenisers

# The stops of the Epochs slider, and so the epochs at which a run keeps its weights.
EPOCH_STOPS = (0, 1, 2, 3, 4, 6, 8, 10, 12, 15, 20, 30, 40, 60, 100, 150, 200, 300, 500, 1000)
COMPILED_NETWORKS = 4  # a process keeps this many, to train again without compiling


@dataclass(frozen=True)
class Parent:
    """A trained model to start from."""

    name: str
    tokenisers: Tokenisers
    weights: Weights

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
    shipped: bool = False  # then the last epoch is stored in 8 bits, and the corpus is not stored at all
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


Report = Callable[[Progress], None]


@dataclass(frozen=True)
class Saved:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name


@dataclass(frozen=True)
class Failed:
    message: str
