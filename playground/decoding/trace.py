"""The record that every view draws: what went in, what happened inside and what came out, at each step."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.decoding.runner import Runner
from playground.networks.cells import CELLS, Array
from playground.networks.layers import softmax
from playground.text.tokeniser import Tokens

Named = dict[str, Array]  # by the name of a gate, or of a part of the state


@dataclass(frozen=True)
class Candidate:
    token: str
    probability: float
    number: int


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
    runner: Runner
    fed: tuple[int, ...]
    chosen: tuple[int, ...]  # as long as `fed`, or one shorter
    before: tuple[Named, ...]  # each array (time, hidden), like the next two
    gates: tuple[Named, ...]
    states: tuple[Named, ...]
    features: Array  # (time, hidden)
    attention: Array | None  # (time, source time)
    encoder_states: tuple[Named, ...]  # each (source time, hidden); empty for a language model

    def __len__(self) -> int:
        return len(self.fed)

    @property
    def vocabulary(self) -> tuple[str, ...]:
        return self.runner.tokenisers.target.vocabulary

    @cached_property
    def logits(self) -> Array:
        """(time, vocabulary)"""
        return self.runner.network.logits(self.features[:, None])[:, 0]

    @cached_property
    def probabilities(self) -> Array:
        return softmax(np, self.logits)

    @property
    def chosen_probabilities(self) -> Array:
        return self.probabilities[np.arange(len(self.chosen)), list(self.chosen)]

    def writable_logits(self, time: int) -> Array:
        logits = self.logits[time].copy()
        logits[self.runner.tokenisers.target.unwritable] = -np.inf
        return logits

    def candidate(self, time: int, number: int) -> Candidate:
        return Candidate(self.vocabulary[number], float(self.probabilities[time, number]), number)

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
    numbers = np.arange(len(probabilities))
    if count and count < len(probabilities):
        numbers = np.sort(np.argpartition(-probabilities, count)[:count])
    numbers = numbers[np.argsort(-probabilities[numbers], kind="stable")]
    return [
        Candidate(vocabulary[n], p, n) for n, p in zip(numbers.tolist(), probabilities[numbers].tolist(), strict=True)
    ]


def record(runner: Runner, tokens: Sequence[int], source: Tokens | None = None, look_ahead: bool = False) -> Trace:
    """Feed the opener and then the tokens, and keep everything. `look_ahead` feeds the last token too.

    A search only has to return its tokens: played again, they give the same steps, whoever chose them.
    """
    cell = CELLS[runner.network.architecture.cell]
    fed = np.array([runner.tokenisers.target.start_id, *(tokens if look_ahead else tokens[:-1])], np.int32)[:, None]
    context = runner.begin(1) if source is None else runner.encode([source])
    reading, _ = runner.feed(context, fed)

    def named(names: tuple[str, ...], layers: Sequence[tuple[Array, ...]]) -> tuple[Named, ...]:
        return tuple({name: array[:, 0] for name, array in zip(names, layer, strict=True)} for layer in layers)

    return Trace(
        runner,
        tuple(fed[:, 0].tolist()),
        tuple(map(int, tokens)),
        named(cell.state_names, runner.states_before(context, fed, reading)),
        named(cell.gate_names, [layer.gates for layer in reading.layers]),
        named(cell.state_names, [layer.states for layer in reading.layers]),
        reading.features[:, 0],
        None if reading.attention is None else reading.attention[:, 0],
        named(cell.state_names, context.encoding.states if context.encoding else ()),
    )
