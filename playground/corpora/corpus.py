"""A body of data to train on, with its name and credit."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from playground import limits
from playground.errors import Refusal
from playground.text.files import File, unpack
from playground.text.pairs import NO_OPTIONS, Pair, TableOptions, read_pairs
from playground.text.works import Work, read_works

OWN_DATA = "Your own data"
SWAPPED = " (swapped)"  # after the name of pairs whose outputs have become the inputs
BOOK_CHARACTERS = range(5_000, 300_000)  # a large model reads no more in about half a minute
COMMON_ENGLISH = frozenset("the and of to a was it that with he she i you".split())  # about a fifth of any prose


@dataclass(frozen=True)
class Corpus:
    name: str
    credit: str
    works: tuple[Work, ...] = ()
    pairs: tuple[Pair, ...] = ()
    held_out: tuple[Work, ...] = ()  # given only by corpora that have a customary split
    notes: tuple[str, ...] = ()  # what reading left out, and which columns it used

    def swapped(self) -> "Corpus":
        return replace(self, name=self.name + SWAPPED, pairs=tuple((b, a) for a, b in self.pairs))


def read_corpus(files: Iterable[File], as_pairs: bool, table: TableOptions = NO_OPTIONS) -> Corpus:
    check_options(table, as_pairs)
    names = []
    unpacked: list[File] = []
    size = 0
    for packed in files:
        names.append(packed.name)
        for file in unpack(packed):
            size += len(file.content)
            limits.at_most(size, limits.UNPACKED_BYTES, "The data", "bytes")
            unpacked.append(file)
    name = ", ".join(names[:2])
    if len(names) > 2:
        name += f" and {len(names) - 2} more"
    if as_pairs:
        pairs = read_pairs(unpacked, table)
        return Corpus(name, OWN_DATA, pairs=tuple(pairs.pairs), notes=tuple(pairs.notes))
    works = read_works(unpacked)
    return Corpus(name, OWN_DATA, works=tuple(works.works), notes=tuple(works.notes))


def check_options(table: TableOptions, as_pairs: bool) -> None:
    if table != NO_OPTIONS and not as_pairs:
        raise Refusal("Columns and a header can be chosen only for pairs, and this is read as running text.")


def is_english_book(corpus: Corpus) -> bool:
    """Whether it is a user's English prose, of a length at which a model that knows English is the best start."""
    if corpus.credit != OWN_DATA or sum(len(work.text) for work in corpus.works) not in BOOK_CHARACTERS:
        return False
    words = " ".join(work.text[:20_000] for work in corpus.works[:5]).lower().split()
    return sum(word in COMMON_ENGLISH for word in words) > 0.12 * len(words)


def joined(corpora: list[Corpus]) -> Corpus:
    return Corpus(
        " + ".join(corpus.name for corpus in corpora),
        "; ".join(dict.fromkeys(corpus.credit for corpus in corpora)),
        tuple(work for corpus in corpora for work in corpus.works),
        tuple(pair for corpus in corpora for pair in corpus.pairs),
        tuple(work for corpus in corpora for work in corpus.held_out),
        tuple(note for corpus in corpora for note in corpus.notes),
    )
