"""Which units there are to hold, and holding the few that track one thing so that they all say the same."""

from collections.abc import Sequence

from playground.analysis.units import Unit
from playground.networks.architecture import Architecture
from playground.networks.cells import CELLS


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
