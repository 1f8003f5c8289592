"""The one step that prediction, translation, generation and scoring all loop over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from playground.networks import encoder_decoder, language_model
from playground.networks.cells import Array, State
from playground.networks.encoder_decoder import Encoding
from playground.networks.language_model import Reading
from playground.networks.layers import PADDING, Network, padded
from playground.networks.recurrence import Unrolled
from playground.text.tokeniser import Tokenisers, Tokens


@dataclass(frozen=True)
class Context:
    """All that a network has kept of what it was fed, for each row of a batch."""

    states: tuple[State, ...]
    encoding: Encoding | None = None
    recent: Tokens | None = None  # (window - 1, batch), for a model that sees a fixed window

    def rows(self, rows: Array) -> "Context":
        encoding = self.encoding and replace(
            self.encoding, memory=self.encoding.memory[rows], real=self.encoding.real[rows]
        )
        states = tuple(tuple(part[rows] for part in state) for state in self.states)
        return Context(states, encoding, None if self.recent is None else self.recent[:, rows])


@dataclass(frozen=True)
class Runner:
    network: Network
    tokenisers: Tokenisers
    window: int | None = None

    def begin(self, batch_size: int) -> Context:
        """A language model before it has read anything."""
        recent = np.full((self.window - 1, batch_size), PADDING, np.int32) if self.window else None
        return Context(language_model.blank_states(self.network, batch_size), recent=recent)

    def encode(self, sources: Sequence[Tokens]) -> Context:
        """A translator's decoder as the encoder hands it over."""
        encoding = encoder_decoder.encode(self.network, padded(sources))
        return Context(encoding.handover, encoding)

    def feed(self, context: Context, tokens: Tokens) -> tuple[Reading, Context]:
        """Feed tokens (time, batch). `Network.logits` turns the reading into scores for what follows each."""
        if context.recent is not None:
            return self._feed_windows(context, np.concatenate([context.recent, tokens]))
        if context.encoding:
            reading = encoder_decoder.decode(self.network, tokens, context.states, context.encoding)
        else:
            real = self.network.real(tokens) if tokens.min() == PADDING else None
            reading = language_model.read(self.network, tokens, context.states, real)
        return reading, Context(reading.last, context.encoding)

    def step(self, context: Context, tokens: Tokens) -> tuple[Array, Context]:
        """Feed one token to each row (batch,), and get logits (batch, vocabulary)."""
        reading, context = self.feed(context, tokens[None])
        return self.network.logits(reading.features)[0], context

    def states_before(self, context: Context, tokens: Tokens, reading: Reading) -> tuple[State, ...]:
        """For each layer, the state that each of the tokens met: (time, batch, hidden)."""
        if context.recent is not None and self.window:
            shorter = replace(self, window=self.window - 1)
            earlier, _ = shorter._feed_windows(context, np.concatenate([context.recent, tokens[:-1]]))
            return tuple(layer.states for layer in earlier.layers)
        return tuple(
            tuple(np.concatenate([first[None], later[:-1]]) for first, later in zip(state, layer.states, strict=True))
            for state, layer in zip(context.states, reading.layers, strict=True)
        )

    def _feed_windows(self, context: Context, tokens: Tokens) -> tuple[Reading, Context]:
        """Start afresh for each position and read only its window. The windows run side by side, as one batch."""
        assert self.window
        windows = np.lib.stride_tricks.sliding_window_view(tokens, self.window, axis=0)  # (time, batch, window)
        columns = windows.reshape(-1, self.window).T
        blank = language_model.blank_states(self.network, columns.shape[1])
        full = language_model.read(self.network, columns, blank, self.network.real(columns))

        def ends(arrays: State) -> State:
            return tuple(array[-1].reshape(*windows.shape[:2], -1) for array in arrays)

        layers = tuple(
            Unrolled(ends(run.states), ends(run.gates), tuple(s[-1] for s in ends(run.states))) for run in full.layers
        )
        reading = Reading(ends((full.features,))[0], layers, None)
        return reading, Context(reading.last, recent=tokens[len(windows) :])
