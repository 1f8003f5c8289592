"""Ways to cut text into sentences and tokens. The pieces always join up to the text again."""

import re
import threading
from functools import cache
from typing import Any

import regex

LETTERS = "abcdefghijklmnopqrstuvwxyz "
JAPANESE = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")
SENTENCE_END = re.compile(
    r"(?![―…]{1,12}[」』）]?$)"  # dashes or dots that close a line belong to its last sentence
    r"(?:(?<=[。！？])(?![。！？」』）])|(?<=[。！？][」』）])(?![とっ、。」』）]))"
    r"|(?<=[.!?])\s+(?![a-z])|(?<=[.!?][\"”’])\s+(?![a-z])"
)
WORD = regex.compile(r" ?\w+(?:['’]\w+)*| ?[^\w\s]|\s")
SUDACHI_LIMIT = 10_000  # characters; it refuses more than 49,149 bytes at a time

_per_thread = threading.local()


def to_letters(text: str) -> str:
    """The classic 27 symbols: lower case, a to z, and single spaces."""
    return re.sub(" +", " ", re.sub("[^a-z ]", "", re.sub(r"\s", " ", text.lower()))).lstrip()


def sentences(text: str) -> list[str]:
    # A line that runs on in lower case was only wrapped.
    lines = re.sub(r"(?<=[a-z,;])\n(?=[a-z])", " ", text).split("\n")
    return [sentence.strip() for line in lines for sentence in SENTENCE_END.split(line) if sentence.strip()]


@cache
def _dictionary() -> Any:
    import sudachipy

    return sudachipy.Dictionary(dict="small")


def morphemes(text: str) -> list[str]:
    """Japanese by Sudachi's analysis; other languages by words, each with the space before it."""
    if not JAPANESE.search(text):
        return list(WORD.findall(text))
    if not hasattr(_per_thread, "analyser"):  # an analyser cannot be shared between threads
        _per_thread.analyser = _dictionary().tokenizer(fields={"surface"})
    parts = (text[start : start + SUDACHI_LIMIT] for start in range(0, len(text), SUDACHI_LIMIT))
    surfaces = (morpheme.surface() for part in parts for morpheme in _per_thread.analyser.tokenize(part))
    return [surface for surface in surfaces if surface]
