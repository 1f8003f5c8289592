"""The drawings made from a trace."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from playground.decoding.trace import Trace
from playground.networks.arrays import Array, Named
from playground.ui.scene import Scene, columns_of, fitted
from playground.ui.theme import BLUE, GREEN, GREY, ORANGE
from playground.wording import symbol

WIDTH = 900
MOST_COLUMNS = 48


def squashed(name: str, values: Array) -> Array:
    """An LSTM's memory c has no bounds, so it is drawn through tanh, as the cell itself reads it."""
    return np.tanh(values) if name.split()[0].rstrip("0123456789") == "c" else values


def unit_grids(parts: Named, width: float, height: float, about: str, across: int = 1) -> None:
    """Each part as a block with one square for each unit."""
    scene, down = Scene(width, "image", "text"), math.ceil(len(parts) / across)
    pitch_x, pitch_y = width / across, (height - 18) / down
    margin = 26 if across == 1 else 0
    box_width, box_height = pitch_x - (margin or 12), pitch_y - (6 if margin else 26)
    for number, (name, values) in enumerate(parts.items()):
        x, y = number % across * pitch_x, number // across * pitch_y
        rows = min(
            range(1, 65),
            key=lambda r: (
                abs(math.log(box_width / math.ceil(len(values) / r) * r / box_height)) + 0.6 * bool(len(values) % r)
            ),
        )
        grid = np.full(rows * math.ceil(len(values) / rows), np.nan)
        grid[: len(values)] = squashed(name, values)
        scene.text(x, y + (box_height / 2 if margin else 10), name, 16 if margin else 14, align="left")
        scene.heat(x + margin, y + (0 if margin else 20), box_width, box_height, grid.reshape(rows, -1))
    scene.key(width - 155, height - 8)
    scene.show(height, about)


