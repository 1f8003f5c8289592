"""A list of common English words in Korean, picked by rule from cc-kedict."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from playground.text.pairs import Pair

WORDS = 2500
LEAST_AGREEMENT = 0.08  # less counts as none
CONTENT_WORDS = ("n", "v", "a", "adv", "num", "pron", "propn")


def common_words(kedict: str, everyday: Sequence[Pair], korean: Sequence[Pair]) -> dict[str, str]:
    """The one-word meanings that are commonest in `everyday` English, each with its likeliest Korean word.

    That is the one which English-Korean sentence pairs use for it or, where they are silent, the
    best described of the words that have it as their first meaning.
    """
    import yaml

    senses = defaultdict(list)
    for entry in yaml.load(kedict, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        if entry.get("pos") in CONTENT_WORDS and re.fullmatch("[가-힣]{1,6}", entry["word"]):
            for rank, sense in enumerate(entry.get("defs") or ()):
                for place, meaning in enumerate(re.split("[,;]", re.sub(r"\([^)]*\)", "", sense.get("def", "")))):
                    word = re.sub(r"^(to be|to|an?|the) ", "", meaning.strip(" .").lower())
                    if re.fullmatch("[a-z]{3,12}", word):
                        senses[word].append((entry["word"], rank + place, len(str(entry))))

    with_english, with_korean = defaultdict(set), defaultdict(set)
    for number, (english, translation) in enumerate(korean):
        for word in _words(english):
            with_english[word].add(number)
        for word in translation.split():  # endings follow a Korean stem without a space
            for length in range(1, len(word) + 1):
                with_korean[word[:length]].add(number)

    def merit(word: str, candidate: str, rank: int, description: int) -> tuple[float, ...]:
        used = with_korean[re.sub("(?<=..)하다$|(?<=.)다$", "", candidate)]
        agreement = len(used & with_english[word]) / (len(used | with_english[word]) + 3)
        return agreement if agreement > LEAST_AGREEMENT else 0, -rank, bool(used), description

    uses = Counter(word for english, _ in everyday for word in _words(english))
    common = [word for word, _ in uses.most_common() if word in senses][:WORDS]
    return {word: max(senses[word], key=lambda sense: merit(word, *sense))[0] for word in common}


def _words(english: str) -> list[str]:
    return re.findall(r"[a-z]+\b(?!')", english.lower())
