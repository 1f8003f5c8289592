"""Units as coloured squares: a few in each cell, or all of them on a sheet."""

from collections.abc import Collection, Sequence

import numpy as np

from playground.analysis.units import Unit
from playground.decoding.trace import Trace
from playground.figures.events import unit_detail
from playground.figures.layout import ACROSS, HALF_CELL, SQUARE, Layout
from playground.figures.markup import Element, Varying, element
from playground.figures.palette import SHADES, SPREAD
from playground.figures.shapes import box, group
from playground.networks.arrays import Array


def drawn_units(layout: Layout) -> range:
    """Always the first few, so that a square stays the same unit while the text changes."""
    return range(min(layout.rows * ACROSS, layout.story.trace.architecture.hidden_size))


def encoder_units(layout: Layout) -> dict[str, range]:
    """The first few of each direction, numbered as in the state that the directions share."""
    directions = layout.story.trace.architecture.directions
    room = layout.rows * ACROSS // len(directions)
    drawn = {}
    first = 0
    for direction, count in directions.items():
        drawn[direction] = range(first, first + min(room, count))
        first += count
    return drawn


def extent(layout: Layout, layer: int) -> float:
    """The value that gets the full colour. A cell's h lies within 1, but a residual stream has no bound."""
    if not layout.has_cache:
        return 1
    return round(max(float(np.percentile(np.abs(layout.story.trace.states[layer]["h"]), 98)), 0.01), 2)


def outline(layout: Layout, layer: int, look: str = "cell") -> Element:
    return box(look, -HALF_CELL, layout.top(layer), 2 * HALF_CELL, layout.cell_height)


def squares(layout: Layout, layer: int, values: Array, held: Collection[Unit]) -> Element:
    """The first units of values (frame, hidden), each of which opens on a click."""
    drawn = []
    for index, track in enumerate(_tracks(values[:, : len(drawn_units(layout))])):
        unit = Unit(layer, "h", index)
        drawn.append(_square(index, layout.top(layer) + 5, unit in held, data_value=track, **_opening(unit)))
    return group("", *drawn, var_extent=extent(layout, layer))


def encoder_squares(layout: Layout, layer: int) -> list[Element]:
    values = layout.story.trace.encoder_states[layer]["h"]
    directions = encoder_units(layout)
    tops = [layout.top(layer) + 5.0]
    if len(directions) > 1:
        tops = [layout.top(layer) + 3.5, layout.middle(layer) + 2]
    return [
        _square(place, top, False, data_value=track, data_tip=f"Encoder unit {index}, layer {layer + 1}, {way}\nh = ")
        for (way, indices), top in zip(directions.items(), tops, strict=True)
        for place, (index, track) in enumerate(zip(indices, _tracks(values[:, indices]), strict=True))
    ]


def sheet(layout: Layout, held: Collection[Unit]) -> Element:
    """Every unit of every layer, at the current step."""
    blocks = []
    for layer in reversed(layout.layers):
        for part, values in layout.story.trace.states[layer].items():
            shown = values[layout.story.start :]
            shades = _shades(shown / extent(layout, layer)).T.tolist()
            drawn = []
            for index, track in enumerate(_tracks(shown)):
                unit = Unit(layer, part, index)
                shade = Varying(shades[index])
                drawn.append(element("i", _look(unit in held), data_number=track, data_shade=shade, **_opening(unit)))
            heading = element("p", "", f"{part} of layer {layer + 1}")
            grid = element("div", "", *drawn)
            blocks.append(element("section", "", heading, grid))
    return element("div", "sheet", *blocks)


def values_in_a_step(trace: Trace) -> int:
    return sum(values.shape[1] for layer in trace.states for values in layer.values())


def _tracks(values: Array) -> Sequence[Varying]:
    """One for each unit of values (frame, unit)."""
    return [Varying(track) for track in values.T.astype(float).round(2).tolist()]


def _shades(values: Array) -> Array:
    """On the scale that the style sheet gives to the other squares."""
    strength = np.minimum(np.abs(values), 1) ** SPREAD
    return np.round(SHADES * np.sign(values) * strength).astype(int)


def _opening(unit: Unit) -> dict[str, str]:
    return {
        "data_tip": f"Unit {unit.number}, layer {unit.layer + 1}\n{unit.part} = ",
        "data_click": "unit",
        "data_detail": unit_detail(unit),
    }


def _look(held: bool) -> str:
    return "unit held" if held else "unit"


def _square(place: int, top: float, held: bool, **attributes: str | Varying) -> Element:
    row, column = divmod(place, ACROSS)
    left = -(ACROSS * SQUARE - 1) / 2
    return box(_look(held), left + column * SQUARE, top + row * SQUARE, SQUARE - 1, SQUARE - 1, rx=2.5, **attributes)
