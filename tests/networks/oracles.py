"""Each registered cell, as somebody else wrote it. A new cell needs an entry here."""

import keras
import numpy as np


class MinGRUCell(keras.layers.Layer):
    """Algorithm 1 of Feng et al. (2024), from two Dense layers that are given the halves of the kernel."""

    def __init__(self, units):
        super().__init__()
        self.state_size = units
        self.gate, self.candidate = keras.layers.Dense(units, "sigmoid"), keras.layers.Dense(units)

    def build(self, shape):
        self.gate.build(shape)
        self.candidate.build(shape)

    def set_weights(self, weights):
        halves = [np.split(each, 2, axis=-1) for each in weights]
        for dense, half in zip((self.gate, self.candidate), zip(*halves, strict=True), strict=True):
            dense.set_weights(half)

    def call(self, x, states):
        h = states[0] + self.gate(x) * (self.candidate(x) - states[0])
        return h, [h]


ORACLES = {
    "rnn": keras.layers.SimpleRNNCell,
    "gru": keras.layers.GRUCell,
    "lstm": keras.layers.LSTMCell,
    "mingru": MinGRUCell,
}


def oracle_layer(network, name, **options):
    """A Keras layer that holds the weights of the named layer."""
    weights = list(network.layer_weights[name].values())
    units = network.cells_of(name.split(".")[0], 0)[name]
    cell = ORACLES[network.architecture.cell](units)
    layer = keras.layers.RNN(cell, return_sequences=True, return_state=True, **options)
    layer.build((None, None, len(weights[0])))
    cell.set_weights(weights)
    return layer
