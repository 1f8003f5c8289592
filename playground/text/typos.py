"""Misspellings of one slip: a swap, or a missing, doubled or wrong letter."""

from collections.abc import Sequence
from random import Random


def misspell(word: str, letters: Sequence[str], random: Random) -> str:
    place = random.randrange(len(word))
    before, letter, after = word[:place], word[place], word[place + 1 :]
    slip = random.choice(("swap", "missing", "doubled", "wrong") if len(word) > 1 else ("doubled", "wrong"))
    if slip == "swap":
        return before + after[0] + letter + after[1:] if after else before[:-1] + letter + before[-1]
    return before + {"missing": "", "doubled": letter * 2, "wrong": random.choice(letters)}[slip] + after


def typo_letters(words: Sequence[str]) -> list[str]:
    """The letters that a slip can bring in: those of the words and, for Latin script, all of a to z."""
    letters = set("".join(words))
    latin = set("abcdefghijklmnopqrstuvwxyz")
    return sorted(letters | latin if letters & latin else letters)


def telling_typos(words: Sequence[str], each: int, seed: int) -> dict[str, str]:
    """Typos that are nearer to their own word than to any other, each with that word."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    random, letters = Random(seed), typo_letters(words)
    typos = {}
    for word in words:
        for typo in (misspell(word, letters, random) for _ in range(each)):
            near = process.extract(typo, words, scorer=OSA.distance, score_cutoff=1, limit=2)
            if typo != word and len(near) == 1:
                typos[typo] = word
    return typos
