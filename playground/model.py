"""A trained model, ready to answer: one member of a family, at one epoch."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from playground import limits
from playground.analysis.baselines import baseline_scores, ngram_of
from playground.analysis.ngram import NGram
from playground.analysis.scores import Scores, all_scores
from playground.checkpoints.checkpoint import Checkpoint
from playground.checkpoints.manifest import Member
from playground.corpora import catalogue
from playground.corpora.dataset import Dataset, as_examples, prepare
from playground.decoding import search
from playground.decoding.runner import Runner
from playground.decoding.sampling import Sampling
from playground.errors import Refusal
from playground.networks.layers import softmax
from playground.recipes import settings
from playground.recipes.recipe import Recipe
from playground.results import Generation, Prediction, Translation
from playground.text.tokeniser import Tokeniser

GENERATED_AT_ONCE = 256


@dataclass(frozen=True)
class DecodeOptions:
    beam: Annotated[
        int, Meta(ge=1, le=20, title="Beam width", description="How many outputs to keep in play; 1 takes the argmax.")
    ] = 1
    count: Annotated[int, Meta(ge=1, le=10_000, title="Count", description="How many texts to write.")] = 1
    length: Annotated[int, Meta(ge=1, le=5_000, title="Length", description="The most tokens to write for each.")] = 200


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    checkpoint: Checkpoint
    member: Member
    epoch: int

    @classmethod
    def of(cls, checkpoint: Checkpoint, hidden_size: int | None = None, epoch: int | None = None) -> "Model":
        """The family's best member, unless another is asked for."""
        member = checkpoint.best if hidden_size is None else checkpoint.member(hidden_size)
        if member is None:
            sizes = ", ".join(str(member.recipe.hidden_size) for member in checkpoint.manifest.members)
            raise Refusal(f"{checkpoint.name} has no hidden size {hidden_size}. It has {sizes}.")
        if epoch is not None and epoch not in member.snapshots:
            raise Refusal(f"{checkpoint.name} has no epoch {epoch}. It has {', '.join(map(str, member.snapshots))}.")
        return cls(checkpoint, member, member.snapshots[-1] if epoch is None else epoch)

    def __repr__(self) -> str:
        return f"<Model {self.name}: {self.recipe.cell} of {self.recipe.hidden_size}, epoch {self.epoch}>"

    @property
    def name(self) -> str:
        return self.checkpoint.name

    @property
    def recipe(self) -> Recipe:
        return self.member.recipe

    @property
    def scores(self) -> Scores | None:
        """On its held-out data, as measured when training ended."""
        return self.member.scores if self.epoch == self.member.snapshots[-1] else None

    @property
    def tokeniser(self) -> Tokeniser:
        return self.checkpoint.manifest.tokenisers.target

    @cached_property
    def runner(self) -> Runner:
        network = self.checkpoint.network(self.member, self.epoch)
        return Runner(network, self.checkpoint.manifest.tokenisers, self.recipe.window)

    def predict(self, text: str) -> Prediction:
        """Probabilities for the token that follows the text."""
        return self.predict_all([text])[0]

    def predict_all(self, texts: Sequence[str]) -> list[Prediction]:
        read = [self._prompt(text) for text in texts]
        prompts = [self.tokeniser.encode(text) for text in read]
        probabilities = softmax(np, search.next_logits(self.runner, prompts))
        return [
            Prediction(text, self.tokeniser.unknown(typed), tokens, row, self.runner)
            for text, typed, tokens, row in zip(read, texts, prompts, probabilities, strict=True)
        ]

    def generate(
        self, start: str = "", count: int = 1, length: int = DecodeOptions.length, **sampling: Any
    ) -> list[Generation]:
        """Write on from `start`. `sampling` takes temperature, top_k, top_p and seed."""
        settings.checked(DecodeOptions, {"count": count, "length": length})
        dice, text, tokeniser = settings.checked(Sampling, sampling), self._prompt(start), self.tokeniser
        pieces = [text] if text in tokeniser.ids and self.recipe.tokens == "morphemes" else tokeniser.split(text)
        prompt = np.array([tokeniser.start_id, *tokeniser.to_ids(pieces)], np.int32)
        context = self.runner.begin(1)
        if pieces:
            _, context = self.runner.feed(context, prompt[:-1, None])
        unknown, memory, results = tokeniser.unknown(start), self.checkpoint.memory, []
        for first in range(0, count, GENERATED_AT_ONCE):
            rows = np.zeros(min(GENERATED_AT_ONCE, count - first), int)
            for tokens in search.write(
                self.runner, context.rows(rows), prompt[-1:][rows], [length] * len(rows), dice, first
            ):
                whole, finished = text + tokeniser.decode(tokens), tokeniser.end in (None, tokens[-1])
                found = memory.copied(whole), memory.has_whole(whole)
                results.append(
                    Generation(whole, unknown, *found, finished, pieces, [*prompt[1:].tolist(), *tokens], self.runner)
                )
        return results

    def translate(self, text: str, beam: int = 1) -> Translation:
        return self.translate_all([text], beam)[0]

    def translate_all(self, texts: Sequence[str], beam: int = 1) -> list[Translation]:
        """An input with nothing in it gets an output with nothing in it."""
        settings.checked(DecodeOptions, {"beam": beam})
        reader = self._source_tokeniser()
        for text in texts:
            limits.at_most(len(text), limits.LINE_CHARACTERS, "The input", "characters")
        pieces = [reader.split(reader.adapt(text)) if text.strip() else [] for text in texts]
        sources = [reader.to_ids(tokens) for tokens in pieces if tokens]
        outputs = iter(search.translate(self.runner, sources, self.recipe.context, beam))
        return [
            self._translation(text, read, next(outputs) if read else [])
            for text, read in zip(texts, pieces, strict=True)
        ]

    def steer(self, translation: Translation, beginning: Sequence[int]) -> Translation:
        """Make the decoder begin with these tokens, and let it take the argmax from there."""
        source = self._source_tokeniser().to_ids(translation.source_tokens)
        tokens = search.write_on(self.runner, source, beginning, self.recipe.context)
        return self._translation(translation.source, translation.source_tokens, tokens)

    def evaluate(self, *data: catalogue.Data, beam: int = 1) -> Scores:
        """Scores on all of the given files or named corpora."""
        settings.checked(DecodeOptions, {"beam": beam})
        corpus = catalogue.resolve(data, self.recipe.has_pairs)
        examples = as_examples(self.recipe, self.runner.tokenisers, corpus)
        if not examples:
            raise Refusal(f"{corpus.name} holds nothing that {self.name} can be scored on.")
        if self.recipe.has_pairs:
            baseline = baseline_scores(dataset, examples) if (dataset := self.dataset) else None
        else:
            baseline = ngram.scores([example.tokens for example in examples]) if (ngram := self.ngram) else None
        return replace(all_scores(self.runner, examples, self.recipe.context, beam), baseline=baseline)

    @property
    def dataset(self) -> Dataset | None:
        """The data that it was trained on, if that is on this machine."""
        name = self.checkpoint.manifest.data.name
        corpus = self.checkpoint.corpus() or (catalogue.load(name) if catalogue.is_present(name) else None)
        return prepare(self.recipe, corpus, self.checkpoint.manifest.tokenisers) if corpus else None

    @property
    def ngram(self) -> NGram | None:
        return self.checkpoint.ngram or (ngram_of(dataset) if (dataset := self.dataset) else None)

    def _prompt(self, text: str) -> str:
        if self.recipe.has_pairs:
            raise Refusal(f"{self.name} is a translator. Use translate with it, or choose a language model.")
        limits.at_most(len(text), limits.PROMPT_CHARACTERS, "The text", "characters")
        return self.tokeniser.adapt(text)

    def _source_tokeniser(self) -> Tokeniser:
        if not (reader := self.checkpoint.manifest.tokenisers.source):
            raise Refusal(f"{self.name} is a language model. Use predict or generate with it, or choose a translator.")
        return reader

    def _translation(self, source: str, pieces: list[str], tokens: list[int]) -> Translation:
        unknown, seen = self._source_tokeniser().unknown(source), self.checkpoint.memory.has_whole(source)
        finished = not tokens or tokens[-1] == self.tokeniser.end
        return Translation(self.tokeniser.decode(tokens), source, unknown, seen, finished, pieces, tokens, self.runner)
