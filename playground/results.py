"""What a model answers with. Each result can draw its trace, which is only recorded when asked for."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from playground.analysis.copy_index import Passage
from playground.decoding.runner import Runner
from playground.decoding.trace import Candidate, Trace, ranked, record
from playground.errors import Refusal
from playground.figures.figure import Figure
from playground.figures.network import network_figure
from playground.networks.arrays import Array, Named
from playground.text.tokeniser import END, Tokens

ALTERNATIVES = 5


class Result(ABC):
    """In a notebook it displays as its figure."""

    label: str

    @property
    @abstractmethod
    def trace(self) -> Trace: ...

    @property
    @abstractmethod
    def given(self) -> int:
        """How many of the first tokens were typed or steered, and not chosen by the network."""

    def figure(self, **options: Any) -> Figure:
        """The network unrolled over these steps. Its `document()` is one HTML file."""
        return network_figure(self.trace, self.label, self.given, **options)

    def _repr_html_(self) -> str | None:
        try:
            return self.figure()._repr_html_()
        except Refusal:  # then the notebook shows its plain form
            return None


@dataclass(frozen=True)
class Prediction(Result):
    text: str  # as the model read it
    unknown: list[str]
    tokens: Tokens = field(repr=False)
    probabilities: Array = field(repr=False)  # (vocabulary,)
    runner: Runner = field(repr=False)
    label: str = field(repr=False)  # of the model that answered

    @property
    def next(self) -> list[Candidate]:
        """The whole vocabulary, likeliest first."""
        return self.likeliest(len(self.probabilities))

    def likeliest(self, count: int) -> list[Candidate]:
        return ranked(self.probabilities, self.runner.tokenisers.target.vocabulary, count)

    @cached_property
    def trace(self) -> Trace:
        return record(self.runner, self.tokens.tolist(), look_ahead=True)

    @property
    def given(self) -> int:
        return len(self.tokens)

    def to_json(self) -> dict[str, Any]:
        return {"text": self.text, "unknown": self.unknown, "next": [_candidate(candidate) for candidate in self.next]}


@dataclass(frozen=True)
class Translation(Result):
    text: str
    source: str
    unknown: list[str]
    seen_in_training: bool
    finished: bool  # False if it was cut off before the end mark came
    source_tokens: list[str] = field(repr=False)
    tokens: list[int] = field(repr=False)
    forced: int = field(repr=False)  # how many of the tokens were steered
    runner: Runner = field(repr=False)
    label: str = field(repr=False)  # of the model that answered

    @cached_property
    def trace(self) -> Trace:
        if not self.tokens:
            raise Refusal("The input is empty, so there are no steps to show.")
        return record(self.runner, self.tokens, self.source_tokens)

    @property
    def given(self) -> int:
        return self.forced

    @property
    def probability(self) -> float:
        """Of the whole output: the product of its tokens' probabilities."""
        return math.prod(self.trace.chosen_probabilities.tolist())

    def to_json(self) -> dict[str, Any]:
        facts = ("text", "source", "source_tokens", "unknown", "seen_in_training", "finished")
        return {name: getattr(self, name) for name in facts} | {"steps": _steps(self.trace) if self.tokens else []}


@dataclass(frozen=True)
class Generation(Result):
    text: str  # the start, and what the model wrote after it
    unknown: list[str]
    copied: list[Passage]
    recited: bool  # the whole of it is a training sentence, or an item of the list
    finished: bool  # False if a sentence was cut off before its end mark
    start_tokens: list[str] = field(repr=False)
    tokens: list[int] = field(repr=False)  # those of the start too
    forced: int = field(repr=False)  # how many of the tokens after the start were steered
    runner: Runner = field(repr=False)
    label: str = field(repr=False)  # of the model that answered

    @cached_property
    def trace(self) -> Trace:
        return record(self.runner, self.tokens)

    @property
    def given(self) -> int:
        return len(self.start_tokens) + self.forced

    def to_json(self) -> dict[str, Any]:
        copied = [{"text": passage.text, "source": passage.source} for passage in self.copied]
        return {name: getattr(self, name) for name in ("text", "unknown", "recited", "finished")} | {"copied": copied}


def _candidate(candidate: Candidate) -> dict[str, Any]:
    """The end mark writes nothing, so an output's tokens join up to its text."""
    return {"token": "" if candidate.token == END else candidate.token, "probability": candidate.probability}


def by_name(layers: tuple[Named, ...]) -> Named:
    """h and c for the first layer, h2 and c2 for the second, and so on."""
    named: Named = {}
    for number, layer in enumerate(layers, 1):
        suffix = str(number) if number > 1 else ""
        named |= {name + suffix: values for name, values in layer.items()}
    return named


def _steps(trace: Trace) -> list[dict[str, Any]]:
    def numbers(array: Array) -> list[float]:
        return array.astype(float).round(6).tolist()  # type: ignore[no-any-return]

    return [
        _candidate(step.chosen)
        | {
            "alternatives": [_candidate(candidate) for candidate in trace.candidates(time, ALTERNATIVES)],
            "state": {name: numbers(values) for name, values in by_name(step.state).items()},
            "gates": {name: numbers(values) for name, values in by_name(step.gates).items()},
            "attention": None if step.attention is None else numbers(step.attention),
        }
        for time, step in enumerate(trace.steps)
        if step.chosen
    ]
