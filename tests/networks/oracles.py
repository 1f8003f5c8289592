"""Each registered cell, as somebody else wrote it. A new cell needs an entry here."""

import keras

ORACLES = {"rnn": keras.layers.SimpleRNNCell, "gru": keras.layers.GRUCell, "lstm": keras.layers.LSTMCell}


def oracle_layer(network, name, **options):
    """A Keras layer that holds the weights of the named layer."""
    weights = list(network.layer_weights[name].values())
    units = network.cells_of(name.split(".")[0], 0)[name]
    cell = ORACLES[network.architecture.cell](units)
    layer = keras.layers.RNN(cell, return_sequences=True, return_state=True, **options)
    layer.build((None, None, len(weights[0])))
    layer.set_weights(weights)
    return layer
