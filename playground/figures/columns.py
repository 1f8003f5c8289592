"""The network unrolled: a column for each token, and the state that passes between them."""

from collections.abc import Callable, Collection

import numpy as np

from playground.analysis.units import Unit
from playground.figures import units
from playground.figures.layout import COLUMN, HALF_CELL, Layout
from playground.figures.markup import Element, Varying, element, numbers
from playground.figures.shapes import CHIP_HEIGHT, arrow, arrowhead, box, chip, group, percent, placed, repeat, text
from playground.networks.arrays import Array
from playground.wording import symbol

EDGE = HALF_CELL + 2  # where a wire meets a cell
CAPTION_GAP = 24


def encoder(layout: Layout) -> Element:
    trace = layout.story.trace
    xs = layout.source_xs
    both_ways = len(trace.architecture.directions) > 1
    distances = np.diff(xs)
    cells, links, handovers = [], [], []
    for layer in layout.layers:
        y = layout.middle(layer)
        cells += [units.outline(layout, layer), *units.encoder_squares(layout, layer), _from_below(layout, layer)]
        if both_ways:
            links.append(_link(y - layout.cell_height / 4, distances))
            links.append(_link(y + layout.cell_height / 4, distances, backward=True))
        else:
            links.append(_link(y, distances))
        ends = "each direction’s last state" if both_ways else "its last state"
        points = (xs[-1] + EDGE, y), (layout.xs[0] - EDGE, y)
        handovers.append(arrow("handover", *points, head=9, data_tip=f"The encoder hands over\n{ends}"))
    tips = [f"Source token {place}\n“{symbol(token)}”" for place, token in enumerate(trace.source_tokens, 1)]
    token = chip(0, layout.chip_middle, Varying(layout.source_labels), data_tip=Varying(tips))
    reads = "reads both ways" if both_ways else "reads left to right"
    has_room = layout.xs[0] - xs[0] > 220
    return group(
        "",
        group("encoder", repeat(xs, *cells, token, look="source"), repeat(xs[1:], *links)),
        *handovers,
        # Both stand by the handover, which is in view when a long source has scrolled away.
        _caption(layout, "encoder end", layout.xs[0] - HALF_CELL - CAPTION_GAP, "Encoder", reads if has_room else ""),
        _caption(layout, "decoder start", layout.xs[0] - HALF_CELL, "Decoder", "writes a token at a time"),
    )


def decoder(layout: Layout, held: Collection[Unit]) -> Element:
    """A language model is drawn the same way."""
    story = layout.story
    trace = layout.story.trace
    frames = Varying(list(range(len(story))))
    live: list[Element] = []
    links: list[Element] = []
    if not trace.architecture.window:
        for layer in layout.layers:
            live.append(units.outline(layout, layer))
            live.append(units.squares(layout, layer, trace.states[layer]["h"][story.start :], held))
            live.append(_from_below(layout, layer))
            if not layout.has_cache:
                links.append(_link(layout.middle(layer), np.diff(layout.xs)))
    tips = [f"Step {time + 1} reads\n“{symbol(token)}”" for time, token in zip(story.times, story.fed, strict=True)]
    token = chip(0, layout.chip_middle, Varying(layout.labels[:-1]), data_tip=Varying(tips), data_go=frames)
    columns = repeat(
        layout.xs,
        group("blank", *(units.outline(layout, layer, "") for layer in layout.layers)),
        group("live", *live, data_go=frames),
        _score(layout) if trace.attention is None else None,
        group(Varying(["own" if time > story.given else "given" for time in story.times]), token),
        look="column",
        data_frame=frames,
    )
    passing = repeat(layout.xs[1:], group("live", *links), data_frame=Varying(frames.values[1:]))
    begins_blank = links and not trace.source_tokens and story.start == 0
    return group("decoder", columns, passing, placed(layout.xs[0], 0, _blank_state(layout)) if begins_blank else None)


