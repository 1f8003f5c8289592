"""Beam search: keep several outputs in play, since the best next token may lead to a worse whole."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.decoding.runner import Runner
from playground.networks.arrays import Array, softmax
from playground.networks.network import State, select_rows
from playground.text.tokeniser import Tokens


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

    def extend(self, parents: Array, tokens: Array, totals: Array, had_ended: Array) -> None:
        """Add a round: each kept output is an earlier one with one more token, unless that had ended."""
        earlier = self.rounds[-1] if self.rounds else [Hypothesis((), 0.0)]
        kept = []
        for parent, token, total, ended in zip(parents, tokens.tolist(), totals.tolist(), had_ended, strict=True):
            if total > -np.inf:
                kept.append(earlier[parent] if ended else Hypothesis((*earlier[parent].tokens, token), total))
        self.rounds.append(kept)


def beam_search(runner: Runner, state: State, first: Tokens, max_lengths: Sequence[int], width: int) -> list[Beam]:
    """Keep the `width` best outputs so far for each row of the state, which is fed its token of `first`.

    Outputs are ranked by log probability a token; ranked by the sum, the shortest would always win.
    """
    target = runner.tokenisers.target
    limits = np.asarray(max_lengths)
    beams = [Beam([]) for _ in limits]
    sources = np.arange(len(limits))
    tokens = first[:, None]  # (source, kept), like the three below
    totals = np.zeros(tokens.shape)
    lengths = np.zeros(tokens.shape)
    ended = np.zeros(tokens.shape, bool)
    only_wait = np.where(np.arange(len(target.vocabulary)) == target.end, 0, -np.inf)
    for time in range(limits.max()):
        logits, state = runner.step(state, tokens.ravel())
        scores = np.log(softmax(np, logits) + 1e-30).reshape(*tokens.shape, -1)  # (source, kept, vocabulary)
        scores[..., target.unwritable] = -np.inf
        scores[ended] = only_wait
        scores += totals[..., None]
        lengths = np.where(ended, lengths, lengths + 1)
        per_token = scores / lengths[..., None].astype(scores.dtype)
        parents, tokens = np.divmod(_best(per_token.reshape(len(sources), -1), width), scores.shape[-1])
        line = np.arange(len(sources))[:, None]
        totals = scores[line, parents, tokens]
        lengths = lengths[line, parents]
        for row, source in enumerate(sources):
            beams[source].extend(parents[row], tokens[row], totals[row], ended[row, parents[row]])
        ended = (tokens == target.end) | np.isinf(totals)
        going = ~ended.all(axis=1) & (limits[sources] > time + 1)
        if not going.any():
            break
        state = select_rows(state, (line * scores.shape[1] + parents)[going].ravel())
        sources, tokens, totals, lengths, ended = (array[going] for array in (sources, tokens, totals, lengths, ended))
    return beams


def _best(scores: Array, count: int) -> Array:
    """The places of the `count` highest scores of each row, highest first."""
    count = min(count, scores.shape[1])
    places = np.sort(np.argpartition(-scores, count - 1, axis=1)[:, :count], axis=1)
    order = np.argsort(-np.take_along_axis(scores, places, axis=1), axis=1, kind="stable")
    return np.take_along_axis(places, order, axis=1)
