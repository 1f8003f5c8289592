"""How far back the gradient reaches: backpropagation from a case's last answer to each of its inputs."""

from collections.abc import Sequence

import numpy as np
import tensorflow as tf

from playground.corpora.dataset import Example
from playground.networks.architecture import Architecture
from playground.networks.arrays import Array, Weights, padded
from playground.networks.build import build_network
from playground.training.engine.backend import TensorFlowBackend

CASES = 8


class Nudging(TensorFlowBackend):
    """Adds a nudge to each token's vector. At a nudge of 0, its gradient is the gradient at that input."""

    def __init__(self, nudge: Array) -> None:
        self.nudge = nudge

    def rows(self, matrix: Array, ids: Array) -> Array:
        return super().rows(matrix, ids) + self.nudge


@tf.function(autograph=False)  # type: ignore[untyped-decorator]
def input_gradients(architecture: Architecture, weights: Weights, fed: Array, answers: Array) -> Array:
    """The gradient (time, case, embedding) of the right answer's logit after the last token.

    That of the loss has the same fall, but shrinks as a whole once the answer is learned.
    """
    table = weights["decoder.embedding" if architecture.embedding_size else "decoder.0.kernel"]
    nudge = tf.zeros((*fed.shape, table.shape[1]))
    with tf.GradientTape() as tape:
        tape.watch(nudge)
        network = build_network(architecture, weights, Nudging(nudge))
        features = network.read(fed, network.start(fed.shape[1])).features
        right = tf.gather(network.logits(features[-1]), answers, batch_dims=1)
    return tape.gradient(right, nudge)


def gradient_sizes(architecture: Architecture, weights: Weights, examples: Sequence[Example]) -> tuple[float, ...]:
    """From 0 steps back to the first symbol, as the mean over some of the longest cases."""
    longest = max(len(example.tokens) for example in examples)
    chosen = [example for example in examples if len(example.tokens) == longest][:CASES]
    fed = padded([example.fed for example in chosen])
    answers = np.array([example.tokens[-1] for example in chosen])
    tensors = {name: tf.constant(value) for name, value in weights.items()}
    gradients = input_gradients(architecture, tensors, tf.constant(fed), tf.constant(answers)).numpy()
    sizes = np.linalg.norm(np.nan_to_num(gradients).astype(np.float64), axis=-1).mean(axis=1)
    return tuple(float(f"{size:.4g}") for size in sizes[:0:-1])  # the start mark is no input of the case
