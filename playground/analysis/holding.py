"""Holding units of the state at a value, to see what they do."""

from collections.abc import Sequence
from dataclasses import replace

from playground.analysis.units import Unit
from playground.decoding.runner import Runner
from playground.errors import Refusal
from playground.networks.architecture import Architecture
from playground.networks.arrays import Array, Weights
from playground.networks.backend import Backend
from playground.networks.cells import CELLS, Cell, CellState, Unrolled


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
    for unit in held:
        if architecture.cell not in CELLS or not has_unit(architecture, unit):
            raise Refusal(f"This network's state has no unit {unit.number} in {unit.part} of layer {unit.layer + 1}.")
    return replace(runner, network=replace(runner.network, ops=Holding(held)))


def has_unit(architecture: Architecture, unit: Unit) -> bool:
    parts = CELLS[architecture.cell].state_names if architecture.cell in CELLS else ("h",)
    return (
        unit.layer in range(architecture.layers)
        and unit.part in parts
        and unit.number in range(architecture.hidden_size)
    )


def in_concert(matches: Sequence[tuple[Unit, float]], lead: Unit, value: float) -> dict[Unit, float]:
    """`lead` at the value, and each other match as far in its own direction. An h cannot go beyond 1."""
    correlations = dict(matches)
    held = {}
    for unit, correlation in matches:
        aligned = value if correlation * correlations[lead] > 0 else -value
        held[unit] = max(-1.0, min(aligned, 1.0)) if unit.part == "h" else aligned
    return held | {lead: value}
