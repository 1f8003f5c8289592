"""Recognises training text without keeping it: an index of 32-bit hashes."""

import re
import zlib
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from playground.corpora.dataset import Dataset
from playground.corpora.matching import look_alike, same_sentence
from playground.networks.arrays import Array

PASSAGE = 12  # characters
SPARSE_FROM = 1_000_000  # in more text than this, with spaces, only windows of whole words are kept
WHOLE_WORDS = re.compile(rf"(?<!\S)(?=(\S.{{{PASSAGE - 2},}}?\S)(?!\S))", re.S)


@dataclass(frozen=True)
class Passage:
    text: str
    source: str
    start: int  # in the text that was searched


def _hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def _windows(text: str, sparse: bool) -> tuple[list[tuple[int, int]], list[int]]:
    """Where the indexed windows of a text start and end, and their hashes."""
    if sparse:
        spans = [words.span(1) for words in WHOLE_WORDS.finditer(text)]
    else:
        spans = [(start, start + PASSAGE) for start in range(len(text) - PASSAGE + 1)]
    return spans, [_hash(text[start:end]) for start, end in spans]


@dataclass(frozen=True)
class CopyIndex:
    whole: Array  # sorted hashes of whole training sentences, or of a translator's inputs
    windows: Array  # hashes of 12-character windows in the order of the text, so that a run of them is a passage
    ends: Array  # (work,): where each work's windows end
    titles: tuple[str, ...]
    sparse: bool
    strict: bool = True  # whether `whole` is keyed by `same_sentence`; format version 1 used `look_alike`

    @classmethod
    def of(cls, dataset: Dataset, is_list: bool = False) -> "CopyIndex":
        """An item of a list is no new one for having been held out."""
        examples = dataset.training + dataset.held_out if is_list else dataset.training
        is_translator = dataset.tokenisers.source is not None
        keys = {_hash(same_sentence(example.source or example.text)) for example in examples}
        length = sum(len(example.text) for example in examples)
        sparse = length > SPARSE_FROM and sum(example.text.count(" ") for example in examples) > length / 20
        titles = []
        works = [np.zeros(0, np.uint32)]
        for title, parts in groupby([] if is_translator or is_list else examples, lambda example: example.title):
            titles.append(title)
            works.append(np.array([key for part in parts for key in _windows(part.text, sparse)[1]], np.uint32))
        ends = np.cumsum([len(work) for work in works])[1:]
        return cls(np.array(sorted(keys), np.uint32), np.concatenate(works), ends, tuple(titles), sparse)

    def has_whole(self, text: str) -> bool:
        """Whether this sentence or input was trained on, case and closing punctuation aside."""
        key = np.uint32(_hash(same_sentence(text) if self.strict else look_alike(text)))
        return key in self.whole[np.searchsorted(self.whole, key) :][:1]

    @cached_property
    def _lookup(self) -> tuple[Array, Array]:
        order = np.argsort(self.windows).astype(np.int32)
        return self.windows[order], order

    def copied(self, text: str) -> list[Passage]:
        """The longest passages of the text that stand in one place of the training text, left to right."""
        spans, keys = _windows(text, self.sparse)
        ranked, order = self._lookup
        lows, highs = (np.searchsorted(ranked, np.array(keys, np.uint32), side) for side in ("left", "right"))
        passages = []
        first = 0
        while first < len(spans):
            places = order[lows[first] : highs[first]]
            last = first
            if not len(places):
                first += 1
                continue
            while last + 1 < len(spans) and spans[last + 1][0] <= spans[last][1]:
                further = places[self.windows.take(places + 1, mode="clip") == keys[last + 1]] + 1
                if not len(further):
                    break
                places = further
                last += 1
            source = self.titles[min(len(self.titles) - 1, np.searchsorted(self.ends, places.min(), "right"))]
            passages.append(Passage(text[spans[first][0] : spans[last][1]], source, spans[first][0]))
            first = last + 1
        return passages
