"""A body of data to train on, with its name and credit."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from playground import limits
from playground.text.files import File, unpack
from playground.text.pairs import NO_OPTIONS, Pair, TableOptions, read_pairs
from playground.text.works import Work, read_work


@dataclass(frozen=True)
class Corpus:
    name: str
    credit: str
    works: tuple[Work, ...] = ()
    pairs: tuple[Pair, ...] = ()
    held_out: tuple[Work, ...] = ()  # given only by corpora that have a customary split
    notes: tuple[str, ...] = ()  # what reading left out, and why

    def swapped(self) -> "Corpus":
        return replace(self, name=f"{self.name} (swapped)", pairs=tuple((b, a) for a, b in self.pairs))


def read_corpus(files: Iterable[File], as_pairs: bool, table: TableOptions = NO_OPTIONS) -> Corpus:
    names: list[str] = []
    works: list[Work] = []
    pairs: list[Pair] = []
    notes: list[str] = []
    size = 0
    for packed in files:
        names.append(packed.name)
        for file in unpack(packed):
            size += len(file.content)
            limits.at_most(size, limits.UNPACKED_BYTES, "The data", "bytes")
            if as_pairs:
                found = read_pairs(file)
                pairs += found.pairs
                notes += found.notes
            else:
                works.append(read_work(file))
    name = ", ".join(names[:2]) + (f" and {len(names) - 2} more" if len(names) > 2 else "")
    return Corpus(name, "Your own data", tuple(works), tuple(pairs), notes=tuple(notes))


def joined(corpora: list[Corpus]) -> Corpus:
    return Corpus(
        " + ".join(corpus.name for corpus in corpora),
        "; ".join(dict.fromkeys(corpus.credit for corpus in corpora)),
        tuple(work for corpus in corpora for work in corpus.works),
        tuple(pair for corpus in corpora for pair in corpus.pairs),
        tuple(work for corpus in corpora for work in corpus.held_out),
        tuple(note for corpus in corpora for note in corpus.notes),
    )
