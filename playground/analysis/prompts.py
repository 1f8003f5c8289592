"""Inputs to try a model with, taken from its own data."""

import re
from collections import Counter
from collections.abc import Sequence

from playground.text.tokeniser import Tokeniser
from playground.text.works import Work

READ = 4_000  # characters
PROMPT = 14  # characters
SPACELESS_WORD = 2  # characters, where nothing tells where a word ends


def beginnings(works: Sequence[Work], tokeniser: Tokeniser, whole_words: bool, count: int = 4) -> list[str]:
    """The commonest ways in which the text's first sentences begin: with a word, or with a few characters."""
    text = "\n".join(work.text[:READ] for work in works[:count])[:READ]
    sentences = re.findall(r"\w[^.!?。！？\n]*", text) or [text]

    def beginning(sentence: str) -> str:
        if not whole_words:
            return sentence[:PROMPT]
        if tokeniser.kind == "morphemes":
            return "".join(tokeniser.split(sentence)[:1])
        return sentence.split()[0][:PROMPT] if " " in sentence.strip() else sentence[:SPACELESS_WORD]

    return [start for start, _ in Counter(map(beginning, sentences)).most_common(count)]
