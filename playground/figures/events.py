"""What a viewer does to a figure, as Python hears of it. Steps count from 1, as they do in the figure's sentence."""

from dataclasses import dataclass

from playground.analysis.units import Unit


def unit_name(unit: Unit) -> str:
    return f"{unit.part} of layer {unit.layer + 1}, unit {unit.number}"


def unit_detail(unit: Unit) -> str:
    """As a click on it is reported."""
    return f"{unit.layer} {unit.part} {unit.number}"


@dataclass(frozen=True)
class Stepped:
    """Stepping has paused here."""

    step: int


@dataclass(frozen=True)
class Picked:
    """A candidate was clicked. To steer, begin with `[*trace.chosen[: step - 1], token_id]`."""

    step: int
    token_id: int


@dataclass(frozen=True)
class Opened:
    """A unit was clicked or, with None, its cell was closed."""

    unit: Unit | None


@dataclass(frozen=True)
class Unfolded:
    """All the units were asked for, or put away."""

    all_units: bool


@dataclass(frozen=True)
class Clicked:
    """Any other element that has a `data_click`."""

    name: str
    detail: str
    step: int


Event = Stepped | Picked | Opened | Unfolded | Clicked


def event(name: str, detail: str, step: int) -> Event:
    """Read one of the player's reports."""
    match name:
        case "step":
            return Stepped(step)
        case "candidate":
            return Picked(step, int(detail))
        case "unit":
            layer, part, index = detail.split()
            return Opened(Unit(int(layer), part, int(index)))
        case "close":
            return Opened(None)
        case "units":
            return Unfolded(detail == "all")
    return Clicked(name, detail, step)
