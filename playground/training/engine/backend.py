"""Runs the networks on TensorFlow: with dropout, and with products and loops that are quick to differentiate."""

from collections.abc import Sequence
from typing import NamedTuple

import keras
import tensorflow as tf

from playground.networks.arrays import PADDING, Array, Weights
from playground.networks.backend import Backend
from playground.networks.cells import Cell, CellState, Unrolled
from playground.training.engine import loops
from playground.training.engine.products import fence, product_with_gradient


class Dropout(NamedTuple):
    rate: float = 0.0
    sites: Sequence[str] = ()
    each_step: bool = False  # otherwise the same units stay silent all through a sequence, which is far cheaper


class TensorFlowBackend(Backend):
    """The plain way, which TensorFlow differentiates by itself."""

    xp = keras.ops

    def product(self, x: Array, kernel: Array) -> Array:
        return tf.matmul(x, kernel)

    def rows(self, matrix: Array, ids: Array) -> Array:
        return tf.gather(matrix, ids)

    def softmax(self, scores: Array) -> Array:
        return tf.nn.softmax(scores)  # which has a quick gradient

    def mask(self, tokens: Array) -> Array:
        return tf.cast(tokens != PADDING, tf.float32)[:, :, None]

    def unroll(
        self, cell: Cell, weights: Weights, x: Array, state: CellState, mask: Array | None, name: str
    ) -> Unrolled:
        return loops.plain(TensorFlowBackend(), cell, weights, cell.from_input(self, weights, x), state, mask)


class TrainingBackend(TensorFlowBackend):
    """The quick way, for compiled code."""

    def __init__(self, dropout: Dropout, seed: Array) -> None:
        self.dropping = dropout
        self.seed = seed  # two integers

    def product(self, x: Array, kernel: Array) -> Array:
        return tf.custom_gradient(product_with_gradient)(x, kernel)

    def once(self, x: Array) -> Array:
        return fence(x)

    def dropout(self, x: Array, site: str) -> Array:
        if not self.dropping.rate or site not in self.dropping.sites:
            return x
        self.seed += (0, 1)
        shape = None if self.dropping.each_step else (1, *x.shape[1:])
        return tf.nn.experimental.stateless_dropout(x, self.dropping.rate, self.seed, noise_shape=shape)

    def unroll(
        self, cell: Cell, weights: Weights, x: Array, state: CellState, mask: Array | None, name: str
    ) -> Unrolled:
        if not cell.shortcut:
            return super().unroll(cell, weights, x, state, mask, name)
        return loops.with_shortcut(cell, weights, cell.from_input(self, weights, x), state, mask)
