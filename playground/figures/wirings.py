"""How the textbooks wire each cell. An x is a percentage of the width, and a y is in pixels from the top."""

from collections.abc import Sequence
from dataclasses import dataclass

from playground.figures.shapes import Point

HEIGHT = 246
STATE = 46  # the line along which the state crosses the cell
GATE = 182  # the middle of the gates
BUS = 224  # the line that brings the input to the gates


@dataclass(frozen=True)
class Wire:
    carries: str  # the name of a value in the trace, or "" for a whole vector
    points: Sequence[Point]


@dataclass(frozen=True)
class Label:
    name: str
    x: float
    y: float
    anchor: str = ""  # "start" or "end"; otherwise it is centred


@dataclass(frozen=True)
class Wiring:
    bus: str  # what the gates see
    gates: dict[str, float]  # the x of each
    operations: dict[Point, str]
    wires: Sequence[Wire]
    labels: Sequence[Label]


SIMPLE_RNN = Wiring(
    bus="x",
    gates={},
    operations={(24, STATE): "· U", (54, STATE): "+", (75, STATE): "tanh", (54, GATE - 10): "· W + b"},
    wires=[
        Wire("h_before", [(0, STATE), (24, STATE)]),
        Wire("from_state", [(24, STATE), (54, STATE)]),
        Wire("", [(0, BUS), (54, BUS), (54, GATE - 10)]),
        Wire("from_input", [(54, GATE - 10), (54, STATE)]),
        Wire("", [(54, STATE), (75, STATE)]),
        Wire("h", [(75, STATE), (100, STATE)]),
    ],
    labels=[
        Label("h_before", 0, 22, "start"),
        Label("from_state", 39, 78),
        Label("from_input", 57, 116, "start"),
        Label("h", 100, 22, "end"),
    ],
)

GRU = Wiring(
    bus="x and h before",
    gates={"update": 20, "reset": 47, "candidate": 81},
    operations={(20, STATE): "×", (81, STATE): "+", (47, 118): "1 −", (81, 118): "×", (64, GATE): "×"},
    wires=[
        Wire("h_before", [(0, STATE), (20, STATE)]),
        Wire("update", [(20, GATE), (20, STATE)]),
        Wire("kept", [(20, STATE), (81, STATE)]),
        Wire("update", [(20, 118), (47, 118)]),
        Wire("", [(47, 118), (81, 118)]),
        Wire("reset", [(47, GATE), (64, GATE)]),
        Wire("", [(64, BUS), (64, GATE)]),
        Wire("", [(64, GATE), (81, GATE)]),
        Wire("candidate", [(81, GATE), (81, 118)]),
        Wire("written", [(81, 118), (81, STATE)]),
        Wire("h", [(81, STATE), (100, STATE)]),
    ],
    labels=[
        Label("h_before", 0, 22, "start"),
        Label("kept", 50, 22),
        Label("written", 78, 82, "end"),
        Label("h", 100, 22, "end"),
    ],
)

MIN_GRU = Wiring(
    bus="x alone",
    gates={"update": 28, "candidate": 72},
    operations={(28, STATE): "×", (72, STATE): "+", (28, 94): "1 −", (72, 128): "×"},
    wires=[
        Wire("h_before", [(0, STATE), (28, STATE)]),
        Wire("update", [(28, GATE), (28, 94)]),
        Wire("", [(28, 94), (28, STATE)]),
        Wire("kept", [(28, STATE), (72, STATE)]),
        Wire("update", [(28, 128), (72, 128)]),
        Wire("candidate", [(72, GATE), (72, 128)]),
        Wire("written", [(72, 128), (72, STATE)]),
        Wire("h", [(72, STATE), (100, STATE)]),
    ],
    labels=[
        Label("h_before", 0, 22, "start"),
        Label("kept", 50, 22),
        Label("written", 69, 88, "end"),
        Label("h", 100, 22, "end"),
    ],
)

LSTM = Wiring(
    bus="x and h before",
    gates={"forget": 19, "input": 40, "candidate": 61, "output": 82},
    operations={(19, STATE): "×", (50.5, STATE): "+", (50.5, 126): "×", (82, 80): "tanh", (82, 126): "×"},
    wires=[
        Wire("c_before", [(0, STATE), (19, STATE)]),
        Wire("forget", [(19, GATE), (19, STATE)]),
        Wire("kept", [(19, STATE), (50.5, STATE)]),
        Wire("input", [(40, GATE), (40, 126), (50.5, 126)]),
        Wire("candidate", [(61, GATE), (61, 126), (50.5, 126)]),
        Wire("written", [(50.5, 126), (50.5, STATE)]),
        Wire("c", [(50.5, STATE), (100, STATE)]),
        Wire("c", [(82, STATE), (82, 80)]),
        Wire("squashed", [(82, 80), (82, 126)]),
        Wire("output", [(82, GATE), (82, 126)]),
        Wire("h", [(82, 126), (100, 126)]),
    ],
    labels=[
        Label("c_before", 0, 22, "start"),
        Label("kept", 35, 22),
        Label("written", 48, 86, "end"),
        Label("squashed", 75, 86, "end"),
        Label("c", 100, 22, "end"),
        Label("h", 100, 102, "end"),
    ],
)

WIRINGS = {"rnn": SIMPLE_RNN, "gru": GRU, "mingru": MIN_GRU, "lstm": LSTM}


def plain_wiring(state_names: Sequence[str], gate_names: Sequence[str]) -> Wiring:
    """For a cell with no wiring of its own: the state and the gates meet in its equations."""
    gates = {name: 8 + 84 * (place + 0.5) / len(gate_names) for place, name in enumerate(gate_names)}
    wires, labels, operations = [], [], {}
    for place, part in enumerate(state_names):
        y = STATE + 96 * place // len(state_names)
        operations[50.0, float(y)] = f"new {part}"
        wires += [Wire(f"{part}_before", [(0, y), (50, y)]), Wire(part, [(50, y), (100, y)])]
        labels += [Label(f"{part}_before", 0, y - 24, "start"), Label(part, 100, y - 24, "end")]
    lowest = max(operations)
    for name, x in gates.items():
        wires.append(Wire(name, [(x, GATE), lowest] if x == 50 else [(x, GATE), (x, 140), (50, 140), lowest]))
    if not gates:
        wires.append(Wire("", [(0, BUS), (50, BUS), lowest]))
    return Wiring("input", gates, operations, wires, labels)
