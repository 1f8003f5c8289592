"""Pairs of short strings, made by rule."""

from random import Random
from string import ascii_lowercase

from playground.text.pairs import Pair

PAIRS = 20_000
LONGEST_WORD, LARGEST_NUMBER = 20, 999


def reversals() -> list[Pair]:
    """Random letters and the same backwards. Nothing can be guessed, so every letter has to be remembered."""
    random = Random(0)
    words = ("".join(random.choices(ascii_lowercase, k=random.randint(3, LONGEST_WORD))) for _ in range(PAIRS))
    return [(word, word[::-1]) for word in words]


def sums() -> list[Pair]:
    numbers = (divmod(both, LARGEST_NUMBER + 1) for both in Random(0).sample(range((LARGEST_NUMBER + 1) ** 2), PAIRS))
    return [(f"{first}+{second}", str(first + second)) for first, second in numbers]
