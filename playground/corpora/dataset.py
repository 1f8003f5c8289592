"""Splits a corpus as a recipe asks, and turns it into tokens. The split never depends on the seed."""

import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import regex

from playground.corpora.corpus import Corpus
from playground.errors import Refusal
from playground.recipes.recipe import Recipe
from playground.text import splitting
from playground.text.pairs import Pair
from playground.text.tokeniser import END, START, Tokeniser, Tokenisers, Tokens, learn_tokeniser
from playground.text.typos import telling_typos, typo_letters
from playground.text.works import Work

LEAST_CHARACTERS = 100
LEAST_SENTENCES = 3
LEAST_PAIRS = 2
CLASSIC_HELD_OUT_LENGTH = 20  # so that classic models of any sentence length are scored alike
RECITED_WORKS = ("橡の花", "檸檬")  # the classic demonstration quotes these, so they train, with every word
TYPO_SEED = 2**31  # no run can have this seed
NOT_A_LETTER = regex.compile(r"[\p{P}\s]+")


@dataclass(frozen=True)
class Example:
    """A sentence, a pair, or one work's stretch of running text."""

    text: str
    tokens: Tokens  # with the end mark, if the vocabulary has one
    title: str = ""
    source: str = ""
    source_tokens: Tokens | None = None


def example_of(tokenisers: Tokenisers, text: str, title: str = "", source: str = "") -> Example:
    target = tokenisers.target
    text = target.adapt(text)
    tokens = target.to_ids(target.split(text) + [END] * (target.end is not None))
    return Example(text, tokens, title, source, tokenisers.source.encode(source) if tokenisers.source else None)


@dataclass(frozen=True)
class Dataset:
    corpus: Corpus
    tokenisers: Tokenisers
    training: list[Example]
    held_out: list[Example]
    split: str  # how the two were told apart, in words
    notes: tuple[str, ...]

    @cached_property
    def training_tokens(self) -> int:
        return sum(len(example.tokens) for example in self.training)


def same_sentence(text: str) -> str:
    """A key that sentences share if they differ only in case, spacing and punctuation."""
    return NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", text).casefold()) or text


def prepare(recipe: Recipe, corpus: Corpus, tokenisers: Tokenisers | None = None) -> Dataset:
    """`tokenisers` are those of a model that is trained further; without them, new ones are learned."""
    split = _pairs if recipe.has_pairs else _sentences if recipe.task == "generate" else _running_text
    return split(recipe, corpus, tokenisers)


def as_examples(recipe: Recipe, tokenisers: Tokenisers, corpus: Corpus) -> list[Example]:
    """The whole corpus, to be scored."""
    if recipe.has_pairs:
        return [example_of(tokenisers, target, source=source) for source, target in corpus.pairs]
    works = corpus.works + corpus.held_out
    parts = _sentences_of(works) if recipe.task == "generate" else works
    return [example for part in parts if len((example := example_of(tokenisers, part.text, part.title)).tokens)]


def _need(found: int, least: int, unit: str) -> None:
    if found < least:
        raise Refusal(f"Too little data: training needs at least {least} {unit}, and this has {found}.")


def _running_text(recipe: Recipe, corpus: Corpus, tokenisers: Tokenisers | None) -> Dataset:
    cleaner = tokenisers.target if tokenisers else Tokeniser(recipe.tokens, ())
    training = [Work(work.title, cleaner.clean(work.text)) for work in corpus.works]
    held_out, split = list(corpus.held_out), f"held out: {_titles(corpus.held_out)}"
    length = sum(len(work.text) for work in training)
    _need(length, LEAST_CHARACTERS, "letters a to z and spaces" if cleaner.kind == "letters" else "characters")
    if not held_out:
        whole, training, room, split = training, [], length * 4 // 5, "the last 20% is held out"
        for work in whole:
            training += [Work(work.title, work.text[:room])] * (room > 0)
            held_out += [Work(work.title, work.text[room:])] * (room < len(work.text))
            room = max(0, room - len(work.text))
    tokenisers = tokenisers or Tokenisers(learn_tokeniser(recipe.tokens, [work.text for work in training]))
    examples = [[example_of(tokenisers, work.text, work.title) for work in part] for part in (training, held_out)]
    kept = [[example for example in part if len(example.tokens)] for part in examples]
    return Dataset(corpus, tokenisers, kept[0], kept[1], split, corpus.notes)


def _sentences_of(works: Sequence[Work]) -> list[Work]:
    return [Work(work.title, sentence) for work in works for sentence in splitting.sentences(work.text)]


