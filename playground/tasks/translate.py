"""Translate: read one text, and write another."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from playground.analysis.baselines import nearest_scores
from playground.analysis.scores import Scores, answers, references, translation_scores
from playground.corpora.corpus import Corpus
from playground.corpora.dataset import Dataset, Example, example_of, lottery, need, short_enough
from playground.corpora.matching import look_alike
from playground.decoding.runner import Runner
from playground.recipes.recipe import MUON, TUTORIAL, Recipe
from playground.tasks.task import FOR_SENTENCES, Task, with_good_effort
from playground.text.pairs import Pair
from playground.text.tokeniser import END, START, Tokeniser, Tokenisers, learn_tokeniser

LEAST_PAIRS = 2
SAMPLED_INPUTS = 3
SHORT_STRING = 40  # characters


class Translate(Task):
    name = "translate"
    usual_corpus = "jpn-eng-short"
    built_in_corpus = "phrases"
    baseline_name = "Nearest training input"
    has_pairs = True
    layouts = ("examples",)
    inapplicable = FOR_SENTENCES

    default = Recipe(
        name, "subwords", cell="gru", hidden_size=128, embedding_size=128, tied=True, context=64,
        bidirectional=True, attention=True, dropout=0.2, vocabulary_size=2000, learning_rate=0.01, weight_decay=0.1,
        layout="examples", buckets=2, batch_size=128, epochs=10, least_updates=200, **MUON,
    )  # fmt: skip
    classic: Recipe = Recipe(
        name, "characters", cell="lstm", hidden_size=256, context=200, rows=10_000, optimizer="rmsprop",
        learning_rate=0.001, layout="examples", buckets=8, batch_size=64, epochs=100, **TUTORIAL,
    )  # fmt: skip
    for_strings = default.changed(
        tokens="characters",
        hidden_size=96,
        embedding_size=32,
        embedding_scale=1.0,
        tied=False,
        dropout=0.0,
        buckets=1,
        epochs=4,
    )

    def suited(self, corpus: Corpus, settings: Mapping[str, Any], effort: str) -> Recipe:
        recipe = self.for_strings if _are_strings(corpus.pairs) else self.default
        return recipe if effort == "quick" else with_good_effort(recipe)

    def split(self, recipe: Recipe, corpus: Corpus, tokenisers: Tokenisers | None) -> Dataset:
        pairs = list(corpus.pairs)
        notes = corpus.notes
        if 0 < recipe.rows < len(pairs):
            notes += (f"This recipe uses the first {recipe.rows:,} of the {len(pairs):,} pairs.",)
            pairs = pairs[: recipe.rows]
        training, held_out, split = self.split_pairs(pairs)
        if not tokenisers:
            outputs = [target for _, target in training]
            target = learn_tokeniser(recipe.tokens, outputs, (START, END), recipe.vocabulary_size, recipe.least_count)
            tokenisers = Tokenisers(target, self.learn_inputs(recipe, [source for source, _ in training]))
        taught, left_out = short_enough(_examples(tokenisers, training), recipe.context, 1)
        return Dataset(corpus, tokenisers, taught, _examples(tokenisers, held_out), split, notes + left_out)

    def split_pairs(self, pairs: list[Pair]) -> tuple[list[Pair], list[Pair], str]:
        keys = [look_alike(source) for source, _ in pairs]
        distinct = set(keys)
        need(len(distinct), LEAST_PAIRS, "pairs whose inputs differ in more than case and punctuation")
        chosen = lottery(distinct, most=max(500, len(distinct) // 100))
        training = [pair for pair, key in zip(pairs, keys, strict=True) if key not in chosen]
        held_out = [pair for pair, key in zip(pairs, keys, strict=True) if key in chosen]
        return training, held_out, f"{len(chosen):,} inputs are held out, with all their outputs"

    def learn_inputs(self, recipe: Recipe, inputs: list[str]) -> Tokeniser:
        return learn_tokeniser(recipe.tokens, inputs, (), recipe.vocabulary_size, recipe.least_count)

    def examples(self, recipe: Recipe, tokenisers: Tokenisers, corpus: Corpus) -> list[Example]:
        return _examples(tokenisers, corpus.pairs)

    def score(
        self, runner: Runner, recipe: Recipe, corpus: Corpus, examples: Sequence[Example], beam: int = 1
    ) -> Scores:
        return translation_scores(runner, examples, recipe.context, beam)

    def baseline(self, dataset: Dataset, examples: Sequence[Example]) -> Scores:
        return nearest_scores(dataset, examples)

    def sample(self, runner: Runner, recipe: Recipe, held_out: Sequence[Example]) -> list[tuple[str, str]]:
        groups = references(held_out[:: math.ceil(len(held_out) / SAMPLED_INPUTS)])
        return list(zip((group[0].source for group in groups), answers(runner, groups, recipe.context), strict=True))

    def headline(self, scores: Scores) -> str:
        return f"chrF {scores.chrf or 0:.1f}, {scores.exact or 0:.1%} exactly right"


def _are_strings(pairs: Sequence[Pair]) -> bool:
    """Whether the inputs are mostly digits, or single short words. Subwords would hide the characters that matter."""
    inputs = [source for source, _ in pairs[:: max(1, len(pairs) // 1000)]]
    numeric = sum(4 * sum(map(str.isdigit, source)) >= len(source) for source in inputs)
    single = sum(len(source) <= SHORT_STRING and source.isascii() and " " not in source for source in inputs)
    return 2 * max(numeric, single) > len(inputs)


def _examples(tokenisers: Tokenisers, pairs: Sequence[Pair]) -> list[Example]:
    return [example_of(tokenisers, target, source=source) for source, target in pairs]
