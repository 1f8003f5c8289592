"""A network with its tokenisers: the one step that prediction, translation, generation and scoring loop over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from playground.networks.arrays import Array, Named, padded
from playground.networks.network import DecoderOutput, Network, State
from playground.text.tokeniser import Tokenisers, Tokens

TOKENS_AT_ONCE, STEPS_AT_ONCE = 2048, 128

Encoding = tuple[State, tuple[Named, ...]]  # the decoder's first state, and each encoder layer's at every token


@dataclass(frozen=True)
class Runner:
    network: Network
    tokenisers: Tokenisers
    _latest: dict[tuple[int, ...], Encoding] = field(default_factory=dict, init=False, repr=False, compare=False)

    def encode(self, sources: Sequence[Tokens]) -> State:
        """A translator's state once it has read each source."""
        if len(sources) == 1:
            return self.encode_and_record(sources[0])[0]
        return self.network.start(len(sources), padded(sources))

    def encode_and_record(self, source: Tokens) -> Encoding:
        """The latest is kept, since a search, its trace and any steering all start from the same source."""
        key = tuple(source)
        encoding = self._latest.get(key)
        if encoding is None:
            encoding = self.network.start_and_record(1, padded([source]))
            self._latest.clear()
            self._latest[key] = encoding
        return encoding

    def step(self, state: State, tokens: Tokens) -> tuple[Array, State]:
        """Feed one token to each row (batch,), and get logits (batch, vocabulary)."""
        output = self.network.read(tokens[None], state)
        return self.network.logits(output.features[0]), output.state

    def read_in_parts(self, tokens: Tokens, state: State) -> Iterator[DecoderOutput]:
        """Feed tokens (time, batch) some steps at a time, so that a long text needs no more memory than a short one."""
        steps = min(max(1, TOKENS_AT_ONCE // tokens.shape[1]), STEPS_AT_ONCE)
        for start in range(0, len(tokens), steps):
            output = self.network.read(tokens[start : start + steps], state)
            state = output.state
            yield output

    def prime(self, beginning: Sequence[int], source: Tokens | None = None) -> tuple[State, Tokens]:
        """One row that is about to write on from `beginning`: its state, and the token (1,) to feed it next."""
        state = self.network.start(1) if source is None else self.encode([source])
        fed = np.array([self.tokenisers.target.start_id, *beginning], np.int32)
        for output in self.read_in_parts(fed[:-1, None], state):
            state = output.state
        return state, fed[-1:]
