"""Every training setting, declared once. Those with a title are flags and widgets too."""

from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta

from playground import limits
from playground.networks.architecture import NETWORKS, TRANSFORMER, Architecture
from playground.networks.build import Initialisation
from playground.recipes import settings
from playground.text.tokeniser import Kind

MOST_EPOCHS = 10_000
LEAST_RATE, MOST_RATE = 1e-6, 100.0
if TYPE_CHECKING:
    CellName = str
else:
    CellName = Literal[tuple(NETWORKS)]
Share = Annotated[float, Meta(ge=0, lt=1)]


@dataclass(frozen=True)
class Recipe:
    task: str
    tokens: Annotated[
        Kind,
        Meta(title="Tokens", description="The pieces that text is cut into. Outside Japanese, morphemes are words."),
    ]

    hidden_size: Annotated[
        int, Meta(ge=2, le=2048, title="Hidden size", description="How many numbers the network keeps as its memory.")
    ]
    epochs: Annotated[
        int, Meta(ge=1, le=MOST_EPOCHS, title="Epochs", description="An epoch is one pass through the training data.")
    ]
    cell: Annotated[
        CellName,
        Meta(title="Cell type", description="A simple RNN rewrites its state at every step. Gates let others keep it."),
    ]
    learning_rate: Annotated[
        float,
        Meta(ge=LEAST_RATE, le=MOST_RATE, title="Learning rate", description="How far each update moves the weights."),
    ]
    context: Annotated[
        int,
        Meta(
            ge=2,
            le=1000,
            title="Context length",
            description="The tokens that training sees together. Classic models and translators see no more.",
        ),
    ]
    batch_size: Annotated[int, Meta(ge=1, le=1024, title="Batch size", description="Examples behind each update.")]
    dropout: Annotated[
        float,
        Meta(ge=0, le=0.9, title="Dropout", description="The share of units silenced in training, against memorising."),
    ] = 0.0
    seed: Annotated[
        int, Meta(ge=0, le=2**31 - 1, title="Seed", description="The same seed and settings give the same model.")
    ] = 0
    layers: Annotated[int, Meta(ge=1, le=4, title="Layers", description="Layers, one above another.")] = 1
    attention: Annotated[
        bool, Meta(title="Attention", description="Lets a translator's decoder look back at every source token.")
    ] = False
    bidirectional: Annotated[
        bool, Meta(title="Bidirectional", description="A translator's encoder reads the source backwards too.")
    ] = False
    clip: Annotated[
        float, Meta(ge=0, le=1e6, title="Clipping", description="The longest that a gradient may be; 0 for no limit.")
    ] = 0.0
    forget_bias: Annotated[
        float,
        Meta(ge=-10, le=10, title="Forget bias", description="An LSTM's, before training. Higher keeps more memory."),
    ] = 1.0
    recurrent_scale: Annotated[
        float,
        Meta(ge=0, le=10, title="Recurrent scale", description="Of the weights from state to state, before training."),
    ] = 1.0
    length: Annotated[int, Meta(ge=1, le=1000, title="Length", description="Of a puzzle's cases.")] = 1
    is_list: Annotated[
        bool, Meta(title="One item a line", description="Learn each line as one item, such as a name, by character.")
    ] = False

    classic: bool = False  # only a name: the recipe began as the well-known tutorial's

    # The network
    embedding_size: Annotated[int, Meta(ge=0, le=2048)] = 0  # capped at the hidden size; 0 for one-hot
    embedding_scale: Annotated[float, Meta(ge=0, le=10)] = 0.1  # of its values before training
    update_bias: Annotated[float, Meta(ge=-10, le=10)] = 0.0  # shuts an update or input gate before training
    tied: bool = False  # the embedding doubles as the output layer
    dropout_sites: tuple[Literal["embedding", "output"], ...] = ("embedding", "output")
    dropout_each_step: bool = False  # otherwise the same units stay silent all through a sequence

    # The updates
    optimizer: Literal["sgd", "rmsprop", "adam", "muon"] = "adam"
    adam_betas: tuple[Share, Share] = (0.8, 0.95)  # a few hundred updates cannot wait for the usual long averages
    schedule: Literal["constant", "decay"] = "decay"  # decay is a short rise, then a straight fall to nothing
    rate_falls_above: Annotated[int, Meta(ge=0)] = 0  # past this hidden size Adam's rate must fall in step; 0 never
    loss_per: Literal["token", "sequence"] = "token"
    ngram_share: Share = 0.0  # of each target, that is an n-gram's odds in place of the token that came
    weight_decay: Annotated[float, Meta(ge=0, le=10)] = 0.0
    further_epochs: Annotated[int, Meta(ge=0, le=10_000)] = 3  # when trained further; 0 for as many as before

    # The batches. A row is a stretch of running text, the few tokens before one prediction, a whole example, or
    # a fresh case of a puzzle.
    layout: Literal["stream", "windows", "examples", "cases"] = "stream"
    buckets: Annotated[int, Meta(ge=1, le=32)] = 1  # batch shapes: more waste less on padding, but each is compiled
    least_batches: Annotated[int, Meta(ge=0)] = 16  # little data takes smaller batches, to make this many an epoch
    least_updates: Annotated[int, Meta(ge=0, le=100_000)] = 0  # little data takes more epochs, to make this many in all
    fill_seconds: Annotated[float, Meta(ge=0, le=1e5)] = 0.0  # more epochs are added until they take about this long
    fill_epochs: Annotated[int, Meta(ge=0, le=MOST_EPOCHS)] = 0  # but up to this many at most, against overfitting

    # The data
    vocabulary_size: Annotated[int, Meta(ge=1, le=limits.VOCABULARY)] = limits.VOCABULARY
    least_count: Annotated[int, Meta(ge=1)] = 1  # rarer tokens become the unknown mark
    fully_known_works: tuple[str, ...] = ()  # titles whose tokens are all kept, however rare
    held_out_length: Annotated[int, Meta(ge=0)] = 0  # score only sentences up to this long; 0 for all
    rows: Annotated[int, Meta(ge=0)] = 0  # train on only this many pairs, sentences or items; 0 for all
    typos: Annotated[int, Meta(ge=0, le=100)] = 0  # fresh misspellings of each input in every epoch
    casual: Annotated[float, Meta(ge=0, le=1)] = 0.0  # share of inputs shown in lower case, without the full stop

    def changed(self, **changes: Any) -> "Recipe":
        """This recipe with other settings, each checked against its range. None leaves a setting as it is."""
        given = {name: value for name, value in changes.items() if value is not None}
        return settings.checked(Recipe, asdict(self) | given)

    def resized(self, hidden_size: int | None) -> "Recipe":
        """At another hidden size, with the learning rate that suits it."""
        recipe = self.changed(hidden_size=hidden_size)
        if not self.rate_falls_above:
            return recipe
        old_size = max(self.hidden_size, self.rate_falls_above)
        new_size = max(recipe.hidden_size, self.rate_falls_above)
        rate = self.learning_rate * old_size / new_size
        return replace(recipe, learning_rate=min(max(rate, LEAST_RATE), MOST_RATE))

    def as_compiled(self) -> "Recipe":
        """Equal for recipes that can share compiled code."""
        free = {
            "epochs": 1,
            "least_updates": 0,
            "fill_seconds": 0.0,
            "fill_epochs": 0,
            "learning_rate": 1.0,
            "rate_falls_above": 0,
            "seed": 0,
        }
        return replace(self, **free, **asdict(Initialisation()))  # type: ignore[arg-type]

    @property
    def initialisation(self) -> Initialisation:
        return Initialisation(self.embedding_scale, self.recurrent_scale, self.forget_bias, self.update_bias)

    def architecture(self, vocabulary_size: int, source_vocabulary_size: int) -> Architecture:
        is_transformer = self.cell == TRANSFORMER
        return Architecture(
            cell=self.cell,
            hidden_size=self.hidden_size,
            vocabulary_size=vocabulary_size,
            source_vocabulary_size=source_vocabulary_size,
            embedding_size=self.hidden_size if is_transformer else min(self.embedding_size, self.hidden_size),
            layers=self.layers,
            tied=self.tied,
            bidirectional=self.bidirectional,
            attention=self.attention,
            window=self.context if self.layout == "windows" else None,
            cache_length=self.context if is_transformer else 0,
        )


# What every tutorial does, and what suits Muon: for the recipes in tasks/ and shipped.py.
TUTORIAL: dict[str, Any] = {
    "classic": True,
    "schedule": "constant",
    "adam_betas": (0.9, 0.999),
    "dropout_each_step": True,
    "least_batches": 0,
    "further_epochs": 0,
}
MUON: dict[str, Any] = {"optimizer": "muon", "adam_betas": (0.9, 0.98)}
