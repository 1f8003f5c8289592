"""All that decoding, scoring, training and checkpoints know of a network."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from playground.networks.architecture import Architecture
from playground.networks.arrays import Array, Named, Shapes, Weights
from playground.networks.backend import NUMPY, Backend

State = Any  # all that a network keeps of what it has read: arrays (batch, ...), in nested tuples


@dataclass(frozen=True)
class LayerRecord:
    """One layer at every step. Each array is (time, batch, hidden)."""

    states: Named
    before: Named
    gates: Named
    terms: Named


@dataclass(frozen=True)
class Record:
    """What a network did while it read."""

    layers: tuple[LayerRecord, ...]
    attention: Array | None = None  # (time, batch, source time)
    self_attention: tuple[Array, ...] = ()  # for each layer of a Transformer: (time, batch, cached and new time)


@dataclass(frozen=True)
class DecoderOutput:
    features: Array  # (time, batch, hidden): what `Network.logits` turns into scores
    state: State  # after the last token
    record: Callable[[], Record]  # put together only for those who ask, and only with NumPy


@dataclass(frozen=True)
class Network(ABC):
    architecture: Architecture
    weights: Weights
    ops: Backend = NUMPY

    @abstractmethod
    def shapes(self) -> Shapes:
        """Every weight that it needs, by name."""

    @abstractmethod
    def start(self, batch_size: int, source: Array | None = None) -> State:
        """The state before the first token. A translator takes source tokens (source time, batch)."""

    @abstractmethod
    def read(self, tokens: Array, state: State) -> DecoderOutput:
        """Feed tokens (time, batch): all of them in training, and one at a time to write. Padding clears the state."""

    @abstractmethod
    def logits(self, features: Array) -> Array:
        """A score for each token of the vocabulary: (..., hidden) -> (..., vocabulary)."""

    def start_and_record(self, batch_size: int, source: Array | None) -> tuple[State, tuple[Named, ...]]:
        """The same as `start`, with each encoder layer's state at every source token: (source time, batch, hidden)."""
        return self.start(batch_size, source), ()

    @cached_property
    def layer_weights(self) -> dict[str, Weights]:
        """The weights by layer: "decoder.0.bias" is the "bias" of "decoder.0"."""
        layers: dict[str, Weights] = {}
        for name, value in self.weights.items():
            layer, _, part = name.rpartition(".")
            layers.setdefault(layer, {})[part] = value
        return layers


def select_rows(state: State, rows: Array) -> State:
    """The state of some rows of a batch, which may repeat."""
    if isinstance(state, tuple):
        return tuple(select_rows(part, rows) for part in state)
    return state[rows]
