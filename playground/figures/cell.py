"""Inside a cell: one unit painted over the text, its numbers on the wires, and its equations worked out."""

import re
from collections.abc import Sequence

import numpy as np

from playground.analysis.holding import has_unit
from playground.analysis.units import Unit
from playground.errors import Refusal
from playground.figures.candidates import Panel
from playground.figures.events import unit_name
from playground.figures.markup import Element, Varying, element, numbers
from playground.figures.shapes import (
    Point,
    arrow,
    box,
    button,
    canvas,
    group,
    operation,
    operation_width,
    painted_text,
    placed,
    route,
    signed,
    text,
)
from playground.figures.story import Story
from playground.figures.wirings import BUS, GATE, HEIGHT, WIRINGS, Wire, Wiring, plain_wiring
from playground.networks.arrays import Array
from playground.networks.cells import CELLS, Cell

WIDTHS = {"wide": 650, "narrow": 372}  # both are drawn, and the style sheet shows the one that fits
GATE_HEIGHT = 48
WORD = re.compile(r"[A-Za-z_]\w*")
MATRIX = re.compile(r"\b[WU](_\w+)?\b")


def inside(story: Story, unit: Unit, held: float | None) -> list[Element]:
    values = _values(story, unit)
    heading = element(
        "div",
        "heading",
        button("‹ Whole network", "close"),
        element("b", "", f"Inside unit {unit.number} of layer {unit.layer + 1}"),
        element("span", "", f"its {unit.part} after each token"),
        None if held is None else element("span", "badge", f"held at {signed(held)}"),
    )
    painted = painted_text(story.fed, values[unit.part], unit.part, stepping=True)
    panel = Panel(story, 5)
    candidates = canvas(panel.width + 8, panel.height + 8, placed(4, 2, panel.draw()))
    name = story.trace.architecture.cell
    if name not in CELLS:
        reading = element("p", "", Varying([f"{unit.part} = {signed(each)}" for each in values[unit.part].tolist()]))
        words = element("p", "quiet", "There is no cell to open: this unit is one number of the residual stream.")
        return [heading, painted, element("div", "opened", element("div", "", reading, words), candidates)]
    cell = CELLS[name]
    wiring = WIRINGS.get(name) or plain_wiring(cell.state_names, cell.gate_names)
    board = Board(cell, wiring, values)
    drawings = [canvas(width, HEIGHT, *board.draw(width), look=look) for look, width in WIDTHS.items()]
    lines = []
    for equation in cell.equations:
        result = equation.split(" = ")[0]
        if result in cell.state_names or name not in WIRINGS:  # a wired gate shows its equation on hover
            lines.append(_worked(equation, values, held is not None and result == unit.part))
    equations = element("div", "equations", *lines)
    whole = WIDTHS["wide"] + panel.width + 20
    return [heading, painted, element("div", "opened", *drawings, equations, candidates, var_whole=whole)]


def _values(story: Story, unit: Unit) -> dict[str, Array]:
    """All of one unit's numbers by name, each (frame,)."""
    trace = story.trace
    layer = unit.layer
    if not has_unit(trace.architecture, unit):
        raise Refusal(f"This model has no {unit_name(unit)}.")
    before = {f"{part}_before": values for part, values in trace.before[layer].items()}
    named = before | trace.gates[layer] | trace.terms[layer] | trace.states[layer]
    return {name: values[story.start :, unit.number] for name, values in named.items()}


def _worked(equation: str, values: dict[str, Array], is_held: bool) -> Element:
    """The equation, then its numbers, then its result. A product with a matrix is too long to work out."""
    result, formula = equation.split(" = ", 1)
    formula = formula.replace(" - ", " − ")
    names = [word for word in WORD.findall(formula) if word in values]
    template = WORD.sub(lambda word: "{}" if word[0] in values else word[0], formula)
    steps = []
    if names and not MATRIX.search(formula):
        operands = zip(*(map(_operand, values[name].tolist()) for name in names), strict=True)
        worked = [f" = {template.format(*each)}" for each in operands]
        steps.append(element("span", "", Varying([re.sub(r"\(\(([^()]*)\)\)", r"(\1)", line) for line in worked])))
    if result in values:
        joint = ", but held at" if is_held else " ="
        steps.append(element("b", "", Varying([f"{joint} {signed(each)}" for each in values[result].tolist()])))
    return element("p", "", element("span", "quiet", _spoken(f"{result} = {formula}")), *steps)


