"""A trained model's vocabulary, with the tokens of a new text added."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from playground import limits
from playground.text.tokeniser import UNKNOWN, Tokeniser

PLAIN = str.maketrans("‘’“”«»—–", '\'\'""""--')


def grown(tokeniser: Tokeniser, texts: Sequence[str], least_count: int = 1) -> Tokeniser:
    """The old tokens keep their ids. A subword model keeps its pieces, and gains single characters."""
    if tokeniser.kind == "letters":
        return tokeniser
    counts = Counter[str]()
    for text in map(tokeniser.clean, texts):
        counts.update(list(text) if tokeniser.kind == "subwords" else tokeniser.split(text))
    new = [token for token, count in counts.most_common() if count >= least_count and token not in tokeniser.ids]
    room = max(0, limits.VOCABULARY - len(tokeniser.vocabulary))
    return replace(tokeniser, vocabulary=(*tokeniser.vocabulary, *new[:room]))


def as_characters(letters: Tokeniser) -> Tokeniser:
    """The 27 letters as the beginning of a vocabulary that can hold any character."""
    return Tokeniser("characters", tuple(dict.fromkeys((*letters.vocabulary, UNKNOWN))))


def nearest_known(token: str, tokeniser: Tokeniser) -> int | None:
    """The id of the token itself, or else of its plain form: with straight quotes, no accents, and in lower case."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", token.translate(PLAIN)) if not unicodedata.combining(c))
    forms = (token, plain, plain.lower(), " " if token.isspace() else token)
    return next((tokeniser.ids[form] for form in forms if form in tokeniser.ids), None)
