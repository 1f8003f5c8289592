"""How well a network does on examples."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any, NamedTuple

import msgspec
import numpy as np

from playground.corpora.dataset import Example
from playground.corpora.matching import same_sentence
from playground.decoding import search
from playground.decoding.runner import TOKENS_AT_ONCE, Runner
from playground.networks.arrays import PADDING, padded
from playground.text.tokeniser import UNKNOWN, Tokens

WARM_UP = 128  # tokens read, unscored, before a stretch that starts in the middle of a text


@dataclass(frozen=True)
class LengthScore:
    length: int
    accuracy: float


@dataclass(frozen=True)
class Scores:
    tokens: int
    loss: float | None  # nats a token; None for a method that gives no probabilities
    perplexity: float | None
    accuracy: float  # the share of tokens that were the first choice, given the right ones before them
    chrf: float | None = None  # for pairs: character overlap of whole outputs, 0 to 100
    exact: float | None = None  # for pairs: the share of outputs that equal a reference
    baseline: "Scores | None" = None
    unknown: float | None = None  # the share of tokens that are the unknown mark, which is never a right answer
    by_length: tuple[LengthScore, ...] | None = None  # for a puzzle

    @classmethod
    def of(cls, tokens: int, nats: float, right: int, unknown: int) -> "Scores":
        return cls(tokens, nats / tokens, perplexity(nats / tokens), right / tokens, unknown=unknown / tokens)


@dataclass(frozen=True)
class Point:
    """The curves after one epoch. Both losses are measured the same way, without dropout."""

    epoch: int
    training_loss: float
    held_out_loss: float
    held_out_accuracy: float | None  # None where a shipped model did not keep the weights to measure it by
    gradient: tuple[float, ...] = ()  # for a puzzle: the size of the last answer's at each input, from 0 steps back


def perplexity(loss: float) -> float:
    return math.exp(min(loss, 80))  # capped, so that a diverged model's is still a number


def scores_as_json(scores: Scores) -> dict[str, Any]:
    """A score that does not apply is left out, but a baseline without probabilities still has a loss of None."""

    def fields(scores: Scores) -> dict[str, Any]:
        values = msgspec.to_builtins(replace(scores, baseline=None)).items()
        return {name: value for name, value in values if value is not None or name in ("loss", "perplexity")}

    return fields(scores) | {"baseline": scores.baseline and fields(scores.baseline)}


class Row(NamedTuple):
    fed: Tokens
    wanted: Tokens  # padding where nothing is scored
    source: Tokens | None


def token_scores(runner: Runner, examples: Sequence[Example]) -> Scores:
    """Loss and accuracy over every token but padding, with the true tokens fed in and no dropout."""
    network = runner.network
    unknown_id = runner.tokenisers.target.ids.get(UNKNOWN)
    rows = [row for example in examples for row in _rows(runner, example)]
    count, nats, right, unknown = 0, 0.0, 0, 0
    for numbers in search.by_length([min(len(row.fed), 32) for row in rows], TOKENS_AT_ONCE):
        fed, wanted, sources = zip(*(rows[number] for number in numbers), strict=True)
        state = network.start(len(fed)) if sources[0] is None else runner.encode(sources)
        remaining = padded(wanted)
        for output in runner.read_in_parts(padded(fed), state):
            targets, remaining = np.split(remaining, [len(output.features)])
            scored = targets != PADDING
            tokens = targets[scored]
            logits = network.logits(output.features[scored])  # (token, vocabulary)
            line = np.arange(len(tokens))
            best = logits.argmax(axis=1)
            logits -= logits[line, best][:, None]
            nats -= float(logits[line, tokens].sum(dtype=np.float64))
            nats += float(np.log(np.exp(logits, out=logits).sum(axis=1)).sum(dtype=np.float64))
            count += len(tokens)
            right += int(np.sum((best == tokens) & (tokens != unknown_id)))
            unknown += int(np.sum(tokens == unknown_id))
    return Scores.of(count, nats, right, unknown)


def _rows(runner: Runner, example: Example) -> Iterator[Row]:
    """A long text is cut into stretches that can be read side by side."""
    fed = np.concatenate([np.array([runner.tokenisers.target.start_id], np.int32), example.tokens[:-1]])
    if example.source_tokens is not None:
        yield Row(fed, example.tokens, example.source_tokens)
        return
    architecture = runner.network.architecture
    warm_up = max(architecture.window or 0, architecture.cache_length, min(WARM_UP, architecture.hidden_size // 2))
    stretch = max(4 * warm_up, 128, len(fed) // 64)
    for start in range(0, len(fed), stretch):
        first = max(0, start - warm_up)
        wanted = example.tokens[first : start + stretch].copy()
        wanted[: start - first] = PADDING
        yield Row(fed[first : start + stretch], wanted, None)


def references(examples: Sequence[Example]) -> list[list[Example]]:
    """Pairs grouped by input, since one input often has several right outputs."""
    groups: dict[str, list[Example]] = {}
    for example in examples:
        groups.setdefault(same_sentence(example.source), []).append(example)
    return list(groups.values())


def is_exact(output: str, group: Sequence[Example]) -> bool:
    return any(_folded(output) == _folded(example.text) for example in group)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def with_overlap(scores: Scores, outputs: Sequence[str], groups: Sequence[Sequence[Example]]) -> Scores:
    """Add chrF and exact matches, against all the references of each input, after NFKC."""
    from sacrebleu.metrics.chrf import CHRF

    wanted = [list(dict.fromkeys(_folded(example.text) for example in group)) for group in groups]
    streams = list(zip_longest(*wanted))  # the first reference of every input, then the second, and so on
    chrf = CHRF().corpus_score([_folded(output) for output in outputs], streams).score
    return replace(scores, chrf=chrf, exact=sum(map(is_exact, outputs, groups)) / len(outputs))


def answers(runner: Runner, groups: Sequence[Sequence[Example]], context_length: int, beam: int = 1) -> list[str]:
    """A translator's output for the input of each group."""
    sources = [group[0].source_tokens for group in groups if group[0].source_tokens is not None]
    outputs = search.translate(runner, sources, context_length, beam)
    return [runner.tokenisers.target.decode(tokens) for tokens in outputs]


def translation_scores(runner: Runner, examples: Sequence[Example], context_length: int, beam: int = 1) -> Scores:
    groups = references(examples)
    return with_overlap(token_scores(runner, examples), answers(runner, groups, context_length, beam), groups)
