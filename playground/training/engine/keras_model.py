"""Any network as a Keras model, and its loss."""

import keras
import tensorflow as tf

from playground.networks.architecture import Architecture
from playground.networks.arrays import PADDING, Array, Weights
from playground.networks.backend import Backend
from playground.networks.build import build_network, weight_shapes
from playground.networks.network import State
from playground.training.engine.backend import TensorFlowBackend


class KerasModel(keras.Model):  # type: ignore[misc]
    def __init__(self, architecture: Architecture) -> None:
        super().__init__(name="network")
        self.architecture = architecture
        for name, shape in weight_shapes(architecture).items():
            self.add_weight(shape, "zeros", name=name.replace(".", "_"))
        self.built = True

    def load(self, weights: Weights) -> None:
        self.set_weights([weights[name] for name in weight_shapes(self.architecture)])

    def arrays(self) -> Weights:
        return dict(zip(weight_shapes(self.architecture), self.get_weights(), strict=True))

    def run(
        self, backend: Backend, tokens: Array, source: Array | None = None, state: State = ()
    ) -> tuple[Array, State]:
        """Logits (time, batch, vocabulary) after each of tokens (time, batch), and the last state."""
        values = dict(zip(weight_shapes(self.architecture), map(tf.convert_to_tensor, self.weights), strict=True))
        network = build_network(self.architecture, values, backend)
        output = network.read(tokens, state or network.start(keras.ops.shape(tokens)[1], source))
        return network.logits(output.features), output.state

    def call(self, tokens: Array, source: Array | None = None) -> Array:
        return self.run(TensorFlowBackend(), tokens, source)[0]


def summed_loss(logits: Array, targets: Array) -> tuple[Array, Array]:
    """Cross-entropy summed over the tokens that are not padding, and their number.

    Targets are (time, batch), or (time, batch, vote) where each is the mean of several.
    """
    if len(targets.shape) == 3:
        mask = tf.cast(targets[:, :, 0] != PADDING, tf.float32)
        chosen = tf.gather(tf.nn.log_softmax(logits), tf.maximum(targets, 0), batch_dims=2)
        return -tf.reduce_sum(tf.reduce_mean(chosen, axis=2) * mask), tf.reduce_sum(mask)
    mask = tf.cast(targets != PADDING, tf.float32)
    losses = tf.nn.sparse_softmax_cross_entropy_with_logits(tf.maximum(targets, 0), logits)
    return tf.reduce_sum(losses * mask), tf.reduce_sum(mask)
