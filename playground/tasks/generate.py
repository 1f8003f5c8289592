"""Generate: write whole sentences, a word or morpheme at a time."""

from collections.abc import Sequence

from playground.analysis.scores import Scores
from playground.corpora.corpus import Corpus
from playground.corpora.dataset import Dataset, Example, examples_of, lottery, need, short_enough, titles
from playground.recipes.recipe import MUON, TUTORIAL, Recipe
from playground.tasks.task import FOR_TRANSLATORS, Task
from playground.text import splitting
from playground.text.tokeniser import END, START, Tokeniser, Tokenisers, learn_tokeniser
from playground.text.works import Work

LEAST_SENTENCES = 3
SHORT_TEXT = 1000  # sentences. In fewer nearly every word is rare, and leaving those out would leave nothing to say
RECITED_WORKS = ("橡の花", "檸檬")  # the classic demonstration quotes these, so they always train


class Generate(Task):
    name = "generate"
    title = "Generate"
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

    def split(self, recipe: Recipe, corpus: Corpus, tokenisers: Tokenisers | None) -> Dataset:
        training = _sentences(corpus.works)
        texts = {sentence.text for sentence in training}
        need(len(texts), LEAST_SENTENCES, "different sentences")
        held_out = _sentences(corpus.held_out)
        split = f"held out: {titles(corpus.held_out)}"
        if not held_out:
            chosen = lottery({sentence.text for sentence in training if sentence.title not in RECITED_WORKS} or texts)
            held_out = [sentence for sentence in training if sentence.text in chosen]
            training = [sentence for sentence in training if sentence.text not in chosen]
            split = "one sentence in ten is held out"
        tokenisers = tokenisers or Tokenisers(_learn_words(recipe, training))
        taught, scored, notes = examples_of(tokenisers, training), examples_of(tokenisers, held_out), corpus.notes
        if recipe.layout == "examples":
            taught, left_out = short_enough(taught, recipe.context, LEAST_SENTENCES - 1)
            notes += left_out
        if recipe.held_out_length:
            scored = [example for example in scored if example.length <= recipe.held_out_length] or scored
        return Dataset(corpus, tokenisers, taught, scored, split, notes)

    def examples(self, recipe: Recipe, tokenisers: Tokenisers, corpus: Corpus) -> list[Example]:
        return examples_of(tokenisers, _sentences(corpus.works + corpus.held_out))

    def headline(self, scores: Scores) -> str:
        return f"perplexity {scores.perplexity or 0:,.1f}"


def _sentences(works: Sequence[Work]) -> list[Work]:
    return [Work(work.title, sentence) for work in works for sentence in splitting.sentences(work.text)]


def _learn_words(recipe: Recipe, sentences: Sequence[Work]) -> Tokeniser:
    texts = [sentence.text for sentence in sentences]
    least_count = recipe.least_count if len(texts) >= SHORT_TEXT else 1
    fully_known = [sentence.text for sentence in sentences if sentence.title in recipe.fully_known_works]
    for _ in range(least_count - 1):  # counted again, until each of their words is common enough
        texts += fully_known
    return learn_tokeniser(recipe.tokens, texts, (START, END), recipe.vocabulary_size, least_count)
