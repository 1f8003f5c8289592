"""Small corpora that need no download: text that Python ships, model-written text, and pairs made by code."""

import re
from pathlib import Path

from playground.corpora.built_in.dates import dates
from playground.corpora.built_in.sentences import dialogue, headlines, phrases
from playground.corpora.built_in.strings import reversals, sums

__all__ = ["EIGHT_WORDS", "FOLDER", "dates", "dialogue", "headlines", "phrases", "python_manual", "reversals", "sums"]

FOLDER = Path(__file__).parent
EIGHT_WORDS = [
    ("word", "단어"), ("wood", "나무"), ("game", "놀이"), ("girl", "소녀"),
    ("kiss", "키스"), ("love", "사랑"), ("bong", "봉구"), ("uruu", "우루"),
]  # fmt: skip


def python_manual() -> str:
    """The prose of the manual behind Python's help(), without its code, tables and repeats."""
    from pydoc_data.topics import topics

    blocks = (block for text in topics.values() for block in text.split("\n\n"))
    prose = (
        " ".join(block.replace('"', "").replace("*", "").split()) for block in blocks if re.match(r"[A-Z].{50}", block)
    )
    return "\n".join(dict.fromkeys(paragraph for paragraph in prose if paragraph.endswith(".")))[:50_000]
