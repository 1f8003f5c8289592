"""Ways to cut text into sentences and tokens. The pieces always join up to the text again."""

import re
import threading
from functools import cache
from typing import Any

import regex
import sentencex

LETTERS = "abcdefghijklmnopqrstuvwxyz "
JAPANESE = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")
KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]+")
FULL_WIDTH = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")
# Scripts that put no space between words. Line_Break=SA is Thai, Lao, Khmer, Burmese and their kin.
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=SA}]"
UNSPACED_RUN = regex.compile(f"{UNSPACED}+")
# sentencex would cut 「来たよ。」と言った in two.
JAPANESE_SENTENCE_END = re.compile(
    r"(?![―…]{1,12}[」』）]?$)"  # dashes or dots that close a line belong to its last sentence
    r"(?:(?<=[。！？])(?![。！？」』）])|(?<=[。！？][」』）])(?![とっ、。」』）]))"
    r"|(?<=[.!?])\s+(?![a-z])|(?<=[.!?][\"”’])\s+(?![a-z])"
)
WORD = regex.compile(r" ?\w+(?:['’]\w+)*| ?[^\w\s]|\s")
WORD_OR_CHARACTER = regex.compile(
    rf" ?(?={UNSPACED})\X| ?[\w--{UNSPACED}]+(?:['’][\w--{UNSPACED}]+)*| ?[^\w\s]|\s", regex.VERSION1
)
SUDACHI_LIMIT = 10_000  # characters; it refuses more than 49,149 bytes at a time

_per_thread = threading.local()


def to_letters(text: str) -> str:
    """The classic 27 symbols: lower case, a to z, and single spaces."""
    return re.sub(" +", " ", re.sub("[^a-z ]", "", re.sub(r"\s", " ", text.lower()))).lstrip()


def is_japanese(text: str) -> bool:
    """Whether kana are a tenth or more of what is written without spaces. Chinese may quote a few."""
    kana = sum(run.end() - run.start() for run in KANA.finditer(text))
    return kana > 0 and kana * 10 >= sum(run.end() - run.start() for run in UNSPACED_RUN.finditer(text))


def sentences(text: str) -> list[str]:
    japanese = is_japanese(text)
    found = []
    # A line that runs on in lower case was only wrapped.
    for line in re.sub(r"(?<=[a-z,;])\n(?=[a-z])", " ", text).split("\n"):
        if japanese and FULL_WIDTH.search(line):
            found += JAPANESE_SENTENCE_END.split(line)
        else:
            found += _sentences_in_any_script(line)
    return [sentence.strip() for sentence in found if sentence.strip()]


def _sentences_in_any_script(line: str) -> list[str]:
    """sentencex knows every script's full stop. The language only chooses its list of abbreviations."""
    groups: list[list[str]] = []
    for piece in sentencex.segment("en", line):
        # A dot before a small letter, as in т.е., belongs to another language's abbreviation.
        if groups and groups[-1][-1].rstrip().endswith(".") and piece[:1].islower():
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return ["".join(group) for group in groups]


def words(text: str) -> list[str]:
    """Words, each with the space before it. A script that has no spaces goes by characters, with their marks."""
    return list(WORD_OR_CHARACTER.findall(text))


@cache
def _dictionary() -> Any:
    import sudachipy

    return sudachipy.Dictionary(dict="small")


def morphemes(text: str) -> list[str]:
    """The tokens of a Japanese model: by Sudachi's analysis or, where there is no Japanese, by words."""
    if not JAPANESE.search(text):
        return list(WORD.findall(text))
    if not hasattr(_per_thread, "analyser"):  # an analyser cannot be shared between threads
        _per_thread.analyser = _dictionary().tokenizer(fields={"surface"})
    parts = (text[start : start + SUDACHI_LIMIT] for start in range(0, len(text), SUDACHI_LIMIT))
    surfaces = (morpheme.surface() for part in parts for morpheme in _per_thread.analyser.tokenize(part))
    return [surface for surface in surfaces if surface]
