"""Where everything in the unrolled network stands. A column is a token with the cells that read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.figures.candidates import Panel
from playground.figures.shapes import CHIP_HEIGHT, chip_width, label
from playground.figures.story import NOTHING, Story
from playground.networks.architecture import TRANSFORMER
from playground.networks.arrays import Array

SQUARE = 11  # from one unit to the next
ACROSS = 3  # units in a row
HALF_CELL = 20  # half a cell's width
COLUMN = 56  # the least distance between columns
HANDOVER = 30  # more room between the encoder and the decoder
PANEL_LEFT = -17  # from the middle of its column


def chip_label(token: str) -> str:
    """The gap between two chips stands for the space that a word begins with."""
    return label(token.lstrip(" ") or token)


def _columns(labels: Sequence[str], left: float) -> Array:
    widths = np.array([max(COLUMN, chip_width(words) + 6) for words in labels])
    return left + np.cumsum(widths) - widths // 2


@dataclass(frozen=True)
class Layout:
    story: Story
    compact: bool

    @cached_property
    def panel(self) -> Panel:
        return Panel(self.story, 3 if self.compact else 5, headed=not self.compact)

    @property
    def layers(self) -> range:
        return range(len(self.story.trace.states))

    @property
    def has_cache(self) -> bool:
        return self.story.trace.architecture.cell == TRANSFORMER

    @cached_property
    def source_labels(self) -> list[str]:
        return [chip_label(token) for token in self.story.trace.source_tokens]

    @cached_property
    def labels(self) -> list[str]:
        """Of each frame's token, and then of the token that follows the last."""
        last = self.story.following[-1]
        after = "" if last == NOTHING else self.story.trace.vocabulary[last]
        return [chip_label(token) for token in (*self.story.fed, after)]

    @cached_property
    def source_xs(self) -> Array:
        return _columns(self.source_labels, 2)

    @cached_property
    def _target_xs(self) -> Array:
        if self.source_labels:
            half = max(COLUMN, chip_width(self.source_labels[-1])) // 2
            return _columns(self.labels, self.source_xs[-1] + half + HANDOVER)
        return _columns(self.labels, 22)

    @property
    def xs(self) -> Array:
        """The middle of each frame's column."""
        return self._target_xs[:-1]

    @property
    def next_xs(self) -> Array:
        return self._target_xs[1:]

    @cached_property
    def right_edges(self) -> Array:
        """Of all that each frame shows."""
        next_chips = self.next_xs + np.array([chip_width(words) // 2 for words in self.labels[1:]])
        return np.maximum(self.xs + PANEL_LEFT + self.panel.width, next_chips) + 8

    @cached_property
    def rows(self) -> int:
        """Of units in a cell: an even number, so that two directions can share them."""
        room = 6 if self.compact or self.has_cache else 8
        return max(2, room // len(self.layers) // 2 * 2)

    @property
    def cell_height(self) -> int:
        return self.rows * SQUARE + 9

    @cached_property
    def gap(self) -> int:
        """Between one layer and the next, which attention needs more of."""
        if self.has_cache:
            return 26 if self.compact else 36
        return 18 if self.story.trace.attention is None else 28

    @property
    def panel_bottom(self) -> int:
        return 2 + self.panel.height

    @cached_property
    def roof(self) -> int:
        """The top of the top layer."""
        if self.story.trace.attention is not None and len(self.layers) == 1:
            return self.panel_bottom + 38
        return self.panel_bottom + (16 if self.compact else 22)

    def top(self, layer: int) -> int:
        return self.roof + (self.layers[-1] - layer) * (self.cell_height + self.gap)

    def middle(self, layer: int) -> float:
        return self.top(layer) + self.cell_height / 2

    def bottom(self, layer: int) -> int:
        return self.top(layer) + self.cell_height

    @property
    def _under_cells(self) -> int:
        """The choice needs room to come round."""
        return 26 if self.story.chooses.any() else 18

    @cached_property
    def chip_top(self) -> int:
        return self.bottom(0) + (self.gap if self.has_cache else self._under_cells)

    @property
    def chip_middle(self) -> float:
        return self.chip_top + CHIP_HEIGHT / 2

    @property
    def caption_middle(self) -> int:
        return self.chip_top + CHIP_HEIGHT + 15

    @property
    def height(self) -> int:
        if self.source_labels or self.has_cache or self.story.trace.architecture.window:
            return self.caption_middle + 11
        return self.chip_top + CHIP_HEIGHT + 3

    @property
    def width(self) -> int:
        return int(self.right_edges.max())
