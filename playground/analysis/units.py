"""Single units of the state: finding those that track something."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.decoding.trace import Trace
from playground.networks.arrays import Array

OPENING_QUOTES, CLOSING_QUOTES = "“「『", "”」』"
OPENING_BRACKETS, CLOSING_BRACKETS = "([{（", ")]}）"


@dataclass(frozen=True)
class Unit:
    layer: int  # from 0
    part: str  # of the state: h or c
    number: int

    def values(self, trace: Trace) -> Array:
        """After each token that was fed: (time,)."""
        return trace.states[self.layer][self.part][:, self.number]


def text_features(tokens: Sequence[str]) -> dict[str, Array]:
    """Things that a unit might track, as a number for each token. Only those that vary in this text."""
    rows = []
    quoted = False
    depth = 0
    column = 0
    for token in tokens:
        for character in token:
            if character == '"':
                quoted = not quoted
            elif character in OPENING_QUOTES + CLOSING_QUOTES:
                quoted = character in OPENING_QUOTES
            elif character in OPENING_BRACKETS:
                depth += 1
            elif character in CLOSING_BRACKETS:
                depth = max(0, depth - 1)
            column = 0 if character == "\n" else column + 1
        rows.append((quoted, depth, not token.isalnum(), column if "\n" in tokens else 0))
    names = ("quotes", "brackets", "word ends", "place in the line")
    columns = np.array(rows, float).reshape(-1, len(names)).T
    return {name: values for name, values in zip(names, columns, strict=True) if len(set(values)) > 1}


def features_of(trace: Trace) -> dict[str, Array]:
    """For each step but the first, which only reads the start mark."""
    return text_features([trace.vocabulary[token_id] for token_id in trace.fed[1:]])


def find_units(trace: Trace, feature: Array, count: int = 5) -> list[tuple[Unit, float]]:
    """The units, of any layer and part of the state, that follow a feature best, with their correlations."""
    wanted = feature - feature.mean()
    found = []
    for layer, parts in enumerate(trace.states):
        for part, values in parts.items():
            centred = values[1:] - values[1:].mean(axis=0)
            correlations = wanted @ centred / (np.linalg.norm(wanted) * np.linalg.norm(centred, axis=0) + 1e-9)
            best = np.argsort(-np.abs(correlations))[:count].tolist()
            found += [(Unit(layer, part, number), float(correlations[number])) for number in best]
    return sorted(found, key=lambda match: -abs(match[1]))[:count]
