"""Every corpus that has a name: built in, or public and downloaded on request."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from playground.corpora import built_in
from playground.corpora.corpus import Corpus, joined, read_corpus
from playground.corpora.sources import Source
from playground.errors import Refusal
from playground.text.files import open_path
from playground.text.pairs import Pair
from playground.text.works import Work

Data = str | Path | Corpus

ARTICLE, SPEECHES = Source("english/article.txt"), Source("english/state-of-the-union.zip")
NOVELS, WAR_AND_PEACE = Source("english/gutenberg"), Source("english/warpeace_input.txt")
SHAKESPEARE = Source("english/tinyshakespeare.txt")
KAJII, FOUR_AUTHORS = Source("japanese/kajii"), Source("japanese/aozora-four-authors.zip")
JPN_ENG, KOR_ENG = Source("pairs/jpn-eng.zip"), Source("pairs/kor-eng.zip")
TATOEBA = Source(
    "pairs/tatoeba-eng-jpn.tsv.gz", "Export the English-Japanese sentence pairs on tatoeba.org's Downloads page."
)
KEDICT = Source("pairs/kedict.yml")

MODEL_WRITTEN = "Model-written for this project"
AOZORA = "Aozora Bunko's volunteers; public domain"
MANYTHINGS = "Tatoeba's contributors, via manythings.org; CC BY 2.0 FR"
KAJII_HELD_OUT = ("泥濘", "雪後")
DICTIONARY_WORDS = 2500


@dataclass(frozen=True)
class Entry:
    about: str
    credit: str
    has_pairs: bool
    build: Callable[..., Corpus]  # from the path of each source
    sources: tuple[Source, ...] = ()  # none for a built-in corpus

    @property
    def present(self) -> bool:
        return all(source.find() for source in self.sources)


def _text(path: Path) -> Corpus:
    return read_corpus(open_path(path), as_pairs=False)


def _pairs(path: Path) -> Corpus:
    return read_corpus(open_path(path), as_pairs=True)


def _holding_out(works: tuple[Work, ...], is_held_out: Callable[[Work], bool]) -> Corpus:
    kept = tuple(work for work in works if not is_held_out(work))
    return Corpus("", "", kept, held_out=tuple(filter(is_held_out, works)))


def _speeches(path: Path) -> Corpus:
    works = tuple(Work(f"State of the Union {work.title[:4]}", work.text) for work in _text(path).works)
    return _holding_out(works, lambda work: work.title[-4:] >= "2011")


def _speeches_and_novels(speeches: Path, novels: Path) -> Corpus:
    corpus = _speeches(speeches)
    return replace(corpus, works=corpus.works + _text(novels).works)


def _war_and_peace(path: Path) -> Corpus:
    """The customary split: 80% to train on, and 10% to choose settings on. The last 10% is for `evaluate` alone."""
    text = _text(path).works[0].text
    training, validation = text[: len(text) * 8 // 10], text[len(text) * 8 // 10 : len(text) * 9 // 10]
    return Corpus("", "", (Work("War and Peace", training),), held_out=(Work("the ninth tenth", validation),))


def _kajii(path: Path) -> Corpus:
    """The works in modern kana. Those in old kana spell words differently, and two repeat a modern one."""
    modern = tuple(work for work in _text(path).works if "ゐ" not in work.text)
    return _holding_out(modern, lambda work: work.title in KAJII_HELD_OUT)


def _five_authors(four_authors: Path, kajii: Path) -> Corpus:
    corpus = _kajii(kajii)
    return replace(corpus, works=_text(four_authors).works + corpus.works)


def _first_rows(path: Path) -> Corpus:
    return Corpus("", "", pairs=_pairs(path).pairs[:10_000])


def _dictionary(kedict: Path, sentences: Path) -> Corpus:
    """The dictionary's one-word meanings that are commonest in everyday sentences, and the classic eight."""
    import yaml

    uses = Counter(
        word for english, _ in _pairs(sentences).pairs for word in re.findall("[a-z]+(?!')\\b", english.lower())
    )
    entries = yaml.load(next(open_path(kedict)).text(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    ranked: dict[str, list[tuple[object, ...]]] = {}
    for entry in entries:
        if not re.fullmatch("[가-힣]{1,6}", entry["word"]):
            continue
        for rank, sense in enumerate(entry.get("defs") or ()):
            for place, meaning in enumerate(re.split("[,;]", re.sub(r"\([^)]*\)", "", sense.get("def", "")))):
                word = re.sub(r"^(to be|to|an?|the) ", "", meaning.strip(" .").lower())
                if re.fullmatch("[a-z]{3,12}", word):
                    # The first meaning of a well-described word is likeliest to be the usual translation.
                    ranked.setdefault(word, []).append((rank + place, -len(str(entry)), entry["word"]))
    common = [word for word, _ in uses.most_common() if word in ranked][:DICTIONARY_WORDS]
    words = {word: str(min(ranked[word])[-1]) for word in common} | dict(built_in.EIGHT_WORDS)
    return Corpus("", "", pairs=tuple(words.items()))


def _own_text(file: str, about: str) -> Entry:
    return Entry(about, MODEL_WRITTEN, False, lambda: _text(built_in.FOLDER / file))


def _own_pairs(make: Callable[[], list[Pair]], about: str, credit: str = "Generated by code") -> Entry:
    return Entry(about, credit, True, lambda: Corpus("", "", pairs=tuple(make())))


CATALOGUE = {
    "python-manual": Entry(
        "50,000 characters of Python's own reference manual",
        "Python Software Foundation; PSF License",
        False,
        lambda: Corpus("", "", (Work("Python reference", built_in.python_manual()),)),
    ),
    "town-sketches": _own_text("town-sketches.txt", "Short Japanese sentences about a town"),
    "phrases": _own_pairs(
        built_in.phrases, "Simple English sentences in Japanese", "Generated from model-written parts"
    ),
    "dates": _own_pairs(built_in.dates, "Dates as people write them, to ISO form"),
    "dialogue": _own_pairs(built_in.dialogue, "Remarks and replies", "Generated from model-written parts"),
    "headlines": _own_pairs(built_in.headlines, "Sentences, shortened", "Generated from model-written parts"),
    "eight-words": _own_pairs(
        lambda: built_in.EIGHT_WORDS, "The classic eight words in Korean", "The classic tutorial's list"
    ),
    "article": Entry(
        "One speech, the size of a long article", "US State of the Union, 2000; public domain", False, _text, (ARTICLE,)
    ),
    "speeches": Entry(
        "67 speeches, 1946 to 2012", "US State of the Union; public domain", False, _speeches, (SPEECHES,)
    ),
    "novels": Entry("Three novels", "Project Gutenberg; public domain", False, _text, (NOVELS,)),
    "speeches-and-novels": Entry(
        "67 speeches and three novels",
        "US State of the Union and Project Gutenberg; public domain",
        False,
        _speeches_and_novels,
        (SPEECHES, NOVELS),
    ),
    "war-and-peace": Entry("War and Peace", "Leo Tolstoy; public domain", False, _war_and_peace, (WAR_AND_PEACE,)),
    "shakespeare": Entry("1.1 MB of plays", "Public domain; compiled by Andrej Karpathy", False, _text, (SHAKESPEARE,)),
    "kajii": Entry("Kajii Motojirō's works in modern kana", AOZORA, False, _kajii, (KAJII,)),
    "four-authors": Entry("Sōseki, Akutagawa, Dazai and Miyazawa", AOZORA, False, _text, (FOUR_AUTHORS,)),
    "five-authors": Entry("The four authors and Kajii", AOZORA, False, _five_authors, (FOUR_AUTHORS, KAJII)),
    "jpn-eng-short": Entry(
        "The 10,000 shortest English sentences, in Japanese", MANYTHINGS, True, _first_rows, (JPN_ENG,)
    ),
    "jpn-eng": Entry("Everyday English sentences in Japanese", MANYTHINGS, True, _pairs, (JPN_ENG,)),
    "kor-eng": Entry("Everyday English sentences in Korean", MANYTHINGS, True, _pairs, (KOR_ENG,)),
    "tatoeba": Entry(
        "All of Tatoeba's English sentences in Japanese",
        "Tatoeba's contributors; CC BY 2.0 FR",
        True,
        _pairs,
        (TATOEBA,),
    ),
    "kedict": Entry(
        "Common English words in Korean",
        ("cc-kedict, from Wiktionary; CC BY-SA 3.0. Chosen by counts in Tatoeba; CC BY 2.0 FR"),
        True,
        _dictionary,
        (KEDICT, JPN_ENG),
    ),
}

# For each task: the corpus of its classic recipe, and the one to use where that is absent.
USUAL = {"next-char": "article", "translate": "jpn-eng-short", "words": "eight-words", "generate": "kajii"}
BUILT_IN = {"next-char": "python-manual", "translate": "phrases", "words": "eight-words", "generate": "town-sketches"}


def is_present(name: str) -> bool:
    return name in CATALOGUE and CATALOGUE[name].present


def usual_for(task: str) -> str:
    return USUAL[task] if is_present(USUAL[task]) else BUILT_IN[task]


def load(name: str) -> Corpus:
    entry = CATALOGUE[name]
    if not entry.present:
        raise Refusal(f"The corpus {name} is not on this machine. Get it with: rnn-playground download {name}")
    return replace(entry.build(*(source.find() for source in entry.sources)), name=name, credit=entry.credit)


def resolve(data: Sequence[Data], as_pairs: bool) -> Corpus:
    """One corpus from files, folders and names. A file wins over a corpus of the same name."""
    if not data:
        raise Refusal("Name at least one file or corpus.")
    named = [item for item in data if isinstance(item, str) and item in CATALOGUE and not Path(item).is_file()]
    paths = [Path(item).expanduser() for item in data if not isinstance(item, Corpus) and item not in named]
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110  # Path.exists raises on a name that is too long
            raise Refusal(f"There is no file or corpus named {path}. The corpora are {', '.join(CATALOGUE)}.")
    corpora = [item for item in data if isinstance(item, Corpus)] + [load(name) for name in named]
    if paths:
        corpora.append(read_corpus((file for path in paths for file in open_path(path)), as_pairs))
    for corpus in corpora:
        if corpus.works if as_pairs else corpus.pairs:
            has, needs = ("running text", "pairs") if as_pairs else ("pairs", "running text")
            raise Refusal(f"{corpus.name} holds {has}, but this task needs {needs}.")
    return joined(corpora)
