"""The record that every view draws: what went in, what happened inside and what came out, at each step."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.decoding.runner import Runner
from playground.networks.architecture import Architecture
from playground.networks.arrays import Array, Named, softmax


@dataclass(frozen=True)
class Candidate:
    token: str
    probability: float
    id: int


@dataclass(frozen=True)
class Step:
    """One token in, one choice out. The tuples have an entry for each layer, and each array is (hidden,)."""

    fed: str
    before: tuple[Named, ...]
    gates: tuple[Named, ...]
    state: tuple[Named, ...]
    attention: Array | None  # (source time,)
    probabilities: Array  # (vocabulary,)
    argmax: Candidate  # the likeliest token that can be written
    chosen: Candidate | None  # None after the last token of a prompt


@dataclass(frozen=True)
class Trace:
    """Plain data, which needs no network to be read. The tuples of arrays have an entry for each layer."""

    architecture: Architecture
    vocabulary: tuple[str, ...]
    unwritable: tuple[int, ...]  # the marks that are never chosen
    fed: tuple[int, ...]
    chosen: tuple[int, ...]  # as long as `fed`, or one shorter
    before: tuple[Named, ...]  # each array (time, hidden), like the next three
    gates: tuple[Named, ...]
    terms: tuple[Named, ...]  # the other values on a cell's wires
    states: tuple[Named, ...]
    logits: Array  # (time, vocabulary)
    attention: Array | None  # (time, source time)
    self_attention: tuple[Array, ...]  # a Transformer's, as the mean over its heads: each (time, time)
    source_tokens: tuple[str, ...]  # empty for a language model, like the next
    encoder_states: tuple[Named, ...]  # each array (source time, hidden)

    def __len__(self) -> int:
        return len(self.fed)

    @cached_property
    def probabilities(self) -> Array:
        return softmax(np, self.logits)

    @property
    def chosen_probabilities(self) -> Array:
        return self.probabilities[np.arange(len(self.chosen)), list(self.chosen)]

    def writable_logits(self, time: int) -> Array:
        logits = self.logits[time].copy()
        logits[list(self.unwritable)] = -np.inf
        return logits

    def candidate(self, time: int, token_id: int) -> Candidate:
        return Candidate(self.vocabulary[token_id], float(self.probabilities[time, token_id]), token_id)

    def candidates(self, time: int, count: int | None = None) -> list[Candidate]:
        return ranked(self.probabilities[time], self.vocabulary, count)

    def step(self, time: int) -> Step:
        def now(layers: tuple[Named, ...]) -> tuple[Named, ...]:
            return tuple({name: values[time] for name, values in layer.items()} for layer in layers)

        return Step(
            self.vocabulary[self.fed[time]],
            now(self.before),
            now(self.gates),
            now(self.states),
            None if self.attention is None else self.attention[time],
            self.probabilities[time],
            self.candidate(time, int(self.writable_logits(time).argmax())),
            self.candidate(time, self.chosen[time]) if time < len(self.chosen) else None,
        )

    @property
    def steps(self) -> list[Step]:
        return [self.step(time) for time in range(len(self))]


def ranked(probabilities: Array, vocabulary: Sequence[str], count: int | None = None) -> list[Candidate]:
    """The likeliest tokens first."""
    ids = np.arange(len(probabilities))
    if count and count < len(probabilities):
        ids = np.sort(np.argpartition(-probabilities, count)[:count])
    ids = ids[np.argsort(-probabilities[ids], kind="stable")]
    return [Candidate(vocabulary[n], p, n) for n, p in zip(ids.tolist(), probabilities[ids].tolist(), strict=True)]


def record(runner: Runner, tokens: Sequence[int], source: Sequence[str] = (), look_ahead: bool = False) -> Trace:
    """Feed the start mark and then the tokens, and keep everything. `look_ahead` feeds the last token too.

    A search only has to return its tokens: played again, they give the same steps, whoever chose them.
    """
    network = runner.network
    target = runner.tokenisers.target
    fed = np.array([target.start_id, *(tokens if look_ahead else tokens[:-1])], np.int32)
    if reader := runner.tokenisers.source:
        state, encoder_states = runner.encode_and_record(reader.to_ids(source))
    else:
        state, encoder_states = network.start_and_record(1, None)
    outputs = list(runner.read_in_parts(fed[:, None], state))
    parts = [output.record() for output in outputs]
    layers = list(zip(*(part.layers for part in parts), strict=True))  # for each layer, its record of each part
    attention = [part.attention[:, 0] for part in parts if part.attention is not None]
    return Trace(
        architecture=network.architecture,
        vocabulary=target.vocabulary,
        unwritable=tuple(target.unwritable),
        fed=tuple(fed.tolist()),
        chosen=tuple(map(int, tokens)),
        before=tuple(_only_row([part.before for part in layer]) for layer in layers),
        gates=tuple(_only_row([part.gates for part in layer]) for layer in layers),
        terms=tuple(_only_row([part.terms for part in layer]) for layer in layers),
        states=tuple(_only_row([part.states for part in layer]) for layer in layers),
        logits=network.logits(np.concatenate([output.features[:, 0] for output in outputs])),
        attention=np.concatenate(attention) if attention else None,
        self_attention=tuple(map(_square, zip(*(part.self_attention for part in parts), strict=True))),
        source_tokens=tuple(source),
        encoder_states=tuple(_only_row([layer]) for layer in encoder_states),
    )


def _only_row(parts: Sequence[Named]) -> Named:
    """The arrays (time, 1, hidden) of consecutive parts of a text, as one (time, hidden) for each name."""
    return {name: np.concatenate([part[name][:, 0] for part in parts]) for name in parts[0]}


def _square(parts: Sequence[Array]) -> Array:
    """Self-attention (time, 1, cached and new time) of consecutive parts, as one matrix (time, time)."""
    length = sum(map(len, parts))
    matrix = np.zeros((length, length), np.float32)
    end = 0
    for part in parts:
        end += len(part)
        matrix[end - len(part) : end, end - part.shape[-1] : end] = part[:, 0]
    return matrix
