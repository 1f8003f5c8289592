"""Other ways that a translation could have gone: by a beam search, or with a teacher."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from playground.decoding import search
from playground.decoding.beam import Hypothesis, beam_search
from playground.decoding.runner import Runner
from playground.decoding.trace import Trace, record
from playground.text.tokeniser import END


@dataclass(frozen=True)
class Output:
    tokens: tuple[int, ...]
    text: str
    probability: float

    @property
    def probability_a_token(self) -> float:
        """What the beam ranks by."""
        return float(self.probability ** (1 / len(self.tokens)))


@dataclass(frozen=True)
class BeamInspection:
    rounds: list[list[tuple[int, ...]]]  # the outputs kept after each step, best first
    beam: Output
    argmax: Output

    @property
    def parting_step(self) -> int | None:
        """The first step, from 1, at which the two differ."""
        pairs = enumerate(zip(self.beam.tokens, self.argmax.tokens, strict=False), 1)
        return next((step for step, (ours, theirs) in pairs if ours != theirs), None)

    @property
    def verdict(self) -> Literal["same", "likelier", "likelier for each token", "no better"]:
        """How the beam's output compares with the argmax's. A longer one can win though it is less likely."""
        if self.parting_step is None:
            return "same"
        if self.beam.probability > self.argmax.probability:
            return "likelier"
        if self.beam.probability_a_token > self.argmax.probability_a_token:
            return "likelier for each token"
        return "no better"


def inspect_beam(runner: Runner, greedy: Trace, forced: int, width: int, context_length: int) -> BeamInspection:
    """A beam search beside the argmax path, both going on from the first `forced` tokens of that path."""
    assert runner.tokenisers.source
    target = runner.tokenisers.target
    source = runner.tokenisers.source.to_ids(greedy.source_tokens)
    probabilities = greedy.chosen_probabilities.tolist()
    argmax = Output(greedy.chosen, target.decode(greedy.chosen), math.prod(probabilities))
    beginning = greedy.chosen[:forced]
    rounds = [[beginning[: time + 1]] for time in range(forced)]
    best = Hypothesis((), 0.0)
    if forced < len(greedy.chosen):
        state, token = runner.prime(beginning, source)
        max_length = search.max_output_length(source, context_length) - forced
        (found,) = beam_search(runner, state, token, [max_length], width)
        rounds += [[beginning + each.tokens for each in kept] for kept in found.rounds]
        best = found.best
    tokens = beginning + best.tokens
    probability = math.prod(probabilities[:forced]) * math.exp(best.log_probability)
    return BeamInspection(rounds, Output(tokens, target.decode(tokens), probability), argmax)


@dataclass(frozen=True)
class TeacherComparison:
    right: tuple[int, ...]
    teacher_forced: tuple[int, ...]  # the argmax at each step, when fed the right tokens
    free_running: tuple[int, ...]  # the same, when fed its own

    def errors(self, tokens: Sequence[int]) -> list[int]:
        """The steps, from 1, at which these tokens are not the right ones."""
        return [time + 1 for time, token in enumerate(tokens) if self.right[time : time + 1] != (token,)]


def compare_with_teacher(runner: Runner, free: Trace, wanted: str) -> TeacherComparison:
    """A text can be split into subwords in several ways, so the model's own tokens stand for as long as they fit."""
    target = runner.tokenisers.target
    rest = target.adapt(wanted)
    shared = []
    for token_id in free.chosen:
        if token_id == target.end or not rest.startswith(target.vocabulary[token_id]):
            break
        shared.append(token_id)
        rest = rest.removeprefix(target.vocabulary[token_id])
    right = (*shared, *target.to_ids([*target.split(rest), END]).tolist())
    forced = record(runner, right, free.source_tokens)
    return TeacherComparison(right, tuple(step.argmax.id for step in forced.steps), free.chosen)
