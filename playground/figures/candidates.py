"""The panel of the likeliest next tokens."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.figures.markup import Element, Varying, numbers
from playground.figures.shapes import box, group, label, percent, placed, text, text_width
from playground.figures.story import Story
from playground.networks.arrays import Array

ROW = 24
PADDING = 6
HEADING = 22
BAR = 92  # at a probability of 1
BESIDE_BAR = 84  # for the margins and the percentage


@dataclass(frozen=True)
class Panel:
    story: Story
    rows: int
    headed: bool = True

    @cached_property
    def token_ids(self) -> Array:
        """(frame, row)"""
        return self.story.contenders(self.rows)

    @cached_property
    def labels(self) -> dict[int, str]:
        return {each: label(self.story.trace.vocabulary[each]) for each in np.unique(self.token_ids).tolist()}

    @cached_property
    def width(self) -> int:
        return BAR + BESIDE_BAR + round(max(map(text_width, self.labels.values())))

    @property
    def height(self) -> int:
        return self._top(self.token_ids.shape[1]) + PADDING - 2

    def draw(self) -> Element:
        """With its top left corner at the origin."""
        return group(
            "panel",
            box("card", 0, 0, self.width, self.height, rx=10),
            text("quiet start", 2 * PADDING, PADDING + 9, "What comes next?") if self.headed else None,
            *(self._row(row) for row in range(self.token_ids.shape[1])),
        )

    def _top(self, row: int) -> int:
        return PADDING + (HEADING if self.headed else 0) + row * ROW

    def _row(self, row: int) -> Element:
        story = self.story
        ids = self.token_ids[:, row]
        chances = story.chances(ids)
        is_argmax = ids == story.argmax
        is_next = ids == story.following
        is_barred = np.isin(ids, story.trace.unwritable)
        notes = np.select(
            [is_argmax, is_next & story.chooses, is_next, is_barred], ["argmax", "picked", "given", "barred"], ""
        )
        leads = np.where(story.chooses, is_next, is_argmax)
        labels = [self.labels[each] for each in ids.tolist()]
        tips = [f"“{words}”\nprobability {chance:.2%}" for words, chance in zip(labels, chances.tolist(), strict=True)]
        width = self.width - 2 * PADDING
        left = width - BAR - 58
        middle = ROW / 2 - 1
        candidate = group(
            Varying(np.where(leads, "candidate leading", "candidate").tolist()),
            box("row", 0, -1, width, ROW, rx=6),
            text("token end", left - 8, middle, Varying(labels)),
            box("track", left, 2, BAR, ROW - 6, rx=4),
            box("bar", left, 2, numbers(np.maximum(chances * BAR, 2), 0), ROW - 6, rx=4),
            text("note end", left + BAR - 6, middle - 1, Varying(notes.tolist())),
            text("chance end", width - 4, middle, Varying([percent(each) for each in chances.tolist()])),
            data_tip=Varying(tips),
            data_click=Varying(["" if barred else "candidate" for barred in is_barred.tolist()]),
            data_detail=Varying(ids.tolist()),
            role="button",
            tabindex=0,
        )
        return placed(PADDING, self._top(row), candidate)
