"""A model as a keras.Model of stock layers, which needs nothing of this package. Arrays put the batch first here."""

from typing import Any

import keras
import numpy as np
from keras import layers, ops

from playground.errors import Refusal
from playground.networks.arrays import PADDING, Array
from playground.networks.network import Network

RECURRENT = {"rnn": layers.SimpleRNN, "gru": layers.GRU, "lstm": layers.LSTM}


def to_keras(network: Network) -> Any:
    """Token ids (batch, time) to logits. A translator takes [source, tokens], its source padded at the end with -1."""
    if network.architecture.cell not in RECURRENT:
        raise Refusal(f"Keras has no stock layer for a {network.architecture.title}. Use export for a SavedModel.")
    return Builder(network).model()


class Builder:
    def __init__(self, network: Network) -> None:
        self.shape = network.architecture
        self.weights = network.weights
        self.layer_weights = network.layer_weights

    def model(self) -> Any:
        tokens = keras.Input((None,), dtype="int32", name="tokens")
        if self.shape.source_vocabulary_size:
            source = keras.Input((None,), dtype="int32", name="source")
            return keras.Model([source, tokens], self.logits(self.translate(source, tokens)), name="translator")
        features = self.read_windows(tokens) if self.shape.window else self.read(tokens)
        return keras.Model(tokens, self.logits(features), name="language_model")

    def read(self, tokens: Array, mask: Array | None = None) -> Array:
        x = self.embed("decoder", tokens, self.shape.vocabulary_size)
        for layer in range(self.shape.layers):
            h, *_ = self.recur(f"decoder.{layer}", x, mask=mask)
            x = self.pass_up(layer, x, h)
        return x

    def read_windows(self, tokens: Array) -> Array:
        """Each position's window is read from a blank state, as a row of its own."""
        window = self.shape.window or 1
        text = ops.pad(tokens, [(0, 0), (window - 1, 0)], constant_values=PADDING)
        shifted = [text[:, offset : offset + 1 - window or None] for offset in range(window)]
        windows = ops.stack(shifted, axis=-1)  # (batch, time, window)
        one_window = keras.Input((window,), dtype="int32")
        features = self.read(ops.maximum(one_window, 0), mask=ops.not_equal(one_window, PADDING))
        return layers.TimeDistributed(keras.Model(one_window, features[:, -1], name="window"), name="windows")(windows)

    def translate(self, source: Array, tokens: Array) -> Array:
        mask = ops.not_equal(source, PADDING)
        encoded = self.embed("encoder", ops.maximum(source, 0), self.shape.source_vocabulary_size)
        handover = []
        for layer in range(self.shape.layers):
            h, *state = self.recur(f"encoder.{layer}.forward", encoded, mask=mask)
            if self.shape.bidirectional:
                back, *back_state = self.recur(f"encoder.{layer}.backward", encoded, mask=mask, backwards=True)
                h = layers.Concatenate()([h, ops.flip(back, axis=1)])
                state = [layers.Concatenate()(list(parts)) for parts in zip(state, back_state, strict=True)]
            encoded = self.pass_up(layer, encoded, h)
            handover.append(state)
        x = self.embed("decoder", tokens, self.shape.vocabulary_size)
        for layer, state in enumerate(handover):
            h, *_ = self.recur(f"decoder.{layer}", x, initial_state=state)
            x = self.pass_up(layer, x, h)
            if layer == 0 and self.shape.attention:
                query = self.dense("attention_query", x, self.weights["attention.query"] * self.shape.attention_scale)
                context = layers.Attention(name="attention")([query, encoded], mask=[None, mask])
                x = self.dense(
                    "attention_mix", layers.Concatenate()([x, context]), self.weights["attention.mix"], "tanh"
                )
        return x

    def embed(self, side: str, tokens: Array, vocabulary_size: int) -> Array:
        if not self.shape.embedding_size:
            return ops.one_hot(tokens, vocabulary_size)
        embedding = layers.Embedding(vocabulary_size, self.shape.embedding_size, name=f"{side}_embedding")
        return _applied(embedding, [self.weights[f"{side}.embedding"]], tokens)

    def recur(self, name: str, x: Array, backwards: bool = False, **inputs: Any) -> Array:
        weights = [self.layer_weights[name][part] for part in ("kernel", "recurrent_kernel", "bias")]
        options = {"return_sequences": True, "return_state": True, "go_backwards": backwards}
        layer = RECURRENT[self.shape.cell](len(weights[1]), name=name.replace(".", "_"), **options)
        # It obeys a mask, yet warns that it passes none on. Each layer that needs the mask is given it.
        layer.supports_masking = True
        layer.compute_mask = lambda inputs, mask: None
        return _applied(layer, weights, x, **inputs)

    def pass_up(self, layer: int, x: Array, h: Array) -> Array:
        return h if layer == 0 else layers.Add()([x, h])

    def dense(self, name: str, x: Array, kernel: Array, activation: str | None = None) -> Array:
        return _applied(layers.Dense(kernel.shape[1], activation, use_bias=False, name=name), [kernel], x)

    def logits(self, x: Array) -> Array:
        """Stock layers cannot share a matrix, so a tied output gets a copy of the embedding."""
        if "output.projection" in self.weights:
            x = self.dense("projection", x, self.weights["output.projection"])
        kernel = np.transpose(self.weights["decoder.embedding"]) if self.shape.tied else self.weights["output.kernel"]
        return _applied(
            layers.Dense(self.shape.vocabulary_size, name="logits"), [kernel, self.weights["output.bias"]], x
        )


def _applied(layer: Any, weights: list[Array], x: Array, **inputs: Any) -> Array:
    output = layer(x, **inputs)
    layer.set_weights(weights)
    return output
