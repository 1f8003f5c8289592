"""A corpus in tokens, split into training and held-out examples. Each task says how; the seed never does."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.corpora.corpus import Corpus
from playground.errors import Refusal
from playground.text.tokeniser import END, UNKNOWN, Tokeniser, Tokenisers, Tokens
from playground.text.works import Work

ENOUGH_TO_JUDGE = 50  # tokens. A few held-out sentences of a tiny text may well be new, and say little


@dataclass(frozen=True)
class Example:
    """A sentence, a pair, or one work's stretch of running text."""

    text: str
    tokens: Tokens  # with the end mark, if the vocabulary has one
    title: str = ""
    source: str = ""
    source_tokens: Tokens | None = None
    fed: Tokens | None = None  # a puzzle's inputs. Its `tokens` are then the answers to those, among padding

    @property
    def length(self) -> int:
        """Of its longer side, without the end mark."""
        return max(len(self.tokens) - 1, 0 if self.source_tokens is None else len(self.source_tokens))


@dataclass(frozen=True)
class Dataset:
    corpus: Corpus
    tokenisers: Tokenisers
    training: list[Example]
    held_out: list[Example]
    split: str  # how the two were told apart, in words
    notes: tuple[str, ...]

    @cached_property
    def training_tokens(self) -> int:
        return sum(len(example.tokens) for example in self.training)


def example_of(tokenisers: Tokenisers, text: str, title: str = "", source: str = "") -> Example:
    target = tokenisers.target
    pieces = target.split(target.adapt(text))
    if target.end is not None:
        pieces.append(END)
    source_tokens = tokenisers.source.encode(source.strip()) if tokenisers.source else None
    return Example(target.clean(text), target.to_ids(pieces), title, source, source_tokens)


def examples_of(tokenisers: Tokenisers, works: Sequence[Work]) -> list[Example]:
    examples = (example_of(tokenisers, work.text, work.title) for work in works)
    return [example for example in examples if len(example.tokens)]


def need(found: int, least: int, unit: str) -> None:
    if found < least:
        raise Refusal(f"Too little data: training needs at least {least} {unit}, and this has {found}.")


def lottery(keys: set[str], most: int = 2000) -> set[str]:
    """A tenth of the keys, drawn by their hashes, so that the order of the data does not matter."""
    ranked = sorted(keys, key=lambda key: (zlib.crc32(key.encode()), key))
    return set(ranked[: max(1, min(most, len(keys) // 10))])


def short_enough(examples: list[Example], longest: int, least: int) -> tuple[list[Example], tuple[str, ...]]:
    """The examples that fit the context length, and a note on any that do not."""
    kept = [example for example in examples if example.length <= longest]
    need(len(kept), least, f"examples within the context length of {longest} tokens")
    if len(kept) == len(examples):
        return kept, ()
    return kept, (f"Left out {len(examples) - len(kept):,} longer than the context length of {longest} tokens.",)


def titles(works: Sequence[Work]) -> str:
    return ", ".join(work.title for work in works)


def count_unknown(tokeniser: Tokeniser, sequences: Sequence[Tokens]) -> tuple[int, int]:
    """How many tokens are the unknown mark, and how many there are, end marks aside."""
    tokens = np.concatenate(sequences)
    return int(np.sum(tokens == tokeniser.ids.get(UNKNOWN))), int(np.sum(tokens != tokeniser.end))


def check_mostly_known(tokenisers: Tokenisers, examples: Sequence[Example], what: str, least: int = 0) -> None:
    """A network that reads or writes mostly the unknown mark learns nothing, and its scores mean nothing."""
    sides = [(tokenisers.target, [example.tokens for example in examples], "")]
    if tokenisers.source:
        sides.append((tokenisers.source, [e.source_tokens for e in examples if e.source_tokens is not None], "input "))
    for tokeniser, sequences, side in sides:
        unknown, total = count_unknown(tokeniser, sequences)
        if total >= least and unknown * 2 > total:
            raise Refusal(
                f"{unknown / total:.0%} of the {side}{tokeniser.kind} in {what} would be unknown. They are too rare to "
                "learn, or are not in the model's vocabulary. Use more text, a model of this language, or characters."
            )


def check_mostly_letters(works: Sequence[Work]) -> None:
    """The 27 letters have no unknown mark: other letters are dropped, which would go unnoticed."""
    text = "".join(work.text[:100_000] for work in works)
    letters = [character for character in text if character.isalnum()]
    dropped = sum(not (character.isascii() and character.isalpha()) for character in letters)
    if dropped * 2 > len(letters):
        raise Refusal(f"{dropped / len(letters):.0%} of this text would be unknown: the model reads only a to z.")
