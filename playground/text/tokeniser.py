"""Text to token numbers and back."""

import io
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from playground import limits
from playground.text import splitting
from playground.text.files import tidy

Kind = Literal["letters", "characters", "morphemes", "subwords"]
Tokens = NDArray[np.int32]

UNKNOWN, START, END = "<unk>", "<s>", "</s>"


@dataclass(frozen=True)
class Tokeniser:
    kind: Kind
    vocabulary: tuple[str, ...]  # raw text, in the order of the network's outputs
    lower_case: bool = False
    subword_model: bytes = b""  # SentencePiece's description of its pieces
    sudachi: bool = True  # whether "morphemes" come from the Japanese dictionary, or are plain words

    @cached_property
    def ids(self) -> dict[str, int]:
        return {token: number for number, token in enumerate(self.vocabulary)}

    @cached_property
    def alphabet(self) -> frozenset[str]:
        return frozenset("".join(token for token in self.vocabulary if token not in (UNKNOWN, START, END)))

    @property
    def has_all_letters(self) -> bool:
        return self.alphabet >= set(splitting.LETTERS)

    @cached_property
    def start_id(self) -> int:
        """What a network reads before any text: the start mark or, in running text, a word boundary."""
        return next((self.ids[token] for token in (START, " ", "\n") if token in self.ids), 1)

    @cached_property
    def end(self) -> int | None:
        return self.ids.get(END)

    @cached_property
    def unwritable(self) -> list[int]:
        """Marks that stand for no text, and so are never chosen as output."""
        return [self.ids[mark] for mark in (UNKNOWN, START) if mark in self.ids]

    @cached_property
    def _subwords(self) -> Any:
        import sentencepiece

        return sentencepiece.SentencePieceProcessor(model_proto=self.subword_model)

    def clean(self, text: str) -> str:
        if self.kind == "letters":
            return splitting.to_letters(text)
        return tidy(text).lower() if self.lower_case else tidy(text)

    def adapt(self, text: str) -> str:
        """Clean a user's input. A capital that training never saw becomes its small letter, if it saw that."""
        text = self.clean(text)
        small = {ord(c): c.lower() for c in set(text) - self.alphabet if c.lower() in self.alphabet}
        return text.translate(small)

    def split(self, text: str) -> list[str]:
        if self.kind == "morphemes":
            return splitting.morphemes(text) if self.sudachi else splitting.words(text)
        if self.kind == "subwords":
            pieces = [piece.replace("▁", " ") for piece in self._subwords.encode(text, out_type=str)]
            return pieces if self.ids.keys() >= set(pieces) else self._with_added_characters(pieces)
        return list(text)

    def _with_added_characters(self, pieces: list[str]) -> list[str]:
        """SentencePiece joins characters that it lacks into one piece, but further training may have added them."""
        split = []
        for piece in pieces:
            is_joined = piece not in self.ids and any(character in self.ids for character in piece)
            split += list(piece) if is_joined else [piece]
        return split

    def to_ids(self, tokens: Sequence[str]) -> Tokens:
        numbers = self.ids
        unknown = self.ids.get(UNKNOWN)
        return np.array([numbers.get(token, unknown) for token in tokens], np.int32)

    def encode(self, text: str) -> Tokens:
        return self.to_ids(self.split(self.adapt(text)))

    def decode(self, numbers: Iterable[int]) -> str:
        return "".join(self.vocabulary[number] for number in numbers if number != self.end)

    def unknown(self, text: str) -> list[str]:
        """What the text holds that this vocabulary cannot represent, each named once."""
        if self.kind == "letters":
            lost = [c for c in tidy(text) if c.lower() not in self.alphabet and not c.isspace()]
        elif self.kind == "morphemes":
            lost = [token for token in self.split(self.adapt(text)) if token not in self.ids]
        else:
            lost = [c for c in self.adapt(text) if c not in self.alphabet]
        return list(dict.fromkeys(lost))


@dataclass(frozen=True)
class Tokenisers:
    target: Tokeniser
    source: Tokeniser | None = None  # a translator's input side

    @property
    def sizes(self) -> tuple[int, int]:
        return len(self.target.vocabulary), len(self.source.vocabulary) if self.source else 0


def learn_tokeniser(
    kind: Kind,
    texts: Sequence[str],
    marks: tuple[str, ...] = (),
    size: int = limits.VOCABULARY,
    least_count: int = 1,
    lower_case: bool = False,
) -> Tokeniser:
    """A vocabulary of at most `size` tokens from training text, commonest first, after the marks."""
    if kind == "letters" and size >= len(splitting.LETTERS):
        return Tokeniser(kind, tuple(splitting.LETTERS))
    blank = Tokeniser(kind, (), lower_case)
    texts = [blank.clean(text) for text in texts]
    if kind == "subwords":
        model = _learn_subwords(texts, size)
        processor = Tokeniser(kind, (), lower_case, model)._subwords
        tokens = [processor.id_to_piece(number).replace("▁", " ") for number in range(1, len(processor))]
        return Tokeniser(kind, (UNKNOWN, *marks, *tokens), lower_case, model)
    if kind == "morphemes":
        blank = replace(blank, sudachi=splitting.is_japanese("".join(texts)))
    counts = Counter(token for text in texts for token in blank.split(text))
    tokens = [token for token, count in counts.most_common(size) if count >= least_count]
    return replace(blank, vocabulary=(UNKNOWN, *marks, *tokens))


def _learn_subwords(texts: Sequence[str], size: int) -> bytes:
    import sentencepiece

    characters = len(set().union(*texts))
    # Pieces that are seen only a few times teach nothing, so little text gets few of them.
    pieces = min(size, characters + sum(map(len, texts)) // 100)
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(texts), model_writer=model, model_type="bpe", vocab_size=max(pieces, characters + 2),
        hard_vocab_limit=False, character_coverage=1.0, split_digits=True, bos_id=-1, eos_id=-1,
        normalization_rule_name="identity", add_dummy_prefix=False, remove_extra_whitespaces=False,
        num_threads=1, minloglevel=2,
    )  # fmt: skip
    return model.getvalue()
