"""Every training setting, declared once with its range and help, and each task's two recipes."""

from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any, Literal

from msgspec import Meta

from playground import limits
from playground.errors import Refusal
from playground.networks.architecture import Architecture
from playground.recipes import settings
from playground.text.tokeniser import Kind

Task = Literal["next-char", "translate", "words", "generate"]
PAIR_TASKS = ("translate", "words")


@dataclass(frozen=True)
class Recipe:
    task: Task
    tokens: Kind

    hidden_size: Annotated[
        int, Meta(ge=2, le=2048, title="Hidden size", description="How many numbers the network keeps as its memory.")
    ]
    epochs: Annotated[
        int, Meta(ge=1, le=10_000, title="Epochs", description="An epoch is one pass through the training data.")
    ]
    cell: Annotated[
        Literal["rnn", "gru", "lstm"],
        Meta(
            title="Cell type",
            description="A simple RNN rewrites its state at every step. Gates let the others keep it.",
        ),
    ]
    learning_rate: Annotated[
        float, Meta(ge=1e-6, le=100, title="Learning rate", description="How far each update moves the weights.")
    ]
    context: Annotated[
        int,
        Meta(
            ge=2, le=1000, title="Context length",
            description="How many tokens training looks at together. Classic models and translators see no more.",
        ),
    ]  # fmt: skip
    batch_size: Annotated[int, Meta(ge=1, le=1024, title="Batch size", description="Examples behind each update.")]
    dropout: Annotated[
        float,
        Meta(ge=0, le=0.9, title="Dropout", description="The share of units silenced in training, against memorising."),
    ] = 0.0
    seed: Annotated[
        int, Meta(ge=0, le=2**31 - 1, title="Seed", description="The same seed and settings give the same model.")
    ] = 0
    layers: Annotated[int, Meta(ge=1, le=4, title="Layers", description="Recurrent layers, one above another.")] = 1
    attention: Annotated[
        bool, Meta(title="Attention", description="Lets a translator's decoder look back at every source token.")
    ] = False
    bidirectional: Annotated[
        bool, Meta(title="Bidirectional", description="A translator's encoder reads the source backwards too.")
    ] = False

    # A classic recipe keeps the tutorial's ways: a fixed window or whole sentences, and a constant rate.
    classic: bool = False
    embedding_size: Annotated[int, Meta(ge=0, le=2048)] = 0  # capped at the hidden size; 0 for one-hot
    embedding_scale: Annotated[float, Meta(ge=0, le=10)] = 0.1
    tied: bool = False
    dropout_sites: tuple[Literal["embedding", "output"], ...] = ("embedding", "output")
    optimizer: Literal["sgd", "rmsprop", "adam", "muon"] = "adam"
    weight_decay: Annotated[float, Meta(ge=0, le=10)] = 0.0
    clip: Annotated[float, Meta(ge=0)] = 0.0  # the longest that a gradient may be; 0 for no limit
    vocabulary_size: Annotated[int, Meta(ge=1, le=limits.VOCABULARY)] = limits.VOCABULARY
    least_count: Annotated[int, Meta(ge=1)] = 1  # rarer tokens become the unknown mark
    rows: Annotated[int, Meta(ge=0)] = 0  # use only this many pairs; 0 for all
    buckets: Annotated[int, Meta(ge=1, le=32)] = 1  # batch shapes: more waste less on padding, but each is compiled
    typos: Annotated[int, Meta(ge=0, le=100)] = 0  # fresh misspellings of each input in every epoch
    casual: Annotated[float, Meta(ge=0, le=1)] = 0.0  # share of inputs shown in lower case, without the full stop

    @property
    def has_pairs(self) -> bool:
        return self.task in PAIR_TASKS

    @property
    def whole_examples(self) -> bool:
        """Whether each row of a batch is one sentence or pair, rather than a stretch of running text."""
        return self.has_pairs or (self.classic and self.task == "generate")

    @property
    def window(self) -> int | None:
        """The number of tokens that the model sees, if it forgets everything before them."""
        return self.context if self.classic and self.task == "next-char" else None

    def changed(self, **changes: Any) -> "Recipe":
        """This recipe with other settings, each checked against its range. None leaves a setting as it is."""
        recipe = settings.checked(Recipe, asdict(self) | {k: v for k, v in changes.items() if v is not None})
        if not recipe.has_pairs and (recipe.attention or recipe.bidirectional):
            raise Refusal(f"Attention and a bidirectional encoder are for translators; {recipe.task} has no encoder.")
        return recipe

    def resized(self, hidden_size: int | None) -> "Recipe":
        """At another hidden size. Past the default's, Adam's rate must fall as the size grows, or it overshoots."""
        recipe, usual = self.changed(hidden_size=hidden_size), DEFAULT[self.task].hidden_size
        if self.classic or self.optimizer != "adam":
            return recipe
        rate = self.learning_rate * max(self.hidden_size, usual) / max(recipe.hidden_size, usual)
        return replace(recipe, learning_rate=min(max(rate, 1e-6), 100))

    def as_compiled(self) -> "Recipe":
        """Equal for recipes that can share compiled code."""
        return replace(self, epochs=1, learning_rate=1.0, seed=0)

    def architecture(self, vocabulary_size: int, source_vocabulary_size: int) -> Architecture:
        return Architecture(
            self.cell, self.hidden_size, vocabulary_size, source_vocabulary_size,
            min(self.embedding_size, self.hidden_size), self.layers, self.tied, self.bidirectional, self.attention,
        )  # fmt: skip


