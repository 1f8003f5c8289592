"""The blocks that both networks are built from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.networks.architecture import Architecture, Weights
from playground.networks.cells import CELLS, Array, Namespace, State
from playground.networks.recurrence import NUMPY, Backend, Unrolled

PADDING = -1  # the token number that fills a batch; no vocabulary holds it


def padded(sequences: Sequence[Array], time: int | None = None, batch: int | None = None) -> Array:
    """Token sequences as the columns of one array (time, batch), filled up with padding."""
    array = np.full((time or max(map(len, sequences)), batch or len(sequences)), PADDING, np.int32)
    for column, sequence in enumerate(sequences):
        array[: len(sequence), column] = sequence
    return array


def softmax(xp: Namespace, scores: Array) -> Array:
    raised = xp.exp(scores - xp.max(scores, axis=-1, keepdims=True))
    return raised / xp.sum(raised, axis=-1, keepdims=True)


@dataclass(frozen=True)
class Network:
    """An architecture with its weights, and the backend that runs them."""

    architecture: Architecture
    weights: Weights
    backend: Backend = NUMPY

    @property
    def xp(self) -> Namespace:
        return self.backend.xp

    def blank_state(self, batch_size: int, units: int | None = None) -> State:
        shape = (batch_size, units or self.architecture.hidden_size)
        return tuple(self.xp.zeros(shape, "float32") for _ in CELLS[self.architecture.cell].state_names)

    def real(self, tokens: Array) -> Array:
        """1 for a token and 0 for padding: (time, batch) -> (time, batch, 1)."""
        return self.xp.where(tokens == PADDING, self.xp.zeros((), "float32"), 1.0)[:, :, None]

    def dense(self, x: Array, kernel: Array) -> Array:
        """x (time, batch, inputs) times kernel (inputs, outputs), as one large product."""
        product = self.backend.product(self.xp.reshape(x, (-1, x.shape[-1])), kernel)
        return self.xp.reshape(product, (*self.xp.shape(x)[:-1], kernel.shape[-1]))

    def embed(self, side: str, tokens: Array) -> Array:
        """A vector for each token, (time, batch, embedding); without an embedding, the tokens themselves."""
        tokens = self.xp.maximum(tokens, 0)
        if not self.architecture.embedding_size:
            return tokens
        return self.backend.dropout(self.backend.rows(self.weights[f"{side}.embedding"], tokens), "embedding")

    def recur(self, name: str, x: Array, state: State, real: Array | None = None) -> Unrolled:
        """Run the recurrent layer `name` over x: (time, batch, inputs), or (time, batch) token numbers."""
        cell = CELLS[self.architecture.cell]
        kernel, bias = self.weights[f"{name}.kernel"], self.weights[f"{name}.bias"]
        input_bias, state_bias = (bias[0], bias[1]) if cell.state_bias else (bias, None)
        # A one-hot vector times a matrix is one row of that matrix.
        product = self.backend.rows(kernel, x) if len(x.shape) == 2 else self.dense(x, kernel)
        recurrent_kernel = self.weights[f"{name}.recurrent_kernel"]
        return self.backend.unroll(cell, product + input_bias, recurrent_kernel, state_bias, state, real)

    def pass_up(self, layer: int, x: Array, outputs: Array) -> Array:
        """What the next layer reads. Upper layers add to their input, which keeps a deep stack trainable."""
        outputs = self.backend.dropout(outputs, "output")
        return x + outputs if layer else outputs

    def logits(self, x: Array) -> Array:
        """A score for each token of the vocabulary: (time, batch, hidden) -> (time, batch, vocabulary)."""
        if "output.projection" in self.weights:
            x = self.dense(x, self.weights["output.projection"])
        tied = self.architecture.tied
        kernel = self.xp.transpose(self.weights["decoder.embedding"]) if tied else self.weights["output.kernel"]
        return self.dense(x, kernel) + self.weights["output.bias"]
