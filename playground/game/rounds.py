"""The texts, and where they stop for a guess.

The texts are model-written for this game, and are in no corpus. The room and the solo game share none of them.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from string import ascii_lowercase

LETTERS = (*ascii_lowercase, " ")
ROUNDS_A_TEXT = 3
OPENING_WORDS = 3  # are always shown
SHORTEST_WORD = 3  # that is stopped in
MOST_SHOWN = 3  # letters of that word

Odds = Mapping[str, float]  # a network's probability for each letter


@dataclass(frozen=True)
class Round:
    shown: str
    answer: str
    rest: str  # what the reveal adds after the answer: the rest of its word or, in a text's last round, of the text


@dataclass(frozen=True)
class Opponent:
    """A network, and what it makes of one round."""

    hidden_size: int
    label: str
    odds: Odds

    @property
    def guess(self) -> str:
        return max(LETTERS, key=lambda letter: self.odds[letter])


def rounds_of(text: str) -> list[Round]:
    """Three words, each stopped after none to three letters. The text seeds the dice, and no model has a say."""
    dice = Random(text)
    words = [word for word in list(re.finditer(r"\S+", text))[OPENING_WORDS:] if len(word[0]) >= SHORTEST_WORD]
    chosen = sorted(dice.sample(words, ROUNDS_A_TEXT), key=lambda word: word.start())
    rounds = []
    for word in chosen:
        stop = min(word.start() + dice.randint(0, MOST_SHOWN), len(text) - 1)
        end = len(text) if word is chosen[-1] else word.end()
        rounds.append(Round(text[:stop], text[stop], text[stop + 1 : end]))
    return rounds


def _texts(name: str) -> tuple[str, ...]:
    return tuple(Path(__file__).with_name(name).read_text("utf-8").splitlines())


ROOM_TEXTS = _texts("room-texts.txt")
SOLO_TEXTS = _texts("solo-texts.txt")
