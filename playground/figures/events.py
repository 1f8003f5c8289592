"""What a viewer does to a figure, as Python hears of it. Steps count from 1, as they do in the figure's sentence."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Unit:
    layer: int  # from 0, as in a trace; the figure calls this one "layer 1"
    part: str  # of the state: "h" or "c"
    index: int

    def __str__(self) -> str:
        return f"{self.part} of layer {self.layer + 1}, unit {self.index}"

    @property
    def detail(self) -> str:
        """As a click on it is reported."""
        return f"{self.layer} {self.part} {self.index}"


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
