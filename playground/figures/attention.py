"""Attention as ribbons, each as wide as its weight."""

import numpy as np

from playground.figures.layout import COLUMN, Layout
from playground.figures.markup import Element, Varying, element, numbers
from playground.figures.shapes import CHIP_HEIGHT, arrow, box, chip_width, group, operation, percent, placed, text
from playground.networks.arrays import Array
from playground.wording import symbol

MOST_RIBBONS = 24  # in one frame
RIBBON_BUDGET = 3_000  # in all the frames together, so that a long text draws fewer in each
WIDEST = 30
LABELLED_FROM = 0.05


def strongest(weights: Array, budget: int) -> Array:
    """For weights (frame, token): the places of those that get a ribbon, from left to right, (frame, ribbon)."""
    count = min(weights.shape[1], MOST_RIBBONS, max(3, budget // len(weights)))
    return np.sort(np.argpartition(-weights, count - 1, axis=1)[:, :count], axis=1)


def to_source(layout: Layout) -> Element:
    """From the top of the encoder to where the decoder mixes them in, which is after its first layer."""
    trace = layout.story.trace
    assert trace.attention is not None
    weights = trace.attention[layout.story.start :]
    frames = np.arange(len(weights))
    ends = layout.xs - COLUMN // 2
    mouth = layout.roof - 2 if len(layout.layers) > 1 else layout.roof - 26
    chip_widths = np.array([chip_width(words) for words in layout.source_labels])
    ribbons, marks = [], []
    for places in strongest(weights, RIBBON_BUDGET).T:
        shares = weights[frames, places]
        xs = layout.source_xs[places]
        listed = shares.tolist()
        paths = [_arch(*each, layout.roof, mouth) for each in zip(xs.tolist(), ends.tolist(), listed, strict=True)]
        tips = Varying([_tip(trace.source_tokens[place], share) for place, share in zip(places, listed, strict=True)])
        labels = [percent(share) for share in listed]
        weight = numbers(shares, 3)
        widths = chip_widths[places]
        ribbons.append(element("path", "ribbon", d=Varying(paths), var_weight=weight, data_tip=tips))
        glow = box("glow", numbers(xs - widths / 2), layout.chip_top, numbers(widths), CHIP_HEIGHT, var_weight=weight)
        look = Varying(np.where(shares >= LABELLED_FROM, "share", "gone").tolist())
        pill = group(look, box("", -25, -10, 50, 20, rx=10), text("", 0, 0, Varying(labels)))
        share = placed(numbers(xs), layout.roof - 19, pill)
        marks.append(group("attended", glow, share, data_tip=tips))
    y = layout.top(0) - 13
    mixing = placed(
        numbers(layout.xs),
        0,
        arrow("mixing", (-COLUMN // 2, mouth - 1), (-COLUMN // 2, y), (-8, y)),
        operation(0, y, "+", radius=7),
        look="glides mixer",
        data_tip="Attention\nmixes the source into layer 1’s output",
    )
    return group("", *ribbons, *marks, mixing)


def source_line(layout: Layout) -> Element | None:
    """The source in a line, lit by attention, for when the screen cannot hold the encoder and the decoder at once."""
    weights = layout.story.trace.attention
    if weights is None or weights.size > RIBBON_BUDGET:
        return None
    words = [
        element("span", "", token, var_weight=numbers(shares))
        for token, shares in zip(layout.source_labels, weights[layout.story.start :].T, strict=True)
    ]
    return element("p", "source-line", element("span", "quiet", "Attention:"), *words)


def to_earlier_tokens(layout: Layout) -> Element:
    """A Transformer's: into each layer, from what stood below it at the tokens so far."""
    story = layout.story
    frames = np.arange(len(story))
    ribbons = []
    for layer, all_weights in enumerate(story.trace.self_attention):
        weights = all_weights[story.start :, story.start :]
        foot = layout.top(layer - 1) if layer else layout.chip_top
        head = layout.bottom(layer)
        for places in strongest(weights, RIBBON_BUDGET // len(layout.layers)).T:
            shares = weights[frames, places]
            starts = layout.xs[np.minimum(places, frames)]
            paths = [
                f"M{start} {foot}C{start} {head + 4} {end} {foot - 4} {end} {head}"
                for start, end in zip(starts.tolist(), layout.xs.tolist(), strict=True)
            ]
            tips = [_tip(story.fed[place], share) for place, share in zip(places, shares.tolist(), strict=True)]
            look = Varying(np.where(shares > 0, "strand", "gone").tolist())
            weight = numbers(shares, 3)
            ribbons.append(element("path", look, d=Varying(paths), var_weight=weight, data_tip=Varying(tips)))
    return group("", *ribbons)


def _tip(token: str, share: float) -> str:
    return f"“{symbol(token)}”\nattention {share:.1%}"


def _arch(start: int, end: int, share: float, foot: int, mouth: int) -> str:
    """A band that rises from the source, and narrows on its way down to the decoder."""
    half = round(0.4 + share * WIDEST / 2, 1)
    tip = round(0.3 + share * 2.5, 1)
    crest = foot - min(round(52 + (end - start) * 0.3), round(foot * 1.1))
    outer = f"{start - half:g} {crest - half:g} {end + tip:g} {crest - half:g} {end + tip:g} {mouth}"
    inner = f"{end - tip:g} {crest + half:g} {start + half:g} {crest + half:g} {start + half:g} {foot}"
    return f"M{start - half:g} {foot}C{outer}H{end - tip:g}C{inner}Z"
