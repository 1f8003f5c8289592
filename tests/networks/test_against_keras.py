import keras
import numpy as np
import pytest
import tensorflow as tf

from playground.decoding.trace import record
from playground.networks.arrays import PADDING, padded
from playground.networks.cells import CELLS, Cell
from playground.training.engine.backend import Dropout, TensorFlowBackend, TrainingBackend
from playground.training.engine.keras_model import KerasModel, summed_loss
from tests import tiny
from tests.networks.oracles import oracle_layer

TOKENS = np.random.default_rng(0).integers(7, size=(9, 3), dtype=np.int32)


class Unusual(Cell):
    """Multiplies its two products, and uses its state twice. No shortcut would be right for it."""

    def shapes(self, inputs, units):
        return {"kernel": (inputs, units), "recurrent_kernel": (units, units), "mix": (units, units), "bias": (units,)}

    def step(self, ops, weights, from_input, state):
        product = from_input * (1 + ops.linear(state[0], weights["recurrent_kernel"]))
        return (ops.xp.tanh(product + ops.linear(ops.xp.tanh(state[0]), weights["mix"])) / 2,), {}


def as_keras_model(network):
    model = KerasModel(network.architecture)
    model.load(network.weights)
    return model


@pytest.mark.parametrize("cell", tiny.CELLS)
def test_a_cell_agrees_with_keras_own_layer(cell):
    network = tiny.network(cell)
    outputs, *last = oracle_layer(network, "decoder.0")(np.eye(7, dtype=np.float32)[TOKENS.T])
    output = network.read(TOKENS, network.start(3))
    np.testing.assert_allclose(output.features.transpose(1, 0, 2), outputs, atol=1e-5)
    np.testing.assert_allclose(output.state[0], last, atol=1e-5)


@pytest.mark.parametrize("cell", tiny.CELLS)
def test_a_bidirectional_encoder_hands_over_what_two_keras_layers_end_with(cell):
    network, sources = tiny.network(cell, translator=True, bidirectional=True), [[3, 4, 5, 6], [6, 3]]
    handover = network.start(2, padded(sources))[0][0]
    layers = oracle_layer(network, "encoder.0.forward"), oracle_layer(network, "encoder.0.backward", go_backwards=True)
    for row, source in enumerate(sources):
        ends = [np.array(layer(np.eye(7, dtype=np.float32)[None, source])[1:]) for layer in layers]
        np.testing.assert_allclose(np.array(handover)[:, row], np.concatenate(ends, axis=-1)[:, 0], atol=1e-5)


def test_attention_agrees_with_keras_own_layer():
    runner = tiny.runner("gru", translator=True, attention=True)
    weights = runner.network.weights
    trace = record(runner, [3, 5, 6, 2], "bcda")
    h, encoded = trace.states[0]["h"], trace.encoder_states[0]["h"]
    query = h @ weights["attention.query"] / 6**0.25
    context, attention = keras.layers.Attention()([query[None], encoded[None]], return_attention_scores=True)
    np.testing.assert_allclose(trace.attention, attention[0], atol=1e-5)
    mixed = np.tanh(np.hstack([h, context[0]]) @ weights["attention.mix"])
    np.testing.assert_allclose(trace.logits, mixed @ weights["output.kernel"] + weights["output.bias"], atol=1e-5)


@pytest.mark.parametrize("cell", [*tiny.CELLS, "unusual"])
def test_the_gradient_of_training_is_the_one_that_tensorflow_derives(cell, monkeypatch):
    monkeypatch.setitem(CELLS, "unusual", Unusual())
    model = as_keras_model(tiny.full_translator(cell).network)
    source, targets = padded([[3, 4, 5], [6], [4, 4]]), np.roll(TOKENS, -1, axis=0)

    def gradients(backend):
        with tf.GradientTape() as tape:
            loss, _ = summed_loss(model.run(backend, tf.constant(TOKENS), tf.constant(source))[0], targets)
        return [tf.convert_to_tensor(gradient) for gradient in tape.gradient(loss, model.weights)]

    compiled = tf.function(lambda seed: gradients(TrainingBackend(Dropout(), seed)), jit_compile=True, autograph=False)
    for ours, derived in zip(compiled(tf.constant([0, 0])), gradients(TensorFlowBackend()), strict=True):
        assert np.abs(derived).max() > 0
        np.testing.assert_allclose(ours, derived, atol=2e-4, rtol=1e-3)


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
    cases = [(language_model, language_model.predict("the value of").trace, ())]
    cases.append((translator, translation.trace, (source[:, None],)))
    for model, trace, inputs in cases:
        logits = as_keras_model(model.runner.network)(np.array(trace.fed, np.int32)[:, None], *inputs)
        np.testing.assert_allclose(keras.ops.softmax(logits[:, 0]), trace.probabilities, atol=1e-5)
