import keras
import numpy as np
import pytest
import tensorflow as tf

from playground.networks import encoder_decoder, language_model
from playground.networks.layers import PADDING, padded
from playground.training.engine.keras_model import RecurrentModel, summed_loss
from tests import tiny

LAYERS = {"rnn": keras.layers.SimpleRNN, "gru": keras.layers.GRU, "lstm": keras.layers.LSTM}
TOKENS = np.random.default_rng(0).integers(7, size=(9, 3), dtype=np.int32)


def stock_layer(network, name, **options):
    weights = [network.weights[f"{name}.{part}"] for part in ("kernel", "recurrent_kernel", "bias")]
    layer = LAYERS[network.architecture.cell](len(weights[1]), return_sequences=True, return_state=True, **options)
    layer.build((None, None, len(weights[0])))
    layer.set_weights(weights)
    return layer


def as_keras_model(network):
    model = RecurrentModel(network.architecture)
    model.load(network.weights)
    return model


@pytest.mark.parametrize("cell", tiny.CELLS)
def test_a_cell_agrees_with_keras_own_layer(cell):
    network = tiny.network(cell)
    outputs, *last = stock_layer(network, "decoder.0")(np.eye(7, dtype=np.float32)[TOKENS.T])
    reading = language_model.read(network, TOKENS, language_model.blank_states(network, 3))
    np.testing.assert_allclose(reading.features.transpose(1, 0, 2), outputs, atol=1e-5)
    np.testing.assert_allclose(reading.last[0], last, atol=1e-5)


@pytest.mark.parametrize("cell", tiny.CELLS)
def test_a_bidirectional_encoder_hands_over_what_two_keras_layers_end_with(cell):
    network, sources = tiny.network(cell, translator=True, bidirectional=True), [[3, 4, 5, 6], [6, 3]]
    handover = encoder_decoder.encode(network, padded(sources)).handover[0]
    layers = stock_layer(network, "encoder.0.forward"), stock_layer(network, "encoder.0.backward", go_backwards=True)
    for row, source in enumerate(sources):
        ends = [np.array(layer(np.eye(7, dtype=np.float32)[None, source])[1:]) for layer in layers]
        np.testing.assert_allclose(np.array(handover)[:, row], np.concatenate(ends, axis=-1)[:, 0], atol=1e-5)


@pytest.mark.parametrize("cell", tiny.CELLS)
def test_the_spelled_out_gradient_is_the_one_that_tensorflow_derives(cell):
    model = as_keras_model(tiny.full_translator(cell).network)
    source, targets = padded([[3, 4, 5], [6], [4, 4]]), np.roll(TOKENS, -1, axis=0)

    def gradients(seed):
        with tf.GradientTape() as tape:
            loss, _ = summed_loss(model.run(tf.constant(TOKENS), tf.constant(source), seed=seed)[0], targets)
        return [tf.convert_to_tensor(gradient) for gradient in tape.gradient(loss, model.weights)]

    ours = tf.function(gradients, jit_compile=True, autograph=False)(tf.constant([0, 0]))
    for spelled_out, derived in zip(ours, gradients(None), strict=True):
        assert np.abs(derived).max() > 0
        np.testing.assert_allclose(spelled_out, derived, atol=2e-4, rtol=1e-3)


def test_padding_changes_no_loss():
    model = as_keras_model(tiny.full_translator().network)
    rows = [([3, 4, 5], [1, 3, 4], [3, 4, 2]), ([6], [1, 5, 5, 6], [5, 5, 6, 2])]

    def loss(rows, time=None, batch=None):
        source, fed, wanted = (tf.constant(padded(side, time, batch)) for side in zip(*rows, strict=True))
        return np.array(summed_loss(model(fed, source), wanted))

    np.testing.assert_allclose(loss(rows, time=8, batch=3), loss(rows[:1]) + loss(rows[1:]), rtol=1e-5)
    assert loss(rows)[1] == 7


def test_padding_between_sentences_clears_the_state():
    model = as_keras_model(tiny.network())
    packed = model(tf.constant([[1], [3], [PADDING], [1], [4]]))
    np.testing.assert_allclose(packed[3:], model(tf.constant([[1], [4]])), atol=1e-6)


def test_keras_and_numpy_agree_on_trained_models(language_model, translator):
    translation = translator.translate("Does Mina have any pears?")
    source = translator.runner.tokenisers.source.encode(translation.source)
    for trace, inputs in ((language_model.predict("the value of").trace, ()), (translation.trace, (source[:, None],))):
        logits = as_keras_model(trace.runner.network)(np.array(trace.fed, np.int32)[:, None], *inputs)
        np.testing.assert_allclose(keras.ops.softmax(logits[:, 0]), trace.probabilities, atol=1e-5)