def _window(length: int, centre: int, most: int) -> range:
    start = max(0, min(centre - most // 2, length - most))
    return range(start, min(length, start + most))


def _column_labels(scene: Scene, x: float, y: float, pitch: float, tokens: Sequence[str]) -> None:
    for number, label in enumerate(map(symbol, tokens)):
        if fitted(label, pitch, 15) >= 11:
            scene.text(x + (number + 0.5) * pitch, y - 10, label, fitted(label, pitch, 15))
        else:
            scene.text(
                x + (number + 0.5) * pitch, y - 4, label, fitted(label, 54, min(14, pitch)), align="left", angle=270
            )


def states_over_time(trace: Trace, source: Sequence[str], step: int, layer: int, part: str) -> None:
    """One column for each token read, the encoder's and then the decoder's, and one row for each unit."""
    fed = [trace.vocabulary[number] for number in trace.fed]
    values = np.concatenate([states[layer][part] for states in (trace.encoder_states, trace.states) if states])
    now = max(0, len(source) + step - 1)
    shown = _window(len(values), now, MOST_COLUMNS)
    values = squashed(part, values[shown])
    values = values[:, np.argsort(values.argmax(axis=0) + 0.4 * np.tanh(values.mean(axis=0)), kind="stable")]
    scene, top, height = Scene(WIDTH, "image", "line", "box", "text"), 80, 300
    pitch, handover = WIDTH / len(shown), min(max(len(source) - shown.start, 0), len(shown)) * WIDTH / len(shown)
    scene.heat(0, top, WIDTH, height, values.T)
    _column_labels(scene, 0, top, pitch, [*source, *fed][shown.start : shown.stop])
    for name, left, right, colour in (("encoder", 0, handover, GREEN), ("decoder", handover, WIDTH, BLUE)):
        if source and right - left > 40:
            scene.token(left + 1, 0, right - left - 2, 20, name, 14, colour=colour, opacity=0.25)
    scene.box((now - shown.start) * pitch, top, pitch, height, opacity=0, edge="currentColor")
    scene.key(WIDTH - 155, top + height + 12)
    scene.show(top + height + 22, "The state of every unit at every step")


def attention_map(trace: Trace, source: Sequence[str], step: int) -> None:
    assert trace.attention is not None
    rows = _window(len(trace), step - 1, 16)
    columns = _window(len(source), int(trace.attention[max(0, step - 1)].argmax()), MOST_COLUMNS)
    scene, left, top, line = Scene(WIDTH, "image", "box", "text"), 110, 58, 25
    width = min(WIDTH - left, 70 * len(columns))
    scene.heat(left, top, width, line * len(rows), trace.attention[rows][:, columns])
    _column_labels(scene, left, top, width / len(columns), source[columns.start : columns.stop])
    for row, time in enumerate(rows):
        label = symbol(trace.vocabulary[trace.chosen[time]])
        scene.text(left - 8, top + (row + 0.5) * line, label, fitted(label, left - 10, 16), align="right")
        if time == step - 1:
            scene.box(left, top + row * line, width, line, opacity=0, edge="currentColor")
    scene.key(left + width - 150, top + line * len(rows) + 14, "0", "all")
    scene.show(top + line * len(rows) + 24, "Attention from each output token to each source token")


def unrolled(trace: Trace, source: Sequence[str], step: int, outputs: Sequence[str] = ()) -> None:
    """The cell drawn once for each token. With `outputs`, those are shown on top, and nothing loops back."""
    encoder = range(len(source))[-6:]
    decoder = _window(len(trace), step - 1, 12 - len(encoder))
    scene, pitch = (
        Scene(WIDTH, "image", "line", "head", "box", "text"),
        min(130, (WIDTH - 70) / (len(encoder) + len(decoder))),
    )
    width, (out_y, cell_y, in_y) = pitch * 0.68, (26, 92, 188)
    for label, y in (("out", out_y + 16), ("state", cell_y + 30), ("in", in_y + 16)):
        scene.text(0, y, label, 15, align="left", opacity=0.75)
    cells: list[tuple[str, Array, int | None]] = [(source[t], trace.encoder_states[-1]["h"][t], None) for t in encoder]
    cells += [(trace.vocabulary[trace.fed[t]], trace.states[-1]["h"][t], t) for t in decoder]
    for column, (fed, state, time) in enumerate(cells):
        x, is_last = 62 + column * pitch, column == len(cells) - 1
        middle, lit = x + width / 2, time == step - 1 or (step == 0 and column == len(encoder) - 1)
        side = min(8, math.isqrt(len(state)))
        scene.heat(x + 4, cell_y + 4, width - 8, 52, state[: side * side].reshape(side, side))
        scene.box(x, cell_y, width, 60, opacity=0, edge=ORANGE if lit else GREEN if time is None else BLUE)
        scene.token(x, in_y, width, 32, symbol(fed), 20, colour=ORANGE if lit else GREY, opacity=0.35 if lit else 0.15)
        scene.line((middle, in_y), (middle, cell_y + 67), arrow=True)
        if not is_last:
            handing_over = step == 0 and lit
            scene.line(
                (x + width, cell_y + 30),
                (x + pitch - 6, cell_y + 30),
                colour=ORANGE if handing_over else GREY,
                size=3,
                arrow=True,
            )
        if time is None or (time >= step and not outputs):
            continue
        written = outputs[time] if outputs else symbol(trace.vocabulary[trace.chosen[time]])
        scene.line((middle, cell_y), (middle, out_y + 39), arrow=True)
        scene.token(x, out_y, width, 32, written, 20, colour=ORANGE if lit else GREY, opacity=0.35 if lit else 0.15)
        if lit and not is_last and not outputs:
            gap = x + (width + pitch) / 2 - 4
            scene.line(
                (x + width, out_y + 16),
                (gap, out_y + 16),
                (gap, in_y + 16),
                (x + pitch - 5, in_y + 16),
                colour=ORANGE,
                size=2.5,
                arrow=True,
            )
    if source:
        scene.text(62, 9, "encoder" + " (its last steps)" * (encoder.start > 0), 15, align="left", colour=GREEN)
        scene.text(
            62 + len(encoder) * pitch,
            9,
            "decoder" + f" (from step {decoder.start + 1})" * (decoder.start > 0),
            15,
            align="left",
            colour=BLUE,
        )
    scene.show(in_y + 34, "The network, unrolled over its steps")


def painted_text(
    tokens: Sequence[str],
    values: Sequence[float] | Array,
    about: str,
    lit: int | None = None,
    on_pick: Callable[[int], None] | None = None,
    key: str = "",
    size: float = 20,
    width: float = WIDTH,
) -> None:
    """Tokens in lines, each on a colour: blue for -1, clear for 0, orange for 1."""
    scene, x, y, line = Scene(width, "box", "text"), 0.0, 0.0, size * 1.65
    for number, (token, value) in enumerate(zip(tokens, values, strict=True)):
        label = symbol(token)
        room = min(width, size * (0.56 * columns_of(label) + 0.32))
        if x + room > width or (number and tokens[number - 1] == "\n"):
            x, y = 0, y + line
        style = {
            "colour": ORANGE if value > 0 else BLUE,
            "opacity": 0.04 + 0.8 * min(1, abs(float(value))),
            "pick": number,
        }
        scene.token(
            x, y + 2, room - 1, line - 4, label, size, edge="currentColor" if number == lit else "transparent", **style
        )
        x += room
    scene.show(y + line, about, on_pick, key)
