"""A trained model, ready to answer: the weights of one hidden size of a checkpoint, at one epoch."""

import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from playground import limits
from playground.analysis.alternatives import BeamInspection, TeacherComparison, compare_with_teacher, inspect_beam
from playground.analysis.baselines import ngram_of
from playground.analysis.copy_index import CopyIndex
from playground.analysis.holding import holding
from playground.analysis.mistakes import attempts
from playground.analysis.ngram import NGram
from playground.analysis.scores import Scores
from playground.analysis.units import Unit
from playground.checkpoints.card import card_as_html
from playground.checkpoints.checkpoint import Checkpoint
from playground.checkpoints.evaluation import evaluate
from playground.checkpoints.manifest import Member
from playground.corpora.dataset import Dataset
from playground.corpora.in_memory import gathered
from playground.decoding import search
from playground.decoding.options import DecodeOptions
from playground.decoding.runner import Runner
from playground.decoding.sampling import Sampling
from playground.errors import Refusal
from playground.networks.arrays import softmax
from playground.recipes import settings
from playground.recipes.recipe import Recipe
from playground.results import Generation, Prediction, Translation
from playground.tasks import Task
from playground.text.pairs import TableOptions
from playground.text.tokeniser import Tokeniser

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    checkpoint: Checkpoint
    member: Member
    epoch: int
    held: Mapping[Unit, float] = field(default_factory=dict)

    @classmethod
    def of(
        cls, checkpoint: Checkpoint, hidden_size: int | None = None, epoch: int | None = None, cell: str | None = None
    ) -> "Model":
        """The checkpoint's best network at its last epoch, unless others are asked for."""
        member = checkpoint.member(hidden_size, cell)
        if epoch is not None and epoch not in member.snapshots:
            raise Refusal(f"{checkpoint.name} has no epoch {epoch}. It has {', '.join(map(str, member.snapshots))}.")
        return cls(checkpoint, member, member.snapshots[-1] if epoch is None else epoch)

    def __repr__(self) -> str:
        return f"<Model {self.name}: {self.recipe.cell} of {self.recipe.hidden_size}, epoch {self.epoch}>"

    def _repr_html_(self) -> str:
        """In a notebook it displays as its card."""
        return card_as_html(self.checkpoint, self.member, self.label)

    @property
    def name(self) -> str:
        return self.checkpoint.name

    @property
    def label(self) -> str:
        """Which weights these are, as every view says."""
        architecture = self.checkpoint.architecture(self.member)
        stopped = " (stopped)" if self.member.stopped and self.epoch == self.member.snapshots[-1] else ""
        return (
            f"{self.name} · {architecture.title}, hidden size {architecture.hidden_size}, epoch {self.epoch}{stopped}"
        )

    @property
    def recipe(self) -> Recipe:
        return self.member.recipe

    @property
    def task(self) -> Task:
        return self.checkpoint.task

    @property
    def scores(self) -> Scores | None:
        """On its held-out data, as measured when training ended."""
        return self.member.scores if self.epoch == self.member.snapshots[-1] else None

    @property
    def tokeniser(self) -> Tokeniser:
        return self.checkpoint.manifest.tokenisers.target

    @cached_property
    def runner(self) -> Runner:
        return Runner(self.checkpoint.network(self.member, self.epoch), self.checkpoint.manifest.tokenisers)

    def holding(self, held: Mapping[Unit, float]) -> "Model":
        """The same model, with these units of its state set to these values after every step."""
        model = replace(self, held=dict(held))
        vars(model)["runner"] = holding(self.runner, dict(held))  # shares the weights that are loaded
        return model

    def predict(self, text: str) -> Prediction:
        """Probabilities for the token that follows the text."""
        return self.predict_all([text])[0]

    def predict_all(self, texts: Iterable[str]) -> list[Prediction]:
        typed = _strings(texts)
        read = [self._prompt(text) for text in typed]
        prompts = [self.tokeniser.encode(text) for text in read]
        probabilities = softmax(np, search.next_logits(self.runner, prompts))
        return [
            Prediction(text, self.tokeniser.unknown(original), tokens, row, self.runner, self.label)
            for text, original, tokens, row in zip(read, typed, prompts, probabilities, strict=True)
        ]

    def generate(
        self,
        start: str = "",
        count: int = 1,
        length: int = DecodeOptions.length,
        *,
        forced: Sequence[int] = (),
        **sampling: Any,
    ) -> list[Generation]:
        """Write on from `start` and any `forced` token ids. `sampling` takes temperature, top_k, top_p and seed."""
        settings.checked(DecodeOptions, {"count": count, "length": length})
        sampler = settings.checked(Sampling, sampling)
        tokeniser = self.tokeniser
        text = self._prompt(_strings([start])[0])
        is_one_word = self.recipe.tokens == "morphemes" and text in tokeniser.ids
        pieces = [text] if is_one_word else tokeniser.split(text)
        prompt = tokeniser.to_ids(pieces).tolist()
        forced = self._writable(forced)
        unknown = tokeniser.unknown(start)

        def result(written: list[int]) -> Generation:
            tokens = [*forced, *written]
            whole = text + tokeniser.decode(tokens)
            return Generation(
                text=whole,
                unknown=unknown,
                copied=self.copy_index.copied(whole),
                recited=self.copy_index.has_whole(whole),
                finished=tokeniser.end in (None, tokens[-1]),
                start_tokens=pieces,
                tokens=[*prompt, *tokens],
                forced=len(forced),
                runner=self.runner,
                label=self.label,
            )

        if tokeniser.end in forced or len(forced) >= length:
            return [result([])] * count
        outputs = search.generate(self.runner, [*prompt, *forced], count, length - len(forced), sampler)
        return [result(written) for written in outputs]

    def copy_rate(self, starts: Iterable[str] = ("",), count: int = 20, length: int = 80) -> float:
        """The share of `count` sentences from each start that are training sentences, at default settings."""
        texts = [each for start in starts for each in self.generate(start, count, length)]
        return sum(each.recited for each in texts) / len(texts)

    def translate(self, text: str, beam: int = 1) -> Translation:
        return self.translate_all([text], beam)[0]

    def translate_all(self, texts: Iterable[str], beam: int = 1) -> list[Translation]:
        """Spaces around an input are ignored. An input with nothing in it gets an output with nothing in it."""
        settings.checked(DecodeOptions, {"beam": beam})
        reader = self._source_tokeniser()
        typed = _strings(texts)
        for text in typed:
            limits.at_most(len(text), limits.LINE_CHARACTERS, "The input", "characters")
        pieces = [reader.split(reader.adapt(text).strip()) for text in typed]
        sources = [reader.to_ids(tokens) for tokens in pieces if tokens]
        outputs = iter(search.translate(self.runner, sources, self.recipe.context, beam))
        return [
            self._translation(text, read, next(outputs) if read else [])
            for text, read in zip(typed, pieces, strict=True)
        ]

    def steer(self, translation: Translation, beginning: Sequence[int]) -> Translation:
        """Make the decoder begin with these token ids, and let it take the argmax from there."""
        source = self._source_tokeniser().to_ids(translation.source_tokens)
        beginning = self._writable(beginning)
        tokens = search.translate_from(self.runner, source, beginning, self.recipe.context)
        return self._translation(translation.source, translation.source_tokens, tokens, forced=len(beginning))

    def inspect_beam(self, greedy: Translation, width: int) -> BeamInspection:
        """A beam search beside an argmax translation. If that was steered, both go on from its forced tokens."""
        return inspect_beam(self.runner, greedy.trace, greedy.forced, width, self.recipe.context)

    def compare_with_teacher(self, free: Translation, wanted: str) -> TeacherComparison:
        limits.at_most(len(wanted), limits.LINE_CHARACTERS, "The output", "characters")
        return compare_with_teacher(self.runner, free.trace, wanted.strip())

    def evaluate(
        self, *data: Any, text: str | None = None, beam: int = 1, columns: Any = None, header: bool | None = None
    ) -> Scores:
        """Scores on all of the given data, which may be anything that `train` takes."""
        settings.checked(DecodeOptions, {"beam": beam})
        if beam > 1:
            self._source_tokeniser()  # only a translator has a beam
        given = data[0] if len(data) == 1 else data
        corpus = self.task.corpus(*gathered(given, text, self.task.has_pairs, TableOptions.of(columns, header)))
        return evaluate(self.checkpoint, self.member, self.runner, corpus, beam)

    def attempts(self) -> "pd.DataFrame":
        """A translator's answer to each held-out input: input, length, output, wanted, and whether it is right."""
        self._source_tokeniser()
        if not (dataset := self.dataset):
            name = self.checkpoint.manifest.data.corpus_name
            raise Refusal(f"This needs the corpus {name}. Get it with: rnn-playground download {name}")
        return _table(attempts(self.runner, dataset.held_out, self.recipe.context))

    @property
    def history(self) -> "pd.DataFrame":
        """The curves: a row for each epoch that was measured."""
        return _table(self.member.history).drop(columns="gradient")

    def to_keras(self) -> Any:
        """A keras.Model of stock layers, from token ids (batch, time) to logits."""
        try:
            from playground.networks.stock_keras import to_keras
        except ImportError as error:
            raise Refusal(f"Keras did not load: {error}.") from error
        return to_keras(self.runner.network)

    @property
    def dataset(self) -> Dataset | None:
        """The data that it was trained on, if that is on this machine."""
        return self.checkpoint.dataset(self.member)

    @property
    def ngram(self) -> NGram | None:
        if self.checkpoint.ngram:
            return self.checkpoint.ngram
        return ngram_of(dataset) if (dataset := self.dataset) else None

    @property
    def copy_index(self) -> CopyIndex:
        return self.checkpoint.copy_index

    def _prompt(self, text: str) -> str:
        if self.task.has_pairs:
            raise Refusal(f"{self.name} is a translator. Use translate with it, or choose a language model.")
        limits.at_most(len(text), limits.PROMPT_CHARACTERS, "The text", "characters")
        return self.tokeniser.adapt(text)

    def _writable(self, ids: Sequence[int]) -> list[int]:
        """The ids up to any end mark, if the model can write them all."""
        target = self.tokeniser
        ids = list(ids)
        if not all(each in range(len(target.vocabulary)) and each not in target.unwritable for each in ids):
            raise Refusal(f"{self.name} cannot write the tokens {ids}.")
        return ids[: ids.index(target.end) + 1] if target.end is not None and target.end in ids else ids

    def _source_tokeniser(self) -> Tokeniser:
        if not (reader := self.checkpoint.manifest.tokenisers.source):
            raise Refusal(f"{self.name} is a language model. Use predict or generate with it, or choose a translator.")
        return reader

    def _translation(self, source: str, pieces: list[str], tokens: list[int], forced: int = 0) -> Translation:
        return Translation(
            text=self.tokeniser.decode(tokens),
            source=source,
            unknown=self._source_tokeniser().unknown(source.strip()),
            seen_in_training=self.copy_index.has_whole(source),
            finished=not tokens or tokens[-1] == self.tokeniser.end,
            source_tokens=pieces,
            tokens=tokens,
            forced=forced,
            runner=self.runner,
            label=self.label,
        )


def _table(rows: Iterable[object]) -> "pd.DataFrame":
    import pandas as pd  # slow to import, and most commands do without it

    return pd.DataFrame(map(vars, rows))


def _strings(texts: Iterable[str]) -> list[str]:
    """The lines of an open file lose their line ends, as those of standard input do."""
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise Refusal(f"Give a list of texts, or any other iterable of them; got one {type(texts).__name__}.")
    items = list(texts)
    for item in items:
        if not isinstance(item, str):
            raise Refusal(f"A text must be a string; got {type(item).__name__}.")
    return [line.removesuffix("\n") for line in items] if isinstance(texts, io.TextIOBase) else items
