"""A small causal Transformer. No state is passed along: each token looks back at the earlier ones themselves.

    token -> embedding -> layers of (attention, feed-forward) -> logits

Its state is a cache of the keys and values of the latest tokens, so that each is computed only once.
"""

import numpy as np

from playground.networks.arrays import Array, Namespace, OneHot, Shapes, Weights
from playground.networks.backend import Backend
from playground.networks.network import DecoderOutput, LayerRecord, Network, Record, State

FEED_FORWARD = 2  # times the hidden size
LONGEST_WAVE = 10_000  # of the rotary positions, in tokens


def normalise(xp: Namespace, x: Array) -> Array:
    """RMSNorm: scale each vector so that its entries are about 1."""
    return x / xp.sqrt(xp.mean(x * x, axis=-1, keepdims=True) + 1e-6)


def rotate(ops: Backend, x: Array, positions: Array) -> Array:
    """Rotary positions: turn pairs of entries of x (..., time, size) by angles that grow with the position.

    The product of a query and a key then depends on how far apart they are, and not on where they are.
    """
    xp = ops.xp
    pairs = x.shape[-1] // 2
    speeds = (LONGEST_WAVE ** -(np.arange(pairs) / pairs)).astype(np.float32)
    angles = positions[:, None] * speeds  # (time, pairs)
    cos, sin = ops.once(xp.cos(angles)), ops.once(xp.sin(angles))
    first, second, unpaired = x[..., :pairs], x[..., pairs : 2 * pairs], x[..., 2 * pairs :]
    return xp.concatenate([first * cos - second * sin, first * sin + second * cos, unpaired], axis=-1)


class Transformer(Network):
    """Its state is each layer's keys and values (batch, heads, cached, head size), and which of them may be seen."""

    def start(self, batch_size: int, source: Array | None = None) -> State:
        shape = self.architecture
        xp = self.ops.xp
        empty = xp.zeros((batch_size, shape.heads, 0, shape.hidden_size // shape.heads), "float32")
        return ((empty, empty),) * shape.layers, xp.zeros((batch_size, 0), "float32")

    def read(self, tokens: Array, state: State) -> DecoderOutput:
        ops = self.ops
        xp = ops.xp
        caches, cached_mask = state
        mask = xp.concatenate([cached_mask, xp.transpose(ops.mask(tokens)[:, :, 0])], axis=1)  # (batch, all time)
        visible = ops.once(self.visible(mask, xp.shape(tokens)[0]))
        x = ops.dropout(ops.linear(OneHot(xp.maximum(tokens, 0)), self.weights["decoder.embedding"]), "embedding")
        new_caches, streams, attentions = [], [], []
        for layer, cache in enumerate(caches):
            weights = self.layer_weights[f"decoder.{layer}"]
            looked_up, attention, cache = self.attend(weights, normalise(xp, x), cache, visible)
            x = x + ops.dropout(looked_up, "output")
            expanded = xp.maximum(ops.linear(normalise(xp, x), weights["expand"]), 0)
            x = x + ops.dropout(ops.linear(expanded, weights["contract"]), "output")  # (time, batch, hidden)
            new_caches.append(cache)
            streams.append(x)
            attentions.append(attention)

        def record() -> Record:
            layers = tuple(LayerRecord({"h": stream}, {}, {}, {}) for stream in streams)
            return Record(layers, self_attention=tuple(each.mean(axis=1).transpose(1, 0, 2) for each in attentions))

        oldest = 1 - self.architecture.cache_length  # the next token sees itself too
        kept = tuple((keys[:, :, oldest:], values[:, :, oldest:]) for keys, values in new_caches)
        return DecoderOutput(x, (kept, (mask * visible[:, 0, -1])[:, oldest:]), record)

    def visible(self, mask: Array, time: int) -> Array:
        """1 where one of the last `time` tokens may look: (batch, 1, time, all time).

        That is at itself and at the latest tokens before it, but never across padding.
        """
        xp = self.ops.xp
        places = xp.arange(xp.shape(mask)[1])
        back = places[-time:, None] - places[None, :]
        paddings = xp.cumsum(1 - mask, axis=1)
        same_text = paddings[:, -time:, None] == (paddings - (1 - mask))[:, None, :]
        allowed = (back == 0) | (same_text & (back > 0) & (back < self.architecture.cache_length))
        return xp.where(allowed, xp.ones((), "float32"), 0.0)[:, None]

    def attend(self, weights: Weights, x: Array, cache: State, visible: Array) -> tuple[Array, Array, State]:
        """Each head matches a token's query with the keys that it may see, and averages their values."""
        xp = self.ops.xp
        heads = self.architecture.heads
        time, batch, hidden = xp.shape(x)
        by_head = xp.reshape(self.ops.linear(x, weights["query_key_value"]), (time, batch, 3 * heads, hidden // heads))
        query, key, value = xp.split(xp.transpose(by_head, (1, 2, 0, 3)), 3, axis=1)  # (batch, heads, time, size)
        keys = xp.concatenate([cache[0], key], axis=2)
        values = xp.concatenate([cache[1], value], axis=2)
        positions = xp.arange(xp.shape(keys)[2], dtype="float32")
        query = rotate(self.ops, query * (hidden // heads) ** -0.5, positions[-time:])
        scores = xp.matmul(query, xp.swapaxes(rotate(self.ops, keys, positions), 2, 3))
        attention = self.ops.softmax(scores - 1e9 * (1 - visible))  # (batch, heads, time, all time)
        averaged = xp.reshape(xp.transpose(xp.matmul(attention, values), (2, 0, 1, 3)), (time, batch, hidden))
        return self.ops.linear(averaged, weights["mix"]), attention, (keys, values)

    def logits(self, features: Array) -> Array:
        xp = self.ops.xp
        if self.architecture.tied:
            kernel = xp.transpose(self.weights["decoder.embedding"])
        else:
            kernel = self.weights["output.kernel"]
        return self.ops.linear(normalise(xp, features), kernel, self.weights["output.bias"])

    def shapes(self) -> Shapes:
        hidden, vocabulary = self.architecture.hidden_size, self.architecture.vocabulary_size
        shapes: Shapes = {"decoder.embedding": (vocabulary, hidden)}
        for layer in range(self.architecture.layers):
            shapes[f"decoder.{layer}.query_key_value"] = (hidden, 3 * hidden)
            shapes[f"decoder.{layer}.mix"] = (hidden, hidden)
            shapes[f"decoder.{layer}.expand"] = (hidden, FEED_FORWARD * hidden)
            shapes[f"decoder.{layer}.contract"] = (FEED_FORWARD * hidden, hidden)
        if not self.architecture.tied:
            shapes["output.kernel"] = (hidden, vocabulary)
        return shapes | {"output.bias": (vocabulary,)}
