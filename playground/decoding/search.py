"""Writing: feed the network its own choice, until it chooses the end mark or runs out of room."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.decoding.runner import Context, Runner
from playground.decoding.sampling import ARGMAX, Sampling
from playground.networks.cells import Array
from playground.networks.layers import padded, softmax
from playground.text.tokeniser import Tokens


def write(
    runner: Runner,
    context: Context,
    tokens: Tokens,  # (batch,): what each row is fed first
    room: Sequence[int],  # for each row, the most tokens to write
    sampling: Sampling = ARGMAX,
    first_row: int = 0,
) -> list[list[int]]:
    """Each row rolls its own dice, numbered from `first_row`, so what it writes does not depend on the others."""
    target, limits = runner.tokenisers.target, np.asarray(room)
    written: list[list[int]] = [[] for _ in tokens]
    dice = np.zeros((len(tokens), limits.max()))
    if sampling.temperature:
        for row, rolls in enumerate(dice):
            np.random.default_rng([sampling.seed, first_row + row]).random(out=rolls)
    rows = np.arange(len(tokens))
    for time in range(limits.max()):
        logits, context = runner.step(context, tokens)
        logits[:, target.unwritable] = -np.inf
        tokens = sampling.draw(logits, dice[rows, time])
        for row, token in zip(rows.tolist(), tokens.tolist(), strict=True):
            written[row].append(token)
        going = (tokens != target.end) & (limits[rows] > time + 1)
        if not going.any():
            break
        if not going.all():
            rows, tokens, context = rows[going], tokens[going], context.rows(going)
    return written


@dataclass(frozen=True)
class Hypothesis:
    tokens: tuple[int, ...]
    log_probability: float


@dataclass(frozen=True)
class Beam:
    rounds: list[list[Hypothesis]]  # those kept after each step, best first

    @property
    def best(self) -> Hypothesis:
        return self.rounds[-1][0]


def beam_search(runner: Runner, context: Context, room: Sequence[int], width: int) -> list[Beam]:
    """Keep the `width` best outputs so far, for each source of the batch.

    Outputs are ranked by log probability a token; ranked by the sum, the shortest would always win.
    """
    target, limits = runner.tokenisers.target, np.asarray(room)
    beams = [Beam([]) for _ in limits]
    sources = np.arange(len(limits))
    tokens = np.full((len(sources), 1), target.start_id)  # (source, kept), like the three below
    totals, lengths, done = np.zeros(tokens.shape), np.zeros(tokens.shape), np.zeros(tokens.shape, bool)
    for time in range(limits.max()):
        logits, context = runner.step(context, tokens.ravel())
        scores = np.log(softmax(np, logits) + 1e-30).reshape(*tokens.shape, -1)  # (source, kept, vocabulary)
        scores[..., target.unwritable] = -np.inf
        scores[done] = np.where(np.arange(scores.shape[-1]) == target.end, 0, -np.inf)  # a finished output only waits
        scores += totals[..., None]
        lengths = lengths + ~done
        best = _best((scores / lengths[..., None].astype(scores.dtype)).reshape(len(sources), -1), width)
        parents, tokens = np.divmod(best, scores.shape[-1])
        line = np.arange(len(sources))[:, None]
        totals, lengths, waited = scores[line, parents, tokens], lengths[line, parents], done[line, parents]
        done = (tokens == target.end) | np.isinf(totals)
        for row, source in enumerate(sources):
            earlier = beams[source].rounds[-1] if time else [Hypothesis((), 0.0)]
            kept = zip(parents[row].tolist(), tokens[row].tolist(), totals[row].tolist(), waited[row], strict=True)
            beams[source].rounds.append(
                [
                    Hypothesis(earlier[p].tokens + (t,) * (not idle), total)
                    for p, t, total, idle in kept
                    if total > -np.inf
                ]
            )
        going = ~done.all(axis=1) & (limits[sources] > time + 1)
        if not going.any():
            break
        context = context.rows((line * scores.shape[1] + parents)[going].ravel())
        sources, tokens, totals, lengths, done = (array[going] for array in (sources, tokens, totals, lengths, done))
    return beams


def _best(scores: Array, count: int) -> Array:
    """The places of the `count` highest scores of each row, highest first."""
    count = min(count, scores.shape[1])
    places = np.sort(np.argpartition(-scores, count - 1, axis=1)[:, :count], axis=1)
    return np.take_along_axis(places, np.argsort(-np.take_along_axis(scores, places, 1), axis=1, kind="stable"), 1)


def room_for(source: Tokens, context_length: int) -> int:
    """Where a decoder that never chooses the end mark is cut off."""
    return min(max(context_length + 1, 2 * len(source)), 30 + 4 * len(source))


def translate(runner: Runner, sources: Sequence[Tokens], context_length: int, beam: int = 1) -> list[list[int]]:
    """Output tokens for each source, none of which is empty. Sources of like length share a batch."""
    outputs: list[list[int]] = [[] for _ in sources]
    for batch in by_length([len(source) for source in sources], 4096 // beam):
        context = runner.encode([sources[number] for number in batch])
        room = [room_for(sources[number], context_length) for number in batch]
        if beam == 1:
            written = write(runner, context, np.full(len(batch), runner.tokenisers.target.start_id), room)
        else:
            written = [list(found.best.tokens) for found in beam_search(runner, context, room, beam)]
        for number, tokens in zip(batch, written, strict=True):
            outputs[number] = tokens
    return outputs


def write_on(runner: Runner, source: Tokens, beginning: Sequence[int], context_length: int) -> list[int]:
    """A translation that is made to start with `beginning`."""
    target, context = runner.tokenisers.target, runner.encode([source])
    room = room_for(source, context_length) - len(beginning)
    if target.end in beginning or room < 1:
        return list(beginning)
    fed = np.array([target.start_id, *beginning], np.int32)
    if beginning:
        _, context = runner.feed(context, fed[:-1, None])
    return [*beginning, *write(runner, context, fed[-1:], [room])[0]]


def next_logits(runner: Runner, prompts: Sequence[Tokens]) -> Array:
    """A language model's scores (prompt, vocabulary) for what follows each prompt."""
    texts = [np.append(runner.tokenisers.target.start_id, prompt)[-(runner.window or 0) :] for prompt in prompts]
    features = np.empty((len(texts), runner.network.architecture.hidden_size), np.float32)
    for batch in by_length([len(text) for text in texts], 8192):
        # Padded in front, where it keeps the state blank, so that all the prompts end together.
        tokens = padded([texts[number][::-1] for number in batch])[::-1]
        features[batch] = runner.feed(runner.begin(len(batch)), tokens)[0].features[-1]
    return runner.network.logits(features[None])[0]


def by_length(lengths: Sequence[int], cells: int) -> list[list[int]]:
    """Numbers of sequences, in batches of like length that hold about `cells` tokens with their padding."""
    batches: list[list[int]] = []
    for number in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or (len(batches[-1]) + 1) * lengths[number] > cells:
            batches.append([])
        batches[-1].append(number)
    return batches