def _sentences(recipe: Recipe, corpus: Corpus, tokenisers: Tokenisers | None) -> Dataset:
    training, held_out = _sentences_of(corpus.works), _sentences_of(corpus.held_out)
    split, notes = f"held out: {_titles(corpus.held_out)}", corpus.notes
    _need(len({sentence.text for sentence in training}), LEAST_SENTENCES, "different sentences")
    if not held_out:
        chosen = _lottery({s.text for s in training if s.title not in RECITED_WORKS} or {s.text for s in training})
        held_out = [sentence for sentence in training if sentence.text in chosen]
        training, split = [s for s in training if s.text not in chosen], "one sentence in ten is held out"
    if not tokenisers:
        texts = [sentence.text for sentence in training]
        # In a short text nearly every word is rare, and leaving those out would leave nothing to say.
        least_count = recipe.least_count if len(texts) >= 1000 else 1
        texts += [s.text for s in training if recipe.classic and s.title in RECITED_WORKS] * (least_count - 1)
        tokenisers = Tokenisers(
            learn_tokeniser(recipe.tokens, texts, (START, END), recipe.vocabulary_size, least_count)
        )
    taught, scored = ([example_of(tokenisers, s.text, s.title) for s in part] for part in (training, held_out))
    if recipe.classic:
        taught, notes = _short_enough(taught, recipe.context, LEAST_SENTENCES - 1, notes)
        scored = [example for example in scored if len(example.tokens) <= CLASSIC_HELD_OUT_LENGTH + 1] or scored
    return Dataset(corpus, tokenisers, taught, scored, split, notes)


def _pairs(recipe: Recipe, corpus: Corpus, tokenisers: Tokenisers | None) -> Dataset:
    pairs, notes = list(corpus.pairs[: recipe.rows or None]), corpus.notes
    if len(pairs) < len(corpus.pairs):
        notes += (f"This recipe uses the first {len(pairs):,} of the {len(corpus.pairs):,} pairs.",)
    keys = [same_sentence(source) for source, _ in pairs]
    _need(len(set(keys)), LEAST_PAIRS, "pairs with different inputs")
    if recipe.task == "words":
        training, held_out, split = pairs, _typo_pairs(pairs), "every word trains, and typos of them are held out"
    else:
        chosen = _lottery(set(keys), most=max(500, len(set(keys)) // 100))
        training = [pair for pair, key in zip(pairs, keys, strict=True) if key not in chosen]
        held_out = [pair for pair, key in zip(pairs, keys, strict=True) if key in chosen]
        split = f"{len(chosen):,} inputs are held out, with all their outputs"
    if not tokenisers:
        sources, targets = [source for source, _ in training], [target for _, target in training]
        if recipe.task == "words":
            sources += typo_letters([source.lower() for source in sources])
        tokenisers = Tokenisers(
            learn_tokeniser(recipe.tokens, targets, (START, END), recipe.vocabulary_size),
            learn_tokeniser(recipe.tokens, sources, (), recipe.vocabulary_size, lower_case=recipe.task == "words"),
        )
    taught, scored = ([example_of(tokenisers, b, source=a) for a, b in part] for part in (training, held_out))
    taught, notes = _short_enough(taught, recipe.context, 1, notes)
    return Dataset(corpus, tokenisers, taught, scored, split, notes)


def _typo_pairs(pairs: list[Pair]) -> list[Pair]:
    outputs: dict[str, list[str]] = {}
    for source, target in pairs:
        outputs.setdefault(source.lower(), []).append(target)
    typos = telling_typos(list(outputs), each=max(1, min(4, 1200 // len(outputs))), seed=TYPO_SEED)
    if not typos:
        raise Refusal("These inputs are too alike to score typos on. Give words of three or more letters.")
    return [(typo, target) for typo, word in typos.items() for target in outputs[word]]


def _lottery(keys: set[str], most: int = 2000) -> set[str]:
    """A tenth of the keys, drawn by their hashes, so that the order of the data does not matter."""
    ranked = sorted(keys, key=lambda key: (zlib.crc32(key.encode()), key))
    return set(ranked[: max(1, min(most, len(keys) // 10))])


def _short_enough(
    examples: list[Example], longest: int, least: int, notes: tuple[str, ...]
) -> tuple[list[Example], tuple[str, ...]]:
    def length(example: Example) -> int:
        return max(len(example.tokens) - 1, 0 if example.source_tokens is None else len(example.source_tokens))

    kept = [example for example in examples if length(example) <= longest]
    _need(len(kept), least, f"examples within the context length of {longest} tokens")
    if len(kept) < len(examples):
        notes += (f"Left out {len(examples) - len(kept):,} longer than the context length of {longest} tokens.",)
    return kept, notes


def _titles(works: Sequence[Work]) -> str:
    return ", ".join(work.title for work in works)
