"""The shape of a network, the names and sizes of its weights, and their values before training."""

from dataclasses import dataclass
from math import prod

import numpy as np

from playground.networks.cells import CELLS, Array

Weights = dict[str, Array]
Shapes = dict[str, tuple[int, ...]]


@dataclass(frozen=True)
class Architecture:
    cell: str
    hidden_size: int
    vocabulary_size: int
    source_vocabulary_size: int = 0  # 0 for a language model, which has no encoder
    embedding_size: int = 0  # 0 feeds tokens to the first layer one-hot
    layers: int = 1
    tied: bool = False  # the embedding doubles as the output layer
    bidirectional: bool = False
    attention: bool = False

    @property
    def directions(self) -> dict[str, int]:
        """The encoder's units in each direction. Together they fill the decoder's state."""
        if not self.bidirectional:
            return {"forward": self.hidden_size}
        return {"forward": self.hidden_size - self.hidden_size // 2, "backward": self.hidden_size // 2}

    @property
    def weight_count(self) -> int:
        return sum(prod(shape) for shape in self.shapes().values())

    def shapes(self) -> Shapes:
        """Every weight by name, laid out as in Keras's own layers."""
        hidden, embedding = self.hidden_size, self.embedding_size
        shapes: Shapes = {}
        if self.source_vocabulary_size:
            if embedding:
                shapes["encoder.embedding"] = (self.source_vocabulary_size, embedding)
            for layer in range(self.layers):
                inputs = hidden if layer else embedding or self.source_vocabulary_size
                for direction, units in self.directions.items():
                    shapes |= self._layer_shapes(f"encoder.{layer}.{direction}", inputs, units)
        if embedding:
            shapes["decoder.embedding"] = (self.vocabulary_size, embedding)
        for layer in range(self.layers):
            inputs = hidden if layer else embedding or self.vocabulary_size
            shapes |= self._layer_shapes(f"decoder.{layer}", inputs, hidden)
        if self.attention:
            shapes["attention.query"] = (hidden, hidden)
            shapes["attention.mix"] = (2 * hidden, hidden)
        if not self.tied:
            shapes["output.kernel"] = (hidden, self.vocabulary_size)
        elif embedding != hidden:
            shapes["output.projection"] = (hidden, embedding)
        return shapes | {"output.bias": (self.vocabulary_size,)}

    def _layer_shapes(self, name: str, inputs: int, units: int) -> Shapes:
        cell = CELLS[self.cell]
        width = cell.blocks * units
        return {
            f"{name}.kernel": (inputs, width),
            f"{name}.recurrent_kernel": (units, width),
            f"{name}.bias": (2, width) if cell.state_bias else (width,),
        }


def initial_weights(architecture: Architecture, seed: int, embedding_scale: float = 0.1) -> Weights:
    """Keras's defaults (Glorot, orthogonal, an open forget gate), from a generator of this run's own."""
    random = np.random.default_rng(seed)
    gate_names = CELLS[architecture.cell].gate_names
    weights = {}
    for name, shape in architecture.shapes().items():
        if name.endswith("bias"):
            value = np.zeros(shape)
            if "forget" in gate_names and name != "output.bias":
                np.split(value, len(gate_names))[gate_names.index("forget")][:] = 1
        elif name.endswith("embedding"):
            value = random.normal(0, embedding_scale, shape)
        elif name.endswith("recurrent_kernel"):
            q, r = np.linalg.qr(random.normal(size=shape[::-1]))
            value = (q * np.sign(np.diag(r))).T
        else:
            limit = np.sqrt(6 / sum(shape))
            value = random.uniform(-limit, limit, shape)
        weights[name] = np.ascontiguousarray(value, np.float32)
    return weights
