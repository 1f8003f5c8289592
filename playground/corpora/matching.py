"""When two inputs count as one."""

import unicodedata

import regex

# Marks that only close or break a sentence: after a word, and before a space or the end. Those of 12-3, 03.01,
# 5! and we're carry meaning, and stay.
SENTENCE_MARKS = regex.compile(r"(?<=[\p{L}\p{M}])[.,!?;:]+(?=\s|$)|[。、]|\.$")
ALL_MARKS = regex.compile(r"[\p{P}\s]+")


def same_sentence(text: str) -> str:
    """A key that texts share if they differ only in case, runs of spaces, and the marks that close a sentence."""
    folded = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return SENTENCE_MARKS.sub("", folded) or text


def look_alike(text: str) -> str:
    """A looser key, without any spaces or punctuation. A split keeps look-alikes on one side, so that none leaks."""
    return ALL_MARKS.sub("", unicodedata.normalize("NFKC", text).casefold()) or text
