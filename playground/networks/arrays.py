"""The arrays that networks pass around, and two functions of them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

Array = Any  # a NumPy array on the pages, a tensor in training
Namespace = Any  # numpy or keras.ops
Named = dict[str, Array]
Weights = dict[str, Array]
Shapes = dict[str, tuple[int, ...]]

PADDING = -1  # the token id that fills a batch; no vocabulary holds it


class OneHot(NamedTuple):
    """Vectors with a single 1, kept as the places of those ones."""

    ids: Array


def padded(sequences: Sequence[Array], time: int | None = None, batch: int | None = None) -> Array:
    """Token sequences as the columns of one array (time, batch), filled up with padding."""
    array = np.full((time or max(map(len, sequences)), batch or len(sequences)), PADDING, np.int32)
    for column, sequence in enumerate(sequences):
        array[: len(sequence), column] = sequence
    return array


def sigmoid(xp: Namespace, x: Array) -> Array:
    # Equal to 1 / (1 + exp(-x)), and cannot overflow.
    return 0.5 + 0.5 * xp.tanh(0.5 * x)


def softmax(xp: Namespace, scores: Array) -> Array:
    raised = xp.exp(scores - xp.max(scores, axis=-1, keepdims=True))
    return raised / xp.sum(raised, axis=-1, keepdims=True)
