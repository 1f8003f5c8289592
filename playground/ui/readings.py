"""What an answer says, in English: a second model's reading of Japanese, or a word's meaning in its list."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

import regex

from playground import limits
from playground.checkpoints import word_list
from playground.checkpoints.checkpoint import Checkpoint
from playground.model import Model
from playground.text.pairs import Pair
from playground.ui import library
from playground.ui.pages import WORDS

READER = "jpn-eng"
BEAM = 5
JAPANESE = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Han}]")
NAMES = {"봉구": "Bong-gu, a name", "우루": "Uru, a name"}  # two of the classic eight words


def in_english(model: Model, output: str) -> str:
    """A few words that also say where they come from, or nothing."""
    if model.task is WORDS.task and (found := meaning(model, output)):
        return f"In the word list: “{found}”"
    if writes_japanese(model) and JAPANESE.search(output) and library.is_shipped(READER):
        return f"A second model, {READER}, reads it as “{_read_back(output)}”"
    return ""


def writes_japanese(model: Model) -> bool:
    return "の" in model.tokeniser.alphabet


def meaning(model: Model, output: str) -> str:
    """Every word of the model's list that has this answer."""
    return NAMES.get(output) or _own_meanings(model.checkpoint).get(output) or _shipped_meanings().get(output, "")


@lru_cache(maxsize=1024)
def _read_back(japanese: str) -> str:
    return library.best(READER).translate(japanese[: limits.LINE_CHARACTERS], BEAM).text


@lru_cache(maxsize=8)
def _own_meanings(family: Checkpoint) -> Mapping[str, str]:
    corpus = library.own_corpus(family)
    return _by_answer(corpus.pairs if corpus else ())


@cache
def _shipped_meanings() -> Mapping[str, str]:
    return _by_answer(word_list.read())


def _by_answer(pairs: Iterable[Pair]) -> dict[str, str]:
    words: dict[str, list[str]] = {}
    for word, answer in pairs:
        words.setdefault(answer, []).append(word)
    return {answer: ", ".join(each) for answer, each in words.items()}
