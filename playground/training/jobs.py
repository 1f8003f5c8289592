"""What is asked of training, and what training reports back. Neither side needs TensorFlow to say it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from playground.checkpoints.checkpoint import Checkpoint
from playground.checkpoints.manifest import Point
from playground.checkpoints.weights import Bits
from playground.corpora.corpus import Corpus
from playground.decoding.runner import Runner
from playground.errors import Refusal
from playground.networks.architecture import Weights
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
    fit_epochs: bool = False  # nobody chose the epochs, so little data may get more of them
    seconds_spent: float = 0.0  # on reading the data


@dataclass(frozen=True)
class Progress:
    done: float  # 0 to 1
    seconds_left: float | None  # None until the rate is known
    history: tuple[Point, ...]
    preview: Checkpoint | None = None  # the model as it is now, at most a few times a second


Report = Callable[[Progress], None]


@dataclass(frozen=True)
class Saved:
    name: str


@dataclass(frozen=True)
class Failed:
    message: str


def recipe_to_continue(recipe: Recipe, changes: dict[str, Any]) -> Recipe:
    """The recipe for training a model further: its own network, and a gentler rate unless one is given."""
    for name in ("hidden_size", "cell", "layers", "attention", "bidirectional"):
        if changes.get(name) not in (None, getattr(recipe, name)):
            raise Refusal(
                f"A model that is trained further keeps its {name.replace('_', ' ')}: {getattr(recipe, name)}."
            )
    rate = recipe.learning_rate if recipe.classic else max(1e-6, min(recipe.learning_rate / 5, 0.002))
    epochs = recipe.epochs if recipe.classic or recipe.typos else 3
    return recipe.changed(learning_rate=rate, epochs=epochs).changed(**changes)
