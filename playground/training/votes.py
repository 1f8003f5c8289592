"""Soft targets: a share of each target is what an n-gram would expect there, and the rest is the token that came.

A network that reads a short text many times learns it by heart, and grows too sure. The n-gram's odds also show it
what else might have come. They are counted on the training text alone.
"""

import numpy as np

from playground.analysis.ngram import NGram
from playground.text.tokeniser import Tokens

VOTES = 32  # stand for a target, so that its size does not grow with the vocabulary
TEMPERATURE = 1.3  # the n-gram, too, is too sure of the text that it counted
NUMBERS_AT_ONCE = 2_000_000


def votes_for(tokens: Tokens, ngram: NGram, share: float, random: np.random.Generator) -> Tokens:
    """Token ids (token, vote), each as often as the mixed odds say."""
    contexts = ngram.contexts(tokens)
    stride = max(1, NUMBERS_AT_ONCE // ngram.size)
    parts = []
    for start in range(0, len(tokens), stride):
        came = tokens[start : start + stride]
        odds = ngram.distributions(contexts[start : start + stride]) ** (1 / TEMPERATURE)  # (token, vocabulary)
        odds *= share / odds.sum(axis=1, keepdims=True)
        odds[np.arange(len(came)), came] += 1 - share
        # Evenly spaced votes, from a random start, follow the odds more closely than independent draws.
        so_far = odds.cumsum(axis=1, dtype=np.float64)
        so_far /= so_far[:, -1:]
        cast = np.floor(so_far * VOTES + random.random((len(came), 1))).astype(int)
        counts = np.diff(cast, axis=1, prepend=0)
        ids = np.broadcast_to(np.arange(ngram.size, dtype=np.int32), counts.shape)
        parts.append(np.repeat(ids, counts.ravel()).reshape(-1, VOTES))
    return np.concatenate(parts)