def window(layout: Layout, size: int, held: Collection[Unit]) -> Element:
    """The cells of a model that starts afresh for each position. A trace keeps the last two states of each window."""
    story = layout.story
    frames = np.arange(len(story))
    columns = []
    for back in reversed(range(size)):
        places = np.maximum(frames - back, 0)
        distances = layout.xs[places] - layout.xs[np.maximum(places - 1, 0)]
        cells, links = [], []
        for layer in layout.layers:
            tip = "Read again, from a blank state,\nfor this step alone" if back else None
            outline = units.outline(layout, layer, "cell plain" if back else "cell now")
            cells += [group("", outline, data_tip=tip), _from_below(layout, layer)]
            if back < 2:
                values = (story.trace.before if back else story.trace.states)[layer]["h"]
                cells.append(units.squares(layout, layer, values[story.start :], held))
            if back < size - 1:
                links.append(_link(layout.middle(layer), distances))
        joined = group(_shown_if(frames > back), *links)
        columns.append(placed(numbers(layout.xs[places]), 0, group(_shown_if(frames >= back), *cells, joined)))
    first = layout.xs[np.maximum(frames - size + 1, 0)]
    return group("decoder", *columns, placed(numbers(first), 0, _blank_state(layout)))


def band(layout: Layout, size: int, caption: Callable[[int], str]) -> Element:
    """A tint behind the last `size` columns, which are all that the network can draw on."""
    frames = np.arange(len(layout.story))
    left = layout.xs[np.maximum(frames - size + 1, 0)] - COLUMN // 2
    right = layout.xs + COLUMN // 2
    captions = [caption(min(time + 1, size)) for time in layout.story.times]
    top = layout.roof - 6
    return group(
        "band",
        box("", numbers(left), top, numbers(right - left), layout.chip_top + CHIP_HEIGHT + 4 - top, rx=10),
        placed(numbers(layout.xs), layout.caption_middle, text("", 0, 0, Varying(captions)), look="glides"),
    )


def _shown_if(conditions: Array) -> Varying:
    return Varying(np.where(conditions, "", "gone").tolist())


def _from_below(layout: Layout, layer: int) -> Element:
    below = layout.top(layer - 1) if layer else layout.chip_top
    return arrow("upward", (0, below - 2), (0, layout.bottom(layer) + 2))


def _link(y: float, distances: Array, backward: bool = False) -> Element:
    """Between a cell and the one that stands a distance to its left."""
    if backward:
        shaft = element("line", "shaft", x1=numbers(EDGE + 5 - distances), x2=-EDGE, y1=y, y2=y)
        return group("wire state", shaft, placed(numbers(EDGE - distances), 0, arrowhead((0, y), (-1, 0))))
    shaft = element("line", "shaft", x1=numbers(EDGE - distances), x2=-EDGE - 5, y1=y, y2=y)
    return group("wire state", shaft, arrowhead((-EDGE, y), (1, 0)))


def _blank_state(layout: Layout) -> Element:
    parts = []
    for layer in layout.layers:
        y = layout.middle(layer)
        parts += [text("quiet halo", -EDGE - 19, y, "0"), arrow("state", (-EDGE - 12, y), (-EDGE, y))]
    return group("", *parts, data_tip="The state starts blank\nevery unit is 0")


def _score(layout: Layout) -> Element:
    """Over a past column, a bar as tall as the probability that it gave to the token that came next."""
    story = layout.story
    chances = story.chances(story.following)
    floor = layout.roof - 10
    heights = np.maximum(chances * min(floor - 24, 96), 2)
    tips = [
        f"“{symbol(story.trace.vocabulary[token_id])}” came next\nprobability {chance:.2%}"
        for token_id, chance in zip(story.following.tolist(), chances.tolist(), strict=True)
    ]
    return group(
        Varying(np.where(story.following == story.argmax, "score leading", "score").tolist()),
        box("bar", -10, numbers(floor - heights, 0), 20, numbers(heights, 0), rx=4),
        text("quiet", 0, numbers(floor - heights - 11, 0), Varying([percent(each) for each in chances.tolist()])),
        data_tip=Varying(tips),
    )


def _caption(layout: Layout, look: str, x: float, name: str, words: str) -> Element:
    parts = element("tspan", "name", name), f" {words}".rstrip()
    return element("text", f"caption {look}", *parts, x=x, y=layout.caption_middle)
