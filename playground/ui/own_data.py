"""The data that the presenter has brought to a page. The server keeps it, so that it outlives Reset and a reload."""

from dataclasses import dataclass, field
from functools import cache, lru_cache

from playground.corpora.built_in import EIGHT_WORDS
from playground.corpora.corpus import OWN_DATA, Corpus, read_corpus
from playground.errors import Refusal
from playground.text.files import File, tidy, unpack
from playground.text.pairs import Pair, TableOptions
from playground.text.tables import read_table


@dataclass
class Brought:
    """Files or pasted text, and what the user has said about their columns."""

    files: tuple[File, ...] = ()
    columns: tuple[int, ...] = ()  # from 1; a choice counts once there are two
    header: bool | None = None
    labels: tuple[str, ...] = ()  # of the columns, once the reader has had to ask

    def replace_files(self, files: tuple[File, ...]) -> None:
        self.files = files
        self.columns = ()
        self.header = None
        self.labels = ()

    def corpus(self, as_pairs: bool) -> Corpus:
        columns = self.columns if len(self.columns) == 2 else None
        return _read(self.files, as_pairs, TableOptions.of(columns, self.header))


@dataclass
class OwnData:
    upload: Brought = field(default_factory=Brought)
    paste: Brought = field(default_factory=Brought)
    rows: tuple[Pair, ...] | None = None  # of the list, as they were typed; None until it is first changed

    @property
    def listed(self) -> tuple[Pair, ...]:
        return tuple(EIGHT_WORDS) if self.rows is None else self.rows


@cache
def of_page(path: str) -> OwnData:
    return OwnData()


@lru_cache(maxsize=4)
def _read(files: tuple[File, ...], as_pairs: bool, options: TableOptions) -> Corpus:
    return read_corpus(files, as_pairs, options)


@lru_cache(maxsize=4)
def width(files: tuple[File, ...]) -> int:
    """How many columns there are to choose from."""
    try:
        table = read_table(next(unpack(files[0])))
    except (Refusal, StopIteration):
        return 2
    return max([2, *(len(row.cells) for row in table.rows[:20])])


@lru_cache(maxsize=4)
def list_corpus(rows: tuple[Pair, ...]) -> Corpus:
    tidied = [(tidy(source).strip(), tidy(target).strip()) for source, target in rows]
    pairs = tuple(pair for pair in tidied if all(pair))
    if not pairs:
        raise Refusal("The list is empty. Fill in both sides of a few rows.")
    halves = sum(any(pair) for pair in tidied) - len(pairs)
    return Corpus("list", OWN_DATA, pairs=pairs, notes=(f"Left out {halves:,} with an empty side.",) if halves else ())
