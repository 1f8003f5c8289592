import keras
import numpy as np
import pytest
import tensorflow as tf
from hypothesis import given
from hypothesis import strategies as st

from playground.decoding.trace import record
from playground.networks.architecture import Architecture
from playground.networks.arrays import PADDING
from playground.networks.build import build_network, initial_weights
from playground.training.engine.backend import Dropout, TrainingBackend
from playground.training.engine.keras_model import KerasModel, summed_loss
from tests import tiny

TOKENS = np.random.default_rng(0).integers(7, size=(9, 3), dtype=np.int32)


def small(cache_length=100, hidden_size=32):
    architecture = Architecture(
        "transformer", hidden_size, 7, embedding_size=hidden_size, layers=2, cache_length=cache_length
    )
    return build_network(architecture, initial_weights(architecture, 0))


def logits(network, tokens):
    return network.logits(network.read(tokens, network.start(tokens.shape[1])).features)


def oracle(network, tokens):
    """Keras's own attention and normalisation, with rotary positions as a product of complex numbers."""
    norm = keras.layers.RMSNormalization(epsilon=1e-6)
    turns = np.exp(1j * np.arange(len(tokens))[:, None, None] / 10_000 ** (np.arange(8) / 8))

    def turned(x):
        z = (x[..., :8] + 1j * x[..., 8:]) * turns
        return np.concatenate([z.real, z.imag], axis=-1).astype("float32")

    x = network.weights["decoder.embedding"][tokens.T]
    for weights in (network.layer_weights["decoder.0"], network.layer_weights["decoder.1"]):
        projected = np.split(np.array(norm(x)) @ weights["query_key_value"], 3, axis=-1)
        query, key, value = (part.reshape(*x.shape[:2], 2, 16) for part in projected)
        heads = keras.ops.dot_product_attention(turned(query), turned(key), value, is_causal=True)
        x = x + np.reshape(heads, x.shape) @ weights["mix"]
        x = x + np.array(keras.ops.relu(np.array(norm(x)) @ weights["expand"])) @ weights["contract"]
    return (np.array(norm(x)) @ network.weights["output.kernel"] + network.weights["output.bias"]).transpose(1, 0, 2)


def test_it_agrees_with_keras_own_attention_in_numpy_and_in_keras():
    network = small()
    np.testing.assert_allclose(logits(network, TOKENS), oracle(network, TOKENS), atol=1e-4)
    model = KerasModel(network.architecture)
    model.load(network.weights)
    np.testing.assert_allclose(model(TOKENS), oracle(network, TOKENS), atol=1e-4)


@given(
    st.lists(st.integers(-1, 6), min_size=1, max_size=20),
    st.integers(2, 8),
    st.sampled_from([5, 32]),
    st.integers(1, 4),
)
def test_decoding_with_the_cache_equals_reading_the_whole_text(text, cache_length, hidden_size, steps):
    network, tokens = small(cache_length, hidden_size), np.array(text, np.int32)[:, None]
    state, parts = network.start(1), []
    for start in range(0, len(tokens), steps):
        output = network.read(tokens[start : start + steps], state)
        state = output.state
        parts.append(network.logits(output.features))
    np.testing.assert_allclose(np.concatenate(parts), logits(network, tokens), atol=1e-4)
    assert state[0][0][0].shape[2] == min(len(text), cache_length - 1)


def test_padding_between_sentences_clears_the_cache():
    packed = logits(small(), np.array([[1], [3], [PADDING], [1], [4]]))
    np.testing.assert_allclose(packed[3:], logits(small(), np.array([[1], [4]])), atol=1e-5)


def test_the_compiled_gradient_agrees_with_finite_differences():
    network, targets = small(cache_length=4), np.roll(TOKENS, -1, axis=0)
    model = KerasModel(network.architecture)
    model.load(network.weights)

    @tf.function(jit_compile=True, autograph=False)
    def gradients(seed):
        with tf.GradientTape() as tape:
            loss, _ = summed_loss(model.run(TrainingBackend(Dropout(), seed), tf.constant(TOKENS))[0], targets)
        return [tf.convert_to_tensor(gradient) for gradient in tape.gradient(loss, model.weights)]

    exact = {name: value.astype(float) for name, value in network.weights.items()}
    for name, gradient in zip(exact, gradients(tf.constant([0, 0])), strict=True):
        nudge = 1e-6 * np.random.default_rng(0).normal(size=gradient.shape)
        losses = []
        for sign in (1, -1):
            scores = logits(build_network(network.architecture, exact | {name: exact[name] + sign * nudge}), TOKENS)
            losses.append(
                (np.log(np.exp(scores).sum(-1)) - np.take_along_axis(scores, targets[..., None], -1)[..., 0]).sum()
            )
        assert np.sum(gradient * nudge) == pytest.approx((losses[0] - losses[1]) / 2, rel=2e-3)


def test_a_long_trace_holds_the_attention_of_every_step_over_its_cache():
    runner = tiny.runner("transformer", embedding_size=6, cache_length=5)
    (attention,) = record(runner, np.random.default_rng(0).integers(3, 7, 300)).self_attention
    back = np.subtract.outer(range(300), range(300))
    assert np.all(attention[(back < 0) | (back >= 5)] == 0) and np.all(attention[(back >= 0) & (back < 5)] > 0)
