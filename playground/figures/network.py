"""The figure of a trace: the network unrolled over its tokens or, with a unit opened, the inside of its cell."""

from collections.abc import Mapping, Sequence

import numpy as np

from playground.analysis.units import Unit
from playground.decoding.trace import Trace
from playground.figures import attention, cell, columns, units
from playground.figures.events import unit_detail, unit_name
from playground.figures.figure import Figure, compose
from playground.figures.layout import HALF_CELL, PANEL_LEFT, Layout
from playground.figures.markup import Element, Varying, element, numbers
from playground.figures.shapes import (
    arrow,
    arrowhead,
    button,
    canvas,
    chip,
    group,
    placed,
    route,
    scroller,
    signed,
    text,
)
from playground.figures.story import Story

MOST_STEPS = 1_200
MOST_VALUES = 200_000  # on the sheet of all units, over all its steps
MARGIN = 58  # holds the names of the rows


def network_figure(
    trace: Trace,
    model_label: str,
    given: int = 0,
    *,
    opened: Unit | None = None,
    held: Mapping[Unit, float] | None = None,
    all_units: bool = False,
    compact: bool = False,
    autoplay: bool = False,
) -> Figure:
    """`given` counts the leading tokens that were typed or forced, rather than chosen. In a prediction, all were.

    `held` names the units that were held while the trace was recorded. `all_units` adds a sheet of every unit.
    """
    held = held or {}
    if len(trace.chosen) < len(trace):
        given = len(trace.chosen)
    most = MOST_STEPS
    if all_units and not opened:
        most = min(most, max(1, MOST_VALUES // units.values_in_a_step(trace)))
    story = Story(trace, given, max(0, len(trace) - most))
    layout = Layout(story, compact)
    parts: Sequence[Element | None]
    if opened:
        parts = cell.inside(story, opened, held.get(opened))
        legend = []
    else:
        parts = [
            attention.source_line(layout),
            _unrolled(layout, held),
            units.sheet(layout, held) if all_units else None,
        ]
        legend = _legend(layout, all_units)
    return compose(
        f"{model_label}, step by step",
        *parts,
        sentences=story.sentences(),
        notes=[element("b", "", model_label), *legend, _held_note(held), _part_note(story)],
        subject=repr((trace.source_tokens, trace.fed)),
        first_step=story.start + 1,
        opening_step=1 if autoplay else min(given + 1, len(trace)),
        autoplay=autoplay,
    )


def _unrolled(layout: Layout, held: Mapping[Unit, float]) -> Element:
    trace = layout.story.trace
    parts = []
    if layout.has_cache:
        parts.append(columns.band(layout, trace.architecture.cache_length, _cache_caption))
    if window := trace.architecture.window:
        parts.append(columns.band(layout, window, lambda _: f"window of {window}"))
    if trace.source_tokens:
        parts.append(columns.encoder(layout))
    parts.append(columns.decoder(layout, held))
    if window:
        parts.append(columns.window(layout, window, held))
    if layout.has_cache:
        parts.append(attention.to_earlier_tokens(layout))
    if trace.attention is not None:
        parts.append(attention.to_source(layout))
    parts.append(_choosing(layout))
    picture = scroller(canvas(layout.width, layout.height, *parts), follow=numbers(layout.right_edges))
    # A translation shrinks a little to show its source too. Running text keeps one size, and scrolls.
    whole = MARGIN + layout.width if trace.source_tokens else None
    return element("div", "stage", _row_names(layout), picture, var_whole=whole)


def _cache_caption(tokens: int) -> str:
    return f"cache of {tokens:,}"


def _choosing(layout: Layout) -> Element:
    """The candidates over the current column, and the choice on its way round to be the next input."""
    story = layout.story
    distances = (layout.next_xs - layout.xs).tolist()
    wires = {distance: _way_round(layout, distance, layout.chip_top - 8) for distance in set(distances)}
    journeys = {distance: f'path("{_way_round(layout, distance, layout.chip_middle)}")' for distance in wires}
    feeding_back = group(
        Varying(np.where(story.chooses, "feedback", "gone").tolist()),
        element("path", "way", d=Varying([wires[each] for each in distances])),
        placed(numbers(layout.next_xs - layout.xs), 0, arrowhead((0, layout.chip_top - 1), (0, 1), size=8)),
        group(
            "traveller", chip(0, 0, Varying(layout.labels[1:])), var_way=Varying([journeys[each] for each in distances])
        ),
    )
    return placed(
        numbers(layout.xs),
        0,
        arrow("output", (0, _output_foot(layout)), (0, layout.panel_bottom + 1), head=8),
        feeding_back if story.chooses.any() else None,
        placed(PANEL_LEFT, 2, layout.panel.draw()),
        look="glides",
    )


def _output_foot(layout: Layout) -> int:
    """With one layer, the output has to pass through attention first."""
    through_attention = layout.story.trace.attention is not None and len(layout.layers) == 1
    return layout.roof - (20 if through_attention else 1)


def _way_round(layout: Layout, distance: int, end: float) -> str:
    """From the panel, down past the next column's cells, and into its token."""
    side = distance + HALF_CELL + 8
    turn = layout.chip_top - 19
    return route([(side, layout.panel_bottom), (side, turn), (distance, turn), (distance, end)])


def _row_names(layout: Layout) -> Element:
    names = [text("quiet start", 0, layout.middle(layer), f"layer {layer + 1}") for layer in layout.layers]
    names.append(text("quiet start", 0, layout.chip_middle, "input"))
    if layout.story.trace.attention is None and not layout.source_labels:
        for line, words in enumerate(("chance", "of what", "followed")):
            names.append(text("quiet start", 0, layout.roof - 54 + 17 * line, words))
    return canvas(MARGIN, layout.height, *names, look="margin")


def _legend(layout: Layout, all_units: bool) -> list[Element]:
    size = layout.story.trace.architecture.hidden_size
    drawn = units.drawn_units(layout)
    which = f"h of units 0–{drawn[-1]}"
    if layout.source_labels and len(directions := units.encoder_units(layout)) > 1:
        which += " (encoder: " + ", ".join(f"{each[0]}–{each[-1]}" for each in directions.values()) + ")"
    low, high = ("−", "+") if layout.has_cache else ("−1", "+1")
    scale = element("span", "", low, element("i", "scale"), high)
    unfold = button("Hide all units", "units", "few") if all_units else button(f"Show all {size}", "units", "all")
    return [
        element("span", "", which),
        scale,
        unfold,
        button("Open a unit", "unit", unit_detail(Unit(layout.layers[-1], "h", 0))),
    ]


def _held_note(held: Mapping[Unit, float]) -> Element | None:
    if not held:
        return None
    holds = [f"{unit_name(unit)} at {signed(value)}" for unit, value in held.items()]
    words = f"Holding {holds[0]}" if len(holds) == 1 else f"Holding {len(holds)} units"
    return element("span", "badge", words, data_tip="\n".join(["Held", *holds]))


def _part_note(story: Story) -> Element | None:
    if not story.start:
        return None
    return element("b", "", f"Only the last {len(story):,} of {len(story.trace):,} steps are drawn")
