"""Lays training examples out as batches of few shapes, since each new shape costs a compilation."""

import math
from collections.abc import Callable, Sequence
from copy import deepcopy
from random import Random
from threading import Lock
from typing import Protocol

import numpy as np
from cachetools import LRUCache, cached

from playground.analysis.baselines import ngram_of
from playground.analysis.cases import as_arrays
from playground.corpora.dataset import Dataset
from playground.corpora.puzzles import PUZZLES
from playground.networks.arrays import PADDING, padded
from playground.recipes.recipe import Recipe
from playground.text.tokeniser import Tokens
from playground.text.typos import misspell, typo_letters
from playground.training.votes import VOTES, votes_for

BATCHES_OF_CASES = 100  # make an epoch of a puzzle
CASE_TOKENS_KEPT = 8_000_000
LEAST_ROWS = 4  # that a batch is made smaller to

Batch = tuple[Tokens, ...]  # inputs, targets and, for a translator, sources: each (time, batch)


class Layout(Protocol):
    def epoch(self, random: np.random.Generator) -> list[Batch]: ...


def layout_for(recipe: Recipe, dataset: Dataset) -> Layout:
    if recipe.ngram_share:
        return SoftStream(recipe, dataset)
    layouts: dict[str, Callable[[Recipe, Dataset], Layout]]
    layouts = {"stream": Stream, "windows": Windows, "examples": Buckets, "cases": Cases}
    return layouts[recipe.layout](recipe, dataset)


