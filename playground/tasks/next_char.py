"""Next character: predict each symbol of running text."""

from collections.abc import Mapping
from typing import Any

from playground.analysis.scores import Scores
from playground.corpora.corpus import Corpus
from playground.corpora.dataset import Dataset, Example, examples_of, need, titles
from playground.recipes.recipe import MUON, TUTORIAL, Recipe
from playground.tasks.task import FOR_SENTENCES, FOR_TRANSLATORS, Task, with_good_effort
from playground.text.tokeniser import Tokeniser, Tokenisers, learn_tokeniser
from playground.text.works import Work

LEAST_CHARACTERS = 100
MOST_EPOCHS = 16  # with good effort
SHORT_TEXT = 100_000  # characters


class NextChar(Task):
    name = "next-char"
    usual_corpus = "article"
    built_in_corpus = "python-manual"
    has_marks = False
    layouts = ("stream", "windows")
    inapplicable = (*FOR_TRANSLATORS, *FOR_SENTENCES, "rows")

    default = Recipe(
        name, "characters", cell="gru", hidden_size=64, embedding_size=32, embedding_scale=1.0, context=16,
        learning_rate=0.03, rate_falls_above=64, batch_size=32, epochs=4,
    )  # fmt: skip
    good = default.changed(
        cell="lstm", layers=2, hidden_size=128, context=32, learning_rate=0.02, rate_falls_above=0, batch_size=64,
        epochs=1, **MUON,
    )  # fmt: skip
    classic: Recipe = Recipe(
        name, "letters", cell="rnn", hidden_size=30, embedding_size=30, embedding_scale=0.2, context=5,
        layout="windows", learning_rate=0.001, batch_size=128, epochs=100, **TUTORIAL,
        seed=2,  # not every seed gives the well-known "e" after "convenienc"; this one does
    )  # fmt: skip

    def suited(self, corpus: Corpus, settings: Mapping[str, Any], effort: str) -> Recipe:
        if effort == "quick":
            return self.default
        # A short text is read many times, and must be kept from being memorised. A long one would only be slowed.
        shortness = min(1, SHORT_TEXT / max(1, sum(len(work.text) for work in corpus.works)))
        recipe = self.good.changed(weight_decay=round(0.15 * shortness**0.4, 3))
        if shortness > 1 / 4:
            recipe = recipe.changed(dropout=0.05, ngram_share=round(0.6 * shortness, 2))
        return with_good_effort(recipe, MOST_EPOCHS)

    def split(self, recipe: Recipe, corpus: Corpus, tokenisers: Tokenisers | None) -> Dataset:
        cleaner = tokenisers.target if tokenisers else Tokeniser(recipe.tokens, ())
        training = [Work(work.title, cleaner.clean(work.text)) for work in corpus.works]
        length = sum(len(work.text) for work in training)
        need(length, LEAST_CHARACTERS, "letters a to z and spaces" if cleaner.kind == "letters" else "characters")
        held_out = list(corpus.held_out)
        split = f"held out: {titles(held_out)}"
        if not held_out:
            training, held_out = _cut(training, length * 4 // 5)
            split = "the last 20% is held out"
        if not tokenisers:
            texts = [work.text for work in training]
            tokenisers = Tokenisers(
                learn_tokeniser(recipe.tokens, texts, (), recipe.vocabulary_size, recipe.least_count)
            )
        taught = examples_of(tokenisers, training)
        return Dataset(corpus, tokenisers, taught, examples_of(tokenisers, held_out), split, corpus.notes)

    def examples(self, recipe: Recipe, tokenisers: Tokenisers, corpus: Corpus) -> list[Example]:
        return examples_of(tokenisers, corpus.works + corpus.held_out)

    def headline(self, scores: Scores) -> str:
        return f"accuracy {scores.accuracy:.1%}"


def _cut(works: list[Work], characters: int) -> tuple[list[Work], list[Work]]:
    """The text up to this many characters, and the rest."""
    first, rest = [], []
    for work in works:
        if characters > 0:
            first.append(Work(work.title, work.text[:characters]))
        if characters < len(work.text):
            rest.append(Work(work.title, work.text[characters:]))
        characters = max(0, characters - len(work.text))
    return first, rest
