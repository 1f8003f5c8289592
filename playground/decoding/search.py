"""Writing: feed the network its own choice, until it chooses the end mark or reaches a length limit."""

from collections.abc import Sequence

import numpy as np

from playground.decoding.beam import beam_search
from playground.decoding.runner import Runner
from playground.decoding.sampling import ARGMAX, Sampling
from playground.networks.arrays import Array, padded
from playground.networks.network import State, select_rows
from playground.text.tokeniser import Tokens

GENERATED_AT_ONCE = 256


def decode(
    runner: Runner,
    state: State,
    tokens: Tokens,  # (batch,): what each row is fed first
    max_lengths: Sequence[int],  # for each row, the most tokens to write
    sampling: Sampling = ARGMAX,
    first_row: int = 0,
) -> list[list[int]]:
    """Each row draws its own random numbers, seeded from `first_row` on, so it does not depend on the others."""
    target = runner.tokenisers.target
    limits = np.asarray(max_lengths)
    written: list[list[int]] = [[] for _ in tokens]
    uniform = np.zeros((len(tokens), limits.max()))
    if sampling.temperature:
        for row, numbers in enumerate(uniform):
            np.random.default_rng([sampling.seed, first_row + row]).random(out=numbers)
    rows = np.arange(len(tokens))
    for time in range(limits.max()):
        logits, state = runner.step(state, tokens)
        logits[:, target.unwritable] = -np.inf
        tokens = sampling.draw(logits, uniform[rows, time])
        for row, token in zip(rows.tolist(), tokens.tolist(), strict=True):
            written[row].append(token)
        going = (tokens != target.end) & (limits[rows] > time + 1)
        if not going.any():
            break
        if not going.all():
            rows = rows[going]
            tokens = tokens[going]
            state = select_rows(state, going)
    return written


def generate(
    runner: Runner, beginning: Sequence[int], count: int, max_length: int, sampling: Sampling
) -> list[list[int]]:
    """What a language model writes after `beginning`, `count` times over. The beginning is read only once."""
    state, token = runner.prime(beginning)
    written = []
    for first in range(0, count, GENERATED_AT_ONCE):
        rows = np.zeros(min(GENERATED_AT_ONCE, count - first), int)
        written += decode(runner, select_rows(state, rows), token[rows], [max_length] * len(rows), sampling, first)
    return written


def max_output_length(source: Tokens, context_length: int) -> int:
    """Where a decoder that never chooses the end mark is cut off."""
    return min(max(context_length + 1, 2 * len(source)), 30 + 4 * len(source))


def translate(runner: Runner, sources: Sequence[Tokens], context_length: int, beam: int = 1) -> list[list[int]]:
    """Output tokens for each source, none of which is empty. Sources of like length share a batch."""
    outputs: list[list[int]] = [[] for _ in sources]
    for batch in by_length([len(source) for source in sources], 4096 // beam):
        state = runner.encode([sources[number] for number in batch])
        starts = np.full(len(batch), runner.tokenisers.target.start_id)
        max_lengths = [max_output_length(sources[number], context_length) for number in batch]
        if beam == 1:
            written = decode(runner, state, starts, max_lengths)
        else:
            written = [list(found.best.tokens) for found in beam_search(runner, state, starts, max_lengths, beam)]
        for number, tokens in zip(batch, written, strict=True):
            outputs[number] = tokens
    return outputs


def translate_from(runner: Runner, source: Tokens, beginning: Sequence[int], context_length: int) -> list[int]:
    """A translation that is made to start with `beginning`."""
    max_length = max_output_length(source, context_length) - len(beginning)
    if runner.tokenisers.target.end in beginning or max_length < 1:
        return list(beginning)
    state, token = runner.prime(beginning, source)
    return [*beginning, *decode(runner, state, token, [max_length])[0]]


def next_logits(runner: Runner, prompts: Sequence[Tokens]) -> Array:
    """A language model's scores (prompt, vocabulary) for what follows each prompt."""
    network = runner.network
    texts = [np.append(runner.tokenisers.target.start_id, prompt) for prompt in prompts]
    if window := network.architecture.window:
        texts = [text[-window:] for text in texts]
    features = np.empty((len(texts), network.architecture.hidden_size), np.float32)
    for batch in by_length([len(text) for text in texts], 8192):
        # Padded in front, where it keeps the state blank, so that all the prompts end together.
        tokens = padded([texts[number][::-1] for number in batch])[::-1]
        for output in runner.read_in_parts(tokens, network.start(len(batch))):
            features[batch] = output.features[-1]
    return network.logits(features)


def by_length(lengths: Sequence[int], tokens: int) -> list[list[int]]:
    """Numbers of sequences, in batches of like length that hold about this many tokens with their padding."""
    batches: list[list[int]] = []
    for number in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or (len(batches[-1]) + 1) * lengths[number] > tokens:
            batches.append([])
        batches[-1].append(number)
    return batches
