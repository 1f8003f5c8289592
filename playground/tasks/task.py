"""What a task is: its corpora, how they split, its recipes, its scores and their headline."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from playground.analysis.baselines import ngram_of
from playground.analysis.scores import Scores, token_scores
from playground.corpora import catalogue
from playground.corpora.corpus import Corpus
from playground.corpora.dataset import ENOUGH_TO_JUDGE, Dataset, Example, check_mostly_known, check_mostly_letters
from playground.decoding import search
from playground.decoding.runner import Runner
from playground.decoding.sampling import Sampling
from playground.errors import Refusal
from playground.networks.architecture import TRANSFORMER
from playground.recipes import choosing
from playground.recipes.recipe import Recipe
from playground.text.pairs import NO_OPTIONS, TableOptions
from playground.text.tokeniser import Tokenisers

EFFORTS = ("quick", "good")
SAMPLE_LENGTH = 80  # tokens
FOR_TRANSLATORS = ("attention", "bidirectional", "typos", "casual")
FOR_SENTENCES = ("fully_known_works", "held_out_length", "is_list")


def with_good_effort(recipe: Recipe, most_epochs: int = 0, **changes: Any) -> Recipe:
    """With as many more epochs as make about 30 seconds: up to `most_epochs`, or else to three times its own."""
    return recipe.changed(fill_seconds=choosing.GOOD_SECONDS, fill_epochs=most_epochs or 3 * recipe.epochs, **changes)


class Task(ABC):
    """The defaults here are those of a language model."""

    name: str
    usual_corpus: str  # that of the classic recipe
    built_in_corpus: str  # used where the usual one is absent
    default: Recipe
    classic: Recipe | None = None
    baseline_name = "Kneser-Ney n-gram"
    has_pairs = False
    has_marks = True  # whether its texts stand between a start mark and an end mark
    layouts: tuple[str, ...]
    inapplicable: tuple[str, ...]  # the settings that mean nothing to it

    @abstractmethod
    def split(self, recipe: Recipe, corpus: Corpus, tokenisers: Tokenisers | None) -> Dataset:
        """`tokenisers` are those of a model that is trained further; without them, new ones are learned."""

    @abstractmethod
    def examples(self, recipe: Recipe, tokenisers: Tokenisers, corpus: Corpus) -> list[Example]:
        """The whole corpus, to be scored."""

    @abstractmethod
    def headline(self, scores: Scores) -> str:
        """The one figure that best describes a model."""

    def corpus(self, data: Sequence[catalogue.Data], table: TableOptions = NO_OPTIONS) -> Corpus:
        """From files, folders and names."""
        return catalogue.resolve(data, self.has_pairs, table)

    @abstractmethod
    def suited(self, corpus: Corpus, settings: Mapping[str, Any], effort: str) -> Recipe:
        """The base for a user's settings: the default recipe, as it suits this data and the effort."""

    def curve_scores(self, runner: Runner, dataset: Dataset, examples: Sequence[Example]) -> Scores:
        """The loss and accuracy alone, which are quick to take."""
        return token_scores(runner, examples)

    def score(
        self, runner: Runner, recipe: Recipe, corpus: Corpus, examples: Sequence[Example], beam: int = 1
    ) -> Scores:
        return token_scores(runner, examples)

    def baseline(self, dataset: Dataset, examples: Sequence[Example]) -> Scores:
        """What it scores without a network, on the same tokens and data."""
        return ngram_of(dataset).scores([example.tokens for example in examples])

    def sample(self, runner: Runner, recipe: Recipe, held_out: Sequence[Example]) -> list[tuple[str, str]]:
        """What a model in training writes, from the same seed every time: each input, if any, with its output."""
        state, token = runner.prime(())
        (tokens,) = search.decode(runner, state, token, [SAMPLE_LENGTH], Sampling())
        return [("", runner.tokenisers.target.decode(tokens))]

    def default_corpus(self) -> str:
        return self.usual_corpus if catalogue.is_present(self.usual_corpus) else self.built_in_corpus

    def recipe(self, settings: Mapping[str, Any], base: Recipe | None = None) -> Recipe:
        """The default recipe, or `base`, with a user's settings."""
        return self.checked(choosing.with_settings(base or self.default, settings, self.inapplicable))

    def further_recipe(self, parent: Recipe, settings: Mapping[str, Any], effort: str = "quick") -> Recipe:
        return self.recipe(settings, choosing.for_further_training(parent, settings, effort))

    def checked(self, recipe: Recipe) -> Recipe:
        if recipe.layout not in self.layouts:
            raise Refusal(f"The layout of {self.name} must be {' or '.join(self.layouts)}; got {recipe.layout!r}.")
        if recipe.cell == TRANSFORMER and self.has_pairs:
            raise Refusal("This Transformer has no encoder, so it cannot translate. Choose a recurrent cell.")
        if recipe.tokens == "letters" and self.has_marks:
            raise Refusal(f"The 27 letters have no end mark, which {self.name} needs. Use characters.")
        return recipe

    def prepare(self, recipe: Recipe, corpus: Corpus, tokenisers: Tokenisers | None = None) -> Dataset:
        """The split, if there is something to learn from it."""
        if recipe.tokens == "letters":
            check_mostly_letters(corpus.works)
        dataset = self.split(recipe, corpus, tokenisers)
        check_mostly_known(dataset.tokenisers, dataset.training, corpus.name)
        check_mostly_known(dataset.tokenisers, dataset.held_out, f"the held-out part of {corpus.name}", ENOUGH_TO_JUDGE)
        return dataset