def _operand(value: float) -> str:
    shown = signed(value)
    return shown[1:] if shown.startswith("+") else f"({shown})"


def _spoken(words: str) -> str:
    return words.replace("_before", " before").replace("from_", "from ")


class Board:
    """A wiring with one unit's values on it."""

    def __init__(self, cell: Cell, wiring: Wiring, values: dict[str, Array]) -> None:
        self.wiring = wiring
        self.tracks = {name: numbers(each) for name, each in values.items()}
        self.texts = {name: Varying([signed(value) for value in each.tolist()]) for name, each in values.items()}
        self.equations = dict(equation.split(" = ", 1) for equation in cell.equations)
        # A gate that lies between 0 and 1 is a valve, and is drawn filled to that level.
        self.valves = {name for name in cell.gate_names if self.equations.get(name, "").startswith("σ")}
        for name in self.valves:
            self.texts[name] = Varying([f"{value:.2f}" for value in self.tracks[name].values])

    def draw(self, width: int) -> list[Element]:
        wiring = self.wiring
        scale = width / 100
        gate_width = min(96, round(20.2 * scale), round(80 * scale / max(len(wiring.gates), 1)))
        inset = 60 if width == WIDTHS["wide"] else 0
        parts = [box("body", inset, 1, width - 2 * inset, HEIGHT - 2, rx=18)]
        if wiring.gates:
            last = max(wiring.gates.values()) * scale
            parts.append(group("wire", element("path", "shaft", d=route([(0, BUS), (last - 8, BUS)]))))
            for x in wiring.gates.values():
                parts.append(arrow("", (x * scale - 8, BUS), (x * scale, BUS), (x * scale, GATE + GATE_HEIGHT / 2)))
        parts.append(text("quiet start", inset + 12, BUS + 11, wiring.bus))
        parts += [self._wire(wire, scale, gate_width) for wire in wiring.wires]
        parts += [operation(x * scale, y, sign) for (x, y), sign in wiring.operations.items()]
        parts += [self._gate(name, x * scale, gate_width) for name, x in wiring.gates.items()]
        for label in wiring.labels:
            name = text(f"quiet {label.anchor}", label.x * scale, label.y - 9, _spoken(label.name))
            value = text(f"number {label.anchor}", label.x * scale, label.y + 8, self.texts[label.name])
            parts.append(group("reading", name, value, data_name=label.name, **self._hover(label.name)))
        return parts

    def _hover(self, name: str) -> dict[str, str | Varying]:
        meaning = _spoken(self.equations.get(name, "This unit’s"))
        return {"data_tip": f"{meaning}\n{_spoken(name)} = ", "data_value": self.tracks[name]}

    def _wire(self, wire: Wire, scale: float, gate_width: int) -> Element:
        points = self._stopping_short(wire.points, scale, gate_width)
        if not wire.carries:
            return arrow("", *points, head=7)
        look = "carrying valve" if wire.carries in self.valves else "carrying"
        return arrow(look, *points, head=9, **self._hover(wire.carries))

    def _stopping_short(self, points: Sequence[Point], scale: float, gate_width: int) -> list[Point]:
        """In pixels, and ending at the edge of the operation or gate that the wire runs into."""
        (x0, y0), (x, y) = points[-2:]
        across, down = 0.0, 0.0
        if sign := self.wiring.operations.get((x, y)):
            across, down = operation_width(sign) / 2, 13
        elif y == GATE:
            across = gate_width / 2
        end = (x * scale - np.sign(x - x0) * across, y - np.sign(y - y0) * down)
        return [*((each[0] * scale, each[1]) for each in points[:-1]), end]

    def _gate(self, name: str, x: float, width: int) -> Element:
        corner = (x - width / 2, GATE - GATE_HEIGHT / 2)
        return group(
            "gate valve" if name in self.valves else "gate",
            box("card", *corner, width, GATE_HEIGHT, rx=9),
            box("level", *corner, width, GATE_HEIGHT, rx=9),
            text("", x, GATE - 11, name),
            text("number", x, GATE + 10, self.texts[name]),
            data_name=name,
            **self._hover(name),
        )
