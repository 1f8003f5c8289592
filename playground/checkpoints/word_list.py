"""The word list that eng-kor-words learned, shipped beside it so that its answers can be given their meanings."""

from collections.abc import Iterable
from pathlib import Path

from playground import paths
from playground.text.pairs import Pair

SHIPPED = paths.SHIPPED / "eng-kor-words.tsv"


def write(pairs: Iterable[Pair], path: Path) -> None:
    path.write_text("".join(f"{word}\t{answer}\n" for word, answer in pairs), "utf-8", newline="\n")


def read() -> list[Pair]:
    rows = (line.split("\t") for line in SHIPPED.read_text("utf-8").splitlines())
    return [(word, answer) for word, answer in rows]
