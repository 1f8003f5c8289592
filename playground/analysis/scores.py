"""How well a network does on examples."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from playground.corpora.dataset import Example, same_sentence
from playground.decoding import search
from playground.decoding.runner import Runner
from playground.networks.layers import PADDING, padded
from playground.text.tokeniser import Tokens

CELLS_A_BATCH = 2048
WARM_UP = 128  # tokens read, unscored, before a stretch that starts in the middle of a text


@dataclass(frozen=True)
class Scores:
    tokens: int
    loss: float | None  # nats a token; None for a method that gives no probabilities
    perplexity: float | None
    accuracy: float  # the share of tokens that were the first choice, given the right ones before them
    chrf: float | None = None  # for pairs: character overlap of whole outputs, 0 to 100
    exact: float | None = None  # for pairs: the share of outputs that equal a reference
    baseline: "Scores | None" = None

    @classmethod
    def of(cls, tokens: int, nats: float, right: int) -> "Scores":
        return cls(tokens, nats / tokens, math.exp(min(nats / tokens, 80)), right / tokens)


def token_scores(runner: Runner, examples: Sequence[Example]) -> Scores:
    """Loss and accuracy over every token but padding, with the true tokens fed in and no dropout."""
    rows = [row for example in examples for row in _rows(runner, example)]
    count, nats, right = 0, 0.0, 0
    for batch in search.by_length([min(len(fed), 32) for fed, _, _ in rows], CELLS_A_BATCH):
        fed, targets, sources = zip(*(rows[number] for number in batch), strict=True)
        context = runner.begin(len(batch)) if sources[0] is None else runner.encode(sources)
        inputs, wanted, stride = padded(fed), padded(targets), max(1, CELLS_A_BATCH // len(batch))
        for start in range(0, len(inputs), stride):
            reading, context = runner.feed(context, inputs[start : start + stride])
            scored = wanted[start : start + stride] != PADDING
            if not scored.any():
                continue
            tokens = wanted[start : start + stride][scored]
            logits = runner.network.logits(reading.features[scored][None])[0]  # (token, vocabulary)
            line, best = np.arange(len(tokens)), logits.argmax(axis=1)
            logits -= logits[line, best][:, None]
            nats -= float(logits[line, tokens].sum(dtype=np.float64))
            nats += float(np.log(np.exp(logits, out=logits).sum(axis=1)).sum(dtype=np.float64))
            count, right = count + len(tokens), right + int((best == tokens).sum())
    return Scores.of(count, nats, right)


def _rows(runner: Runner, example: Example) -> Iterator[tuple[Tokens, Tokens, Tokens | None]]:
    """What to feed and what to expect. A long text is cut into stretches that can be read side by side."""
    fed = np.concatenate([np.array([runner.tokenisers.target.start_id], np.int32), example.tokens[:-1]])
    if example.source_tokens is not None:
        yield fed, example.tokens, example.source_tokens
        return
    warm_up = max(runner.window or 0, min(WARM_UP, runner.network.architecture.hidden_size // 2))
    stretch = max(4 * warm_up, 128, len(fed) // 64)
    for start in range(0, len(fed), stretch):
        first = max(0, start - warm_up)
        targets = example.tokens[first : start + stretch].copy()
        targets[: start - first] = PADDING
        yield fed[first : start + stretch], targets, None


def references(examples: Sequence[Example]) -> list[list[Example]]:
    """Pairs grouped by input, since one input often has several right outputs."""
    groups: dict[str, list[Example]] = {}
    for example in examples:
        groups.setdefault(same_sentence(example.source), []).append(example)
    return list(groups.values())


def with_overlap(scores: Scores, outputs: Sequence[str], groups: Sequence[Sequence[Example]]) -> Scores:
    """Add chrF and exact matches, against all the references of each input, after NFKC."""
    from sacrebleu.metrics.chrf import CHRF

    outputs = [unicodedata.normalize("NFKC", output) for output in outputs]
    wanted = [list(dict.fromkeys(unicodedata.normalize("NFKC", e.text) for e in group)) for group in groups]
    streams = [[texts[n] if n < len(texts) else None for texts in wanted] for n in range(max(map(len, wanted)))]
    exact = sum(output in texts for output, texts in zip(outputs, wanted, strict=True)) / len(outputs)
    return replace(scores, chrf=CHRF().corpus_score(outputs, streams).score, exact=exact)  # type: ignore[arg-type]


def all_scores(runner: Runner, examples: Sequence[Example], context_length: int, beam: int = 1) -> Scores:
    scores = token_scores(runner, examples)
    if not runner.tokenisers.source:
        return scores
    groups = references(examples)
    sources = [group[0].source_tokens for group in groups if group[0].source_tokens is not None]
    outputs = search.translate(runner, sources, context_length, beam)
    return with_overlap(scores, [runner.tokenisers.target.decode(tokens) for tokens in outputs], groups)
