"""The baseline for language models: count what followed the last few tokens, with Kneser-Ney smoothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.analysis.scores import Scores
from playground.networks.arrays import Array
from playground.text.tokeniser import UNKNOWN, Tokeniser, Tokens


def order_for(tokeniser: Tokeniser) -> int:
    """Trigrams of words, and 5-grams of characters where their numbers fit in 63 bits."""
    fitting = int(63 / np.log2(len(tokeniser.vocabulary) + 1))
    return min(fitting, 5 if tokeniser.kind in ("letters", "characters") else 3)


@dataclass(frozen=True)
class Level:
    """The n-grams of one length, sorted, so that those with the same context lie together."""

    tokens: Array  # (n-gram,): the last token of each
    shares: Array  # (n-gram,): its discounted share of its context's count
    contexts: Array  # (context,)
    bounds: Array  # (context + 1,): where each context's n-grams begin
    leftovers: Array  # (context,): the probability that is passed down to the next shorter level


@dataclass(frozen=True)
class NGram:
    """An n-gram is one number: its tokens are the digits, and the digit `size` stands before the text."""

    tokeniser: Tokeniser
    keys: Array
    counts: Array

    @property
    def order(self) -> int:
        return order_for(self.tokeniser)

    @property
    def size(self) -> int:
        return len(self.tokeniser.vocabulary)

    @classmethod
    def count(cls, sequences: Sequence[Tokens], tokeniser: Tokeniser) -> "NGram":
        keys = _keys(sequences, order_for(tokeniser), len(tokeniser.vocabulary))
        return cls(tokeniser, *np.unique(keys, return_counts=True))

    @cached_property
    def levels(self) -> list[Level]:
        """Shortest first. Below the top, an n-gram counts once for each different token seen before it."""
        base = self.size + 1
        keys, counts = self.keys, self.counts
        levels = []
        for length in range(self.order, 0, -1):
            once, twice = np.sum(counts == 1), np.sum(counts == 2)
            discount = np.clip(once / max(1, once + 2 * twice), 0.1, 0.95)
            contexts, starts, kinds = np.unique(keys // base, return_index=True, return_counts=True)
            totals = np.add.reduceat(counts.astype(np.float64), starts)
            shares = (counts - discount) / np.repeat(totals, kinds)
            levels.append(Level(keys % base, shares, contexts, np.append(starts, len(keys)), discount * kinds / totals))
            keys, counts = np.unique(keys % base ** (length - 1), return_counts=True)
        return levels[::-1]

    def distributions(self, contexts: Array) -> Array:
        """Probabilities (context, vocabulary) after each context, a number of order - 1 digits."""
        probabilities = np.full((len(contexts), self.size), 1 / self.size, np.float32)
        for length, level in enumerate(self.levels):
            # Many contexts share their shorter ends, whose work is done once.
            ends, first, back = np.unique(contexts % (self.size + 1) ** length, return_index=True, return_inverse=True)
            found = np.minimum(np.searchsorted(level.contexts, ends), len(level.contexts) - 1)
            seen = level.contexts[found] == ends
            mixed = probabilities[first] * np.where(seen, level.leftovers[found], 1).astype(np.float32)[:, None]
            kinds = np.where(seen, level.bounds[found + 1] - level.bounds[found], 0)
            entries = np.arange(kinds.sum()) + np.repeat(level.bounds[found] - (kinds.cumsum() - kinds), kinds)
            mixed[np.repeat(np.arange(len(ends)), kinds), level.tokens[entries]] += level.shares[entries]
            probabilities = mixed[back]
        return probabilities

    def contexts(self, tokens: Tokens) -> Array:
        """The context before each token of a text."""
        return _keys([tokens], self.order, self.size) // (self.size + 1)

    def after(self, tokens: Tokens) -> Array:
        """Probabilities (vocabulary,) for the token that follows these."""
        return self.distributions(self.contexts(np.append(tokens, 0))[-1:])[0]

    def scores(self, sequences: Sequence[Tokens]) -> Scores:
        contexts, tokens = np.divmod(np.sort(_keys(sequences, self.order, self.size)), self.size + 1)
        unknown_id = self.tokeniser.ids.get(UNKNOWN)
        stride = max(1, 2_000_000 // self.size)
        nats, right = 0.0, 0
        for start in range(0, len(tokens), stride):
            distinct, back = np.unique(contexts[start : start + stride], return_inverse=True)
            probabilities = self.distributions(distinct)
            wanted = tokens[start : start + stride]
            nats -= float(np.log(probabilities[back, wanted]).sum(dtype=np.float64))
            right += int(np.sum((probabilities.argmax(axis=1)[back] == wanted) & (wanted != unknown_id)))
        return Scores.of(len(tokens), nats, right, int(np.sum(tokens == unknown_id)))


def _keys(sequences: Sequence[Tokens], order: int, size: int) -> Array:
    """The n-gram that ends at each token."""
    before = np.full(order - 1, size, np.int64)
    text: Array = np.concatenate([part for sequence in sequences for part in (before, sequence)])
    keys = np.zeros(len(text) - order + 1, np.int64)
    for digit in range(order):
        keys = keys * (size + 1) + text[digit : digit + len(keys)]
    return keys[text[order - 1 :] != size]