CLASSIC: dict[str, Recipe] = {
    "next-char": Recipe(
        "next-char", "letters", classic=True, cell="rnn", hidden_size=30, embedding_size=30, context=5,
        learning_rate=0.001, batch_size=128, epochs=100, embedding_scale=0.2,
        seed=2,  # not every seed gives the well-known "e" after "convenienc"; this one does
    ),
    "translate": Recipe(
        "translate", "characters", classic=True, cell="lstm", hidden_size=256, context=200, rows=10_000,
        optimizer="rmsprop", learning_rate=0.001, batch_size=64, epochs=100, buckets=8,
    ),
    "words": Recipe(
        "words", "characters", classic=True, cell="rnn", hidden_size=128, context=64, dropout=0.5,
        dropout_sites=("output",), learning_rate=0.001, batch_size=64, epochs=1000,
    ),
    "generate": Recipe(
        "generate", "morphemes", classic=True, cell="rnn", hidden_size=128, embedding_size=128, context=40,
        dropout=0.5, dropout_sites=("embedding",), embedding_scale=1.0, least_count=2,
        optimizer="sgd", clip=15.0, learning_rate=0.03, batch_size=25, epochs=100, buckets=6,
    ),
}  # fmt: skip

DEFAULT: dict[str, Recipe] = {
    "next-char": Recipe(
        "next-char", "characters", cell="gru", hidden_size=64, embedding_size=32, embedding_scale=1.0, context=16,
        learning_rate=0.03, batch_size=32, epochs=4,
    ),
    "translate": Recipe(
        "translate", "subwords", cell="gru", hidden_size=128, embedding_size=128, tied=True, context=64,
        bidirectional=True, attention=True, dropout=0.2, vocabulary_size=2000,
        optimizer="muon", learning_rate=0.01, weight_decay=0.1, batch_size=128, epochs=10, buckets=2,
    ),
    "words": Recipe(
        "words", "characters", cell="gru", hidden_size=128, embedding_size=64, embedding_scale=1.0, context=64,
        bidirectional=True, typos=11, learning_rate=0.01, weight_decay=0.3, batch_size=128, epochs=40,
    ),
    "generate": Recipe(
        "generate", "morphemes", cell="gru", hidden_size=128, embedding_size=128, tied=True, context=32, least_count=2,
        dropout=0.1, optimizer="muon", learning_rate=0.025, weight_decay=0.1, batch_size=32, epochs=2,
    ),
}  # fmt: skip


def recipe_for(task: str, classic: bool = False) -> Recipe:
    if task not in DEFAULT:
        raise Refusal(f"There is no task {task!r}. The tasks are {', '.join(DEFAULT)}.")
    return (CLASSIC if classic else DEFAULT)[task]
