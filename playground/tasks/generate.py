"""Generate: write whole sentences a word at a time, or the items of a list a character at a time."""

import math
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from playground.analysis.scores import Scores
from playground.corpora.corpus import Corpus
from playground.corpora.dataset import Dataset, Example, examples_of, lottery, need, short_enough, titles
from playground.corpora.matching import same_sentence
from playground.recipes.recipe import MUON, TUTORIAL, Recipe
from playground.tasks.task import FOR_TRANSLATORS, Task, with_good_effort
from playground.text import lists, splitting
from playground.text.tokeniser import END, START, Tokeniser, Tokenisers, learn_tokeniser
from playground.text.works import Work

LEAST_SENTENCES = 3
MOST_HELD_OUT_ITEMS = 1000
LIST_NOTE = (
    "Read as a list of {:,} items, one a line. To read sentences instead, switch off One item a line (--no-list)."
)
SHORT_TEXT = 1000  # sentences. In fewer nearly every word is rare, and leaving those out would leave nothing to say
RECITED_WORKS = ("橡の花", "檸檬")  # the classic demonstration quotes these, so they always train


class Generate(Task):
    name = "generate"
    usual_corpus = "kajii"
    built_in_corpus = "town-sketches"
    layouts = ("stream", "examples")
    inapplicable = FOR_TRANSLATORS

    default = Recipe(
        name, "morphemes", cell="gru", hidden_size=128, embedding_size=128, tied=True, context=32, least_count=2,
        dropout=0.1, learning_rate=0.025, weight_decay=0.1, batch_size=32, epochs=2, **MUON,
    )  # fmt: skip
    classic: Recipe = Recipe(
        name, "morphemes", cell="rnn", hidden_size=128, embedding_size=128, embedding_scale=1.0, context=40,
        dropout=0.5, dropout_sites=("embedding",), least_count=2, fully_known_works=RECITED_WORKS,
        optimizer="sgd", learning_rate=0.03, loss_per="sequence", clip=15.0,
        layout="examples", buckets=6, batch_size=25, epochs=100, **TUTORIAL,
        held_out_length=20,  # so that models of any sentence length are scored alike
    )  # fmt: skip
    for_lists = Recipe(
        name, "characters", is_list=True, cell="gru", hidden_size=128, embedding_size=32, embedding_scale=1.0,
        context=16, dropout=0.1, dropout_sites=("output",), learning_rate=0.02, weight_decay=0.1, batch_size=64,
        least_batches=64, epochs=3, **MUON,
    )  # fmt: skip

    def suited(self, corpus: Corpus, settings: Mapping[str, Any], effort: str) -> Recipe:
        items = [item.text for item in _items(corpus.works)]
        is_list = settings.get("is_list")
        if is_list is None:
            is_list = lists.is_list(items)
        if not is_list:
            return self.default if effort == "quick" else with_good_effort(self.default, 6, dropout=0.3)
        if effort == "quick":
            return self.for_lists
        # A short list is soon learned by heart. 3,000 names bear about 4 epochs, and 30,000 about 14.
        most_epochs = max(self.for_lists.epochs, math.isqrt(len(items)) // 12)
        return with_good_effort(self.for_lists, most_epochs)

    def split(self, recipe: Recipe, corpus: Corpus, tokenisers: Tokenisers | None) -> Dataset:
        training, held_out, split = _split_list(corpus) if recipe.is_list else _split_sentences(corpus)
        notes = corpus.notes
        if recipe.is_list:
            notes += (LIST_NOTE.format(len(training) + len(held_out)),)
        if 0 < recipe.rows < len(training):
            notes += (f"This recipe uses {recipe.rows:,} of the {len(training):,} for training, drawn at random.",)
            training = Random(0).sample(training, recipe.rows)
        tokenisers = tokenisers or Tokenisers(_learn_words(recipe, training))
        taught, scored = examples_of(tokenisers, training), examples_of(tokenisers, held_out)
        if recipe.layout == "examples":
            taught, left_out = short_enough(taught, recipe.context, LEAST_SENTENCES - 1)
            notes += left_out
        if recipe.held_out_length:
            scored = [example for example in scored if example.length <= recipe.held_out_length] or scored
        return Dataset(corpus, tokenisers, taught, scored, split, notes)

    def examples(self, recipe: Recipe, tokenisers: Tokenisers, corpus: Corpus) -> list[Example]:
        works = corpus.works + corpus.held_out
        return examples_of(tokenisers, _items(works) if recipe.is_list else _sentences(works))

    def headline(self, scores: Scores) -> str:
        return f"perplexity {scores.perplexity or 0:,.1f}"


def _split_sentences(corpus: Corpus) -> tuple[list[Work], list[Work], str]:
    sentences = _sentences(corpus.works)
    texts = {sentence.text for sentence in sentences}
    need(len(texts), LEAST_SENTENCES, "different sentences")
    if held_out := _sentences(corpus.held_out):
        return sentences, held_out, f"held out: {titles(corpus.held_out)}"
    chosen = lottery({sentence.text for sentence in sentences if sentence.title not in RECITED_WORKS} or texts)
    training = [sentence for sentence in sentences if sentence.text not in chosen]
    held_out = [sentence for sentence in sentences if sentence.text in chosen]
    return training, held_out, "one sentence in ten is held out"


def _split_list(corpus: Corpus) -> tuple[list[Work], list[Work], str]:
    """A shuffle with a fixed seed, of the sorted items, so that their order in the file does not matter."""
    items = _items(corpus.works + corpus.held_out)
    keys = [same_sentence(item.text) for item in items]
    distinct = sorted(set(keys))
    need(len(distinct), LEAST_SENTENCES, "different items")
    chosen = set(Random(0).sample(distinct, max(1, min(len(distinct) // 10, MOST_HELD_OUT_ITEMS))))
    training = [item for item, key in zip(items, keys, strict=True) if key not in chosen]
    held_out = [item for item, key in zip(items, keys, strict=True) if key in chosen]
    return training, held_out, f"{len(chosen):,} items drawn at random are held out, with their repeats"


def _items(works: Sequence[Work]) -> list[Work]:
    return [Work(work.title, item) for work in works for item in lists.items(work.text)]


def _sentences(works: Sequence[Work]) -> list[Work]:
    return [Work(work.title, sentence) for work in works for sentence in splitting.sentences(work.text)]


def _learn_words(recipe: Recipe, sentences: Sequence[Work]) -> Tokeniser:
    texts = [sentence.text for sentence in sentences]
    least_count = recipe.least_count if len(texts) >= SHORT_TEXT else 1
    fully_known = [sentence.text for sentence in sentences if sentence.title in recipe.fully_known_works]
    for _ in range(least_count - 1):  # counted again, until each of their words is common enough
        texts += fully_known
    return learn_tokeniser(recipe.tokens, texts, (START, END), recipe.vocabulary_size, least_count)
