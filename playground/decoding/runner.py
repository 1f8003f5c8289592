"""A network with its tokenisers: the one step that prediction, translation, generation and scoring loop over."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.networks.arrays import Array, padded
from playground.networks.network import Network, State
from playground.text.tokeniser import Tokenisers, Tokens


@dataclass(frozen=True)
class Runner:
    network: Network
    tokenisers: Tokenisers

    def encode(self, sources: Sequence[Tokens]) -> State:
        """A translator's state once it has read each source."""
        return self.network.start(len(sources), padded(sources))

    def step(self, state: State, tokens: Tokens) -> tuple[Array, State]:
        """Feed one token to each row (batch,), and get logits (batch, vocabulary)."""
        output = self.network.read(tokens[None], state)
        return self.network.logits(output.features[0]), output.state

    def prime(self, beginning: Sequence[int], source: Tokens | None = None) -> tuple[State, Tokens]:
        """One row that is about to write on from `beginning`: its state, and the token (1,) to feed it next."""
        state = self.network.start(1) if source is None else self.encode([source])
        fed = np.array([self.tokenisers.target.start_id, *beginning], np.int32)
        if len(beginning):
            state = self.network.read(fed[:-1, None], state).state
        return state, fed[-1:]
