"""Lists with one item on each line, such as names or towns."""

from collections.abc import Sequence

import regex

MOST_CHARACTERS, MOST_WORDS, MOST_MEAN_WORDS = 50, 6, 3.5
ENDS_A_CLAUSE = regex.compile(r"[\p{Terminal_Punctuation}」』\"”{}]$")


def items(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def is_list(lines: Sequence[str]) -> bool:
    """Whether nearly all the lines are a few words, and few of them end as sentences or code do."""
    sample = lines[:: max(1, len(lines) // 2000)]
    if len(sample) < 2:
        return False
    words = [len(line.split()) for line in sample]
    short = sum(len(line) <= MOST_CHARACTERS and count <= MOST_WORDS for line, count in zip(sample, words, strict=True))
    clauses = sum(bool(ENDS_A_CLAUSE.search(line)) for line in sample)
    return short >= 0.9 * len(sample) and sum(words) <= MOST_MEAN_WORDS * len(sample) and clauses <= 0.25 * len(sample)
