"""Single units of the state: finding those that track something, and holding them at a value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from playground.decoding.runner import Runner
from playground.decoding.trace import Trace
from playground.errors import Refusal
from playground.networks.arrays import Array, Weights
from playground.networks.backend import Backend
from playground.networks.cells import CELLS, Cell, CellState, Unrolled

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
    quoted, depth, column = False, 0, 0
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


class Holding(Backend):
    """Sets some units of the decoder's state to a value at every step, whatever the cell computed."""

    def __init__(self, units: dict[Unit, float]) -> None:
        self.units = units

    def unroll(
        self, cell: Cell, weights: Weights, x: Array, state: CellState, mask: Array | None, name: str
    ) -> Unrolled:
        in_this_layer = {unit: value for unit, value in self.units.items() if name == f"decoder.{unit.layer}"}
        return cell.unroll(Holding(in_this_layer), weights, x, state, mask)

    def held(self, part: str, values: Array) -> Array:
        for unit, value in self.units.items():
            if unit.part == part:
                values[:, unit.number] = value
        return values


def holding(runner: Runner, held: dict[Unit, float]) -> Runner:
    architecture = runner.network.architecture
    parts = CELLS[architecture.cell].state_names if architecture.cell in CELLS else ()
    for unit in held:
        if not (
            0 <= unit.layer < architecture.layers and unit.part in parts and 0 <= unit.number < architecture.hidden_size
        ):
            raise Refusal(f"This network's state has no unit {unit.number} in {unit.part} of layer {unit.layer + 1}.")
    return replace(runner, network=replace(runner.network, ops=Holding(held)))
