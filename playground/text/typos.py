"""Misspellings of one slip: a swap, or a missing, doubled or wrong letter."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

LONG_WORD = 40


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
    from rapidfuzz.distance import OSA

    places = defaultdict(list)
    for place, word in enumerate(words):
        for key in _keys(word):
            places[key].append(place)
    random = Random(seed)
    letters = typo_letters(words)
    typos = {}
    for place, word in enumerate(words):
        for _ in range(each):
            typo = misspell(word, letters, random)
            rivals = (words[other] for key in _keys(typo) for other in places.get(key, ()) if other != place)
            if typo != word and all(OSA.distance(typo, rival, score_cutoff=1) > 1 for rival in rivals):
                typos[typo] = word
    return typos


def _keys(word: str) -> set[str]:
    """Two words that are one slip apart share a key, so only words that share one need comparing."""
    keys = {word}
    if len(word) <= LONG_WORD:
        keys.update(word[:place] + word[place + 1 :] for place in range(len(word)))
    if len(word) >= LONG_WORD:  # fewer keys will do: one slip cannot touch both ends
        end = LONG_WORD // 2 - 1
        keys.update((word[:end], word[-end:]))
    return keys
