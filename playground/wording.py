"""Words that the pages and the commands have in common."""

import unicodedata
from collections.abc import Sequence

from playground.text.tokeniser import END, START, UNKNOWN

MARKS = {START: "‹start›", END: "‹end›", UNKNOWN: "‹rare›"}
SPACES = {" ": "␣", "\u3000": "␣", "\n": "↵", "\t": "⇥"}
CUT_OFF = "The end mark never came, so the output was cut off at the length limit."
NAMED_UNKNOWNS = 30


def symbol(token: str) -> str:
    """A token as it is shown: spaces, marks and control characters made visible."""
    return MARKS.get(token) or "".join(
        SPACES.get(c) or (f"U+{ord(c):04X}" if unicodedata.category(c)[0] in "CZ" else c) for c in token
    )


def unknown(pieces: Sequence[str], kind: str) -> str:
    names = " ".join(map(symbol, pieces[:NAMED_UNKNOWNS]))
    if len(pieces) > NAMED_UNKNOWNS:
        names += " …"
    if kind == "letters":
        return f"This model reads only a to z and spaces, so it skipped: {names}"
    return f"Not in this model's vocabulary, so read as an unknown mark: {names}"


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def time_left(seconds: float | None) -> str:
    return "compiling" if seconds is None else f"{duration(seconds)} left"
