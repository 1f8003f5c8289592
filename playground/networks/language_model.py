"""A recurrent language model: read tokens, and after each one say what is likely to come next.

token -> embedding -> recurrent layers -> logits -> softmax -> probabilities
"""

from collections.abc import Sequence

import numpy as np

from playground.networks.arrays import Array, OneHot, Shapes
from playground.networks.cells import CELLS, Cell, CellState, Unrolled
from playground.networks.network import DecoderOutput, LayerRecord, Network, Record, State


class LanguageModel(Network):
    """Its state is a cell's state for each layer."""

    @property
    def cell(self) -> Cell:
        return CELLS[self.architecture.cell]

    def start(self, batch_size: int, source: Array | None = None) -> State:
        return (self.blank_state(batch_size, self.architecture.hidden_size),) * self.architecture.layers

    def blank_state(self, batch_size: int, units: int) -> CellState:
        return tuple(self.ops.xp.zeros((batch_size, units), "float32") for _ in self.cell.state_names)

    def read(self, tokens: Array, state: State) -> DecoderOutput:
        x = self.embed("decoder", tokens)  # (time, batch, embedding)
        mask = self.ops.mask(tokens)
        runs = []
        for layer, cell_state in enumerate(state):
            run = self.recur(f"decoder.{layer}", x, cell_state, mask)
            x = self.pass_up(layer, x, run.states[0])  # (time, batch, hidden)
            runs.append(run)
        return DecoderOutput(x, tuple(run.last for run in runs), lambda: Record(self.record(state, runs)))

    def embed(self, side: str, tokens: Array) -> Array:
        """A learned vector for each token or, without an embedding, its one-hot vector."""
        one_hot = OneHot(self.ops.xp.maximum(tokens, 0))
        if not self.architecture.embedding_size:
            return one_hot
        return self.ops.dropout(self.ops.linear(one_hot, self.weights[f"{side}.embedding"]), "embedding")

    def recur(self, name: str, x: Array, state: CellState, mask: Array | None) -> Unrolled:
        return self.ops.unroll(self.cell, self.layer_weights[name], x, state, mask, name)

    def pass_up(self, layer: int, x: Array, h: Array) -> Array:
        """What the next layer reads. Upper layers add to their input, which keeps a deep stack trainable."""
        h = self.ops.dropout(h, "output")
        return h if layer == 0 else x + h

    def logits(self, features: Array) -> Array:
        """softmax(logits) is the probability of each next token."""
        if not self.architecture.tied:
            return self.ops.linear(features, self.weights["output.kernel"], self.weights["output.bias"])
        if "output.projection" in self.weights:  # down to the embedding's size
            features = self.ops.linear(features, self.weights["output.projection"])
        kernel = self.ops.xp.transpose(self.weights["decoder.embedding"])
        return self.ops.linear(features, kernel, self.weights["output.bias"])

    def record(self, first: Sequence[CellState], runs: Sequence[Unrolled]) -> tuple[LayerRecord, ...]:
        layers = []
        for start, run in zip(first, runs, strict=True):
            states = dict(zip(self.cell.state_names, run.states, strict=True))
            before = {name: np.vstack([[part], states[name][:-1]]) for name, part in zip(states, start, strict=True)}
            terms = {name: np.array([step[name] for step in run.wires]) for name in run.wires[0]}
            gates = {name: terms.pop(name) for name in self.cell.gate_names}
            layers.append(LayerRecord(states, before, gates, terms))
        return tuple(layers)

    def shapes(self) -> Shapes:
        return self.stack_shapes("decoder", self.architecture.vocabulary_size) | self.output_shapes()

    def stack_shapes(self, side: str, vocabulary_size: int) -> Shapes:
        """The embedding and the recurrent layers, laid out as in Keras's own."""
        embedding_size = self.architecture.embedding_size
        shapes: Shapes = {f"{side}.embedding": (vocabulary_size, embedding_size)} if embedding_size else {}
        inputs = embedding_size or vocabulary_size
        for layer in range(self.architecture.layers):
            for name, units in self.cells_of(side, layer).items():
                shapes |= {f"{name}.{part}": shape for part, shape in self.cell.shapes(inputs, units).items()}
            inputs = self.architecture.hidden_size
        return shapes

    def cells_of(self, side: str, layer: int) -> dict[str, int]:
        """The name and the units of each cell in a layer."""
        return {f"{side}.{layer}": self.architecture.hidden_size}

    def output_shapes(self) -> Shapes:
        shape = self.architecture
        shapes: Shapes = {}
        if not shape.tied:
            shapes["output.kernel"] = (shape.hidden_size, shape.vocabulary_size)
        elif shape.embedding_size != shape.hidden_size:
            shapes["output.projection"] = (shape.hidden_size, shape.embedding_size)
        return shapes | {"output.bias": (shape.vocabulary_size,)}