def rows_in_batch(recipe: Recipe, examples: int) -> int:
    rows = min(recipe.batch_size, examples)
    if recipe.least_batches:
        rows = min(rows, max(LEAST_ROWS, examples // recipe.least_batches))
    return max(1, rows)


class Windows:
    """The classic layout: each example is a few tokens, and only the one after them is predicted."""

    def __init__(self, recipe: Recipe, dataset: Dataset) -> None:
        text = np.concatenate([np.full(recipe.context - 1, PADDING, np.int32), *(e.tokens for e in dataset.training)])
        self.windows = np.lib.stride_tricks.sliding_window_view(text, recipe.context + 1)  # (example, context + 1)
        self.rows = rows_in_batch(recipe, len(self.windows))

    def epoch(self, random: np.random.Generator) -> list[Batch]:
        order = random.permutation(len(self.windows))
        windows = self.windows[order[: len(order) // self.rows * self.rows]]
        windows = windows.reshape(-1, self.rows, windows.shape[1]).transpose(0, 2, 1)  # (update, time, batch)
        targets = windows[:, 1:].copy()
        targets[:, :-1] = PADDING
        return list(zip(windows[:, :-1], targets, strict=True))


class Stream:
    """All the text end to end, cut into one lane for each row. A batch goes on where the last one ended."""

    def __init__(self, recipe: Recipe, dataset: Dataset) -> None:
        start_id = dataset.tokenisers.target.start_id
        # The padding after a sentence or work clears the state, and has nothing to predict.
        self.pieces = [
            np.array([[start_id, *e.tokens[:-1], PADDING], [*e.tokens, PADDING]], np.int32) for e in dataset.training
        ]
        length = sum(piece.shape[1] for piece in self.pieces)
        self.time = min(recipe.context, length)
        self.rows = rows_in_batch(recipe, length // self.time)

    def epoch(self, random: np.random.Generator) -> list[Batch]:
        stream = np.concatenate([self.pieces[number] for number in random.permutation(len(self.pieces))], axis=1)
        updates = math.ceil(stream.shape[1] / (self.rows * self.time))
        # The last lane wraps round to the beginning, so that no token is left out.
        places = random.integers(stream.shape[1]) + np.arange(self.rows * updates * self.time)
        lanes = stream.take(places, axis=1, mode="wrap").reshape(2, self.rows, updates, self.time)
        return [tuple(batch) for batch in lanes.transpose(2, 0, 3, 1)]


class SoftStream(Stream):
    """The same, with votes for targets: (time, batch, vote)."""

    def __init__(self, recipe: Recipe, dataset: Dataset) -> None:
        super().__init__(recipe, dataset)
        ngram = ngram_of(dataset)
        random = np.random.default_rng(recipe.seed)
        votes = [votes_for(example.tokens, ngram, recipe.ngram_share, random) for example in dataset.training]
        self.votes = np.concatenate([*votes, np.full((1, VOTES), PADDING, np.int32)])  # padding picks the last row
        row = 0
        for _, targets in self.pieces:  # each target becomes the number of its row
            targets[:-1] = np.arange(row, row + len(targets) - 1)
            row += len(targets) - 1

    def epoch(self, random: np.random.Generator) -> list[Batch]:
        return [(tokens, self.votes[rows]) for tokens, rows in super().epoch(random)]


class Cases:
    """Fresh cases of a puzzle for every batch."""

    def __init__(self, recipe: Recipe, dataset: Dataset) -> None:
        self.recipe = recipe
        self.puzzle = PUZZLES[dataset.corpus.name]
        self.tokeniser = dataset.tokenisers.target
        self.time = 1 + len(self.puzzle.case(recipe.length, np.random.default_rng(0)).text)

    def epoch(self, random: np.random.Generator) -> list[Batch]:
        """The networks of a race learn from the same cases, which are slow to make and so are made once."""
        fed, wanted = self._draw(deepcopy(random))  # a copy, so that `random` goes on alike either way
        return list(zip(np.hsplit(fed, BATCHES_OF_CASES), np.hsplit(wanted, BATCHES_OF_CASES), strict=True))

    def _key(self, random: np.random.Generator) -> object:
        return self.puzzle.name, self.recipe.length, self.recipe.batch_size, str(random.bit_generator.state)

    @cached(LRUCache(CASE_TOKENS_KEPT, lambda arrays: arrays[0].size), _key, lock=Lock())
    def _draw(self, random: np.random.Generator) -> tuple[Tokens, Tokens]:
        count = BATCHES_OF_CASES * self.recipe.batch_size
        cases = [self.puzzle.training_case(self.recipe.length, random) for _ in range(count)]
        return as_arrays(self.tokeniser, cases, self.time)


class Buckets:
    """Whole sentences or pairs, batched with others of about their length."""

    def __init__(self, recipe: Recipe, dataset: Dataset) -> None:
        self.recipe = recipe
        self.dataset = dataset
        examples = dataset.training
        self.copies = 1 + recipe.typos
        self.rows = rows_in_batch(recipe, len(examples) * self.copies)
        slack = 1 if recipe.typos or recipe.casual else 0  # a doubled letter makes a word longer
        lengths = np.array(
            [(len(e.tokens), 0 if e.source_tokens is None else len(e.source_tokens) + slack) for e in examples]
        )
        self.groups = group_by_length(lengths, recipe.buckets, least=math.ceil(self.rows / self.copies))
        self.shapes = [lengths[group].max(axis=0) for group in self.groups]
        self.words = [example.source.lower() for example in examples]
        self.letters = typo_letters(self.words) if recipe.typos else []
        self.reserved = {*self.words, *(example.source for example in dataset.held_out)}

    def epoch(self, random: np.random.Generator) -> list[Batch]:
        slips = Random(int(random.integers(2**32)))
        batches: list[Batch] = []
        for group, (time, source_time) in zip(self.groups, self.shapes, strict=True):
            order = random.permutation(np.repeat(group, self.copies))
            width = math.ceil(len(order) / self.rows) * self.rows
            targets = padded([self.dataset.training[number].tokens for number in order], time, width)
            start_id = np.full((1, width), self.dataset.tokenisers.target.start_id, np.int32)
            arrays = [np.concatenate([start_id, targets[:-1]]), targets]  # teacher forcing
            if source_time:
                arrays.append(
                    padded([self._source(number, source_time, slips) for number in order], source_time, width)
                )
            batches += zip(*(np.split(array, width // self.rows, axis=1) for array in arrays), strict=True)
        return [batches[number] for number in random.permutation(len(batches))]

    def _source(self, number: int, longest: int, random: Random) -> Tokens:
        """An example's source, now and then as a hurried person would type it."""
        example, tokeniser = self.dataset.training[number], self.dataset.tokenisers.source
        assert tokeniser is not None and example.source_tokens is not None
        if self.recipe.typos and random.random() * self.copies >= 1:
            typed = misspell(self.words[number], self.letters, random)
            if typed in self.reserved:  # another word, or a typo that is kept for scoring
                return example.source_tokens
        elif self.recipe.casual and random.random() < self.recipe.casual:
            typed = random.choice((example.source, self.words[number])).rstrip(".") or example.source
        else:
            return example.source_tokens
        tokens = tokeniser.to_ids(tokeniser.split(typed.strip() or typed))
        return tokens if len(tokens) <= longest else example.source_tokens


def group_by_length(lengths: np.ndarray, most: int, least: int) -> Sequence[np.ndarray]:
    """Split examples (example, side) into groups, each time at the length that saves the most padding."""

    def cells(group: np.ndarray) -> int:
        return int(math.ceil(len(group) / least) * least * lengths[group].max(axis=0).sum())

    groups = [np.arange(len(lengths))]
    while len(groups) < most:
        cuts = [
            (cells(group) - cells(group[short]) - cells(group[~short]), number, short)
            for number, group in enumerate(groups)
            for measure in (*lengths[group].T, lengths[group].max(axis=1))
            for short in (measure <= length for length in np.unique(measure)[:-1])
        ]
        saving, number, short = max(cuts, key=lambda cut: cut[0], default=(0, 0, np.ones(1, bool)))
        if saving < 0.02 * sum(map(cells, groups)):
            break
        groups[number : number + 1] = groups[number][short], groups[number][~short]
    return groups
