"""From a network's scores to one chosen token."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from playground.networks.arrays import Array, softmax


@dataclass(frozen=True)
class Sampling:
    temperature: Annotated[
        float,
        Meta(
            ge=0, le=10, title="Temperature", description="0 always takes the likeliest token. Higher takes more risks."
        ),
    ] = 0.7
    top_k: Annotated[
        int, Meta(ge=0, le=20_000, title="Top-k", description="Choose among the k likeliest tokens only; 0 for all.")
    ] = 0
    top_p: Annotated[
        float,
        Meta(ge=0.01, le=1, title="Top-p", description="Choose among the likeliest tokens that add up to this much."),
    ] = 1.0
    seed: Annotated[
        int, Meta(ge=0, le=2**31 - 1, title="Seed", description="The same seed draws the same tokens again.")
    ] = 0

    def reshape(self, logits: Array) -> Array:
        """The probabilities that tokens are drawn with: (..., vocabulary) -> the same."""
        if self.temperature < 1e-6:
            return (np.arange(logits.shape[-1]) == logits.argmax(axis=-1, keepdims=True)).astype(np.float64)
        probabilities = softmax(np, logits.astype(np.float64) / self.temperature)
        if not self.top_k and self.top_p >= 1:
            return probabilities
        order = np.argsort(-probabilities, axis=-1, kind="stable")
        ranked = np.take_along_axis(probabilities, order, axis=-1)
        ranked[..., self.top_k or logits.shape[-1] :] = 0
        likelier = ranked.cumsum(axis=-1) - ranked
        ranked[likelier >= self.top_p * ranked.sum(axis=-1, keepdims=True)] = 0
        np.put_along_axis(probabilities, order, ranked / ranked.sum(axis=-1, keepdims=True), axis=-1)
        return probabilities

    def draw(self, logits: Array, uniform: Array) -> Array:
        """One token for each row of logits (batch, vocabulary), given a number from [0, 1) for each."""
        if self.temperature == 0:
            return logits.argmax(axis=-1)
        cumulative = self.reshape(logits).cumsum(axis=-1)
        return (cumulative <= uniform[:, None] * cumulative[:, -1:]).sum(axis=-1)


ARGMAX = Sampling(temperature=0)
