"""All that decides what a page shows. None leaves a choice to the model, or to the recipe."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from playground.analysis.units import Unit
from playground.corpora.puzzles import PUZZLES
from playground.decoding.options import DecodeOptions
from playground.decoding.sampling import Sampling
from playground.game.solo import ROUNDS_A_GAME
from playground.recipes.recipe import Recipe
from playground.ui.state import like

Section = Literal["Inside", "Alternatives", "Compare", "Train", "About"]
Start = Literal["default", "classic", "same", "further", "english"]
Source = Literal["named", "model", "list", "upload", "paste"]
LabSection = Literal["Inside", "State space", "Cost", "About"]
Activity = Literal["Guess", "Train on the room", "Prune the list", "Play alone"]
SENTENCES, ITEMS = 3, 24  # that Generate writes: of running text, and of a list
MOST_SEEDS = 5
Seeds = Annotated[int, Meta(ge=1, le=MOST_SEEDS)]


@dataclass
class Mode:
    """Shared by all the pages."""

    present: bool = False  # whether the page is shown on the stage
    tour: int | None = None  # the stop that is on the stage in its place, from 1


@dataclass
class TrainForm:
    start: Start | None = None
    source: Source | None = None
    corpus: str | None = None  # of the named ones
    swap: bool = False
    hidden_size: int | None = like(Recipe, "hidden_size", None)
    epochs: int | None = like(Recipe, "epochs", None)
    cell: str | None = like(Recipe, "cell", None)
    layers: int | None = like(Recipe, "layers", None)
    dropout: float | None = like(Recipe, "dropout", None)
    learning_rate: float | None = like(Recipe, "learning_rate", None)
    context: int | None = like(Recipe, "context", None)
    seed: int | None = like(Recipe, "seed", None)
    attention: bool | None = None
    bidirectional: bool | None = None
    tokens: str | None = like(Recipe, "tokens", None)
    is_list: bool | None = None
    effort: Literal["quick", "good"] | None = None
    cells: tuple[str, ...] = ()  # with these, the sizes or more seeds, the run is a sweep
    sizes: tuple[int, ...] = ()
    seeds: Seeds = 1


@dataclass
class View:
    """A model, an input, and how the figure of its answer stands."""

    model: str | None = None
    hidden: int | None = None
    epochs: int | None = None
    text: str | None = None
    step: int | None = None
    steer: tuple[int, ...] = ()  # the token ids that the output must begin with
    unit: Unit | None = None  # the one whose cell is open
    all_units: bool = False

    def rewind(self) -> None:
        """The answer is another one now."""
        self.step = None
        self.steer = ()

    def write(self, text: str | None) -> None:
        self.text = text
        self.rewind()

    def open(self, unit: Unit | None) -> None:
        self.unit = unit

    def choose(self, model: str | None, hidden: int | None = None, epochs: int | None = None) -> None:
        if (model, hidden) != (self.model, self.hidden):
            self.open(None)
        self.model = model
        self.hidden = hidden
        self.epochs = epochs
        self.steer = ()


@dataclass
class TaskView(View):
    section: Section | None = None
    hold: Annotated[float, Meta(ge=-10, le=10)] | None = None  # the value at which the open unit is held
    other: str | None = None  # the model to compare with
    train: TrainForm = field(default_factory=TrainForm)

    def open(self, unit: Unit | None) -> None:
        super().open(unit)
        self.hold = None


@dataclass
class LanguageView(TaskView):
    temperature: float = like(Sampling, "temperature")
    top_k: int = like(Sampling, "top_k")
    top_p: float = like(Sampling, "top_p")
    seed: int = like(Sampling, "seed")
    sentence: Annotated[int, Meta(ge=1, le=ITEMS)] = 1  # the one that the figure shows
    feature: str | None = None  # what Find a unit looks for
    few: bool = False  # whether the other units that it found are held too

    def roll_again(self) -> None:
        """Steering was of the sentences that the old dice gave."""
        self.steer = ()

    @property
    def sampling(self) -> Sampling:
        return Sampling(self.temperature, self.top_k, self.top_p, self.seed)


@dataclass
class TranslatorView(TaskView):
    beam: int = like(DecodeOptions, "beam", 4)
    right: str | None = None  # the output that the teacher gives
    typos: str = ""

    def write(self, text: str | None) -> None:
        super().write(text)
        self.right = None

    def steer_to(self, tokens: list[int], step: int, token_id: int) -> None:
        """Pick this token at a step of an output."""
        if tokens[step - 1 : step] != [token_id]:
            self.steer = (*tokens[: step - 1], token_id)
        self.step = step


@dataclass
class LabView(View):
    """Its text is a case of the puzzle."""

    puzzle: str = field(default="remember", metadata={"type": Literal[tuple(PUZZLES)]})
    length: int | None = like(Recipe, "length", None)
    hidden: int | None = like(Recipe, "hidden_size", None)
    epochs: int | None = like(Recipe, "epochs", None)
    seeds: Seeds = 1
    forget_bias: float | None = like(Recipe, "forget_bias", None)
    recurrent_scale: float | None = like(Recipe, "recurrent_scale", None)
    clip: float | None = like(Recipe, "clip", None)
    at: Annotated[int, Meta(ge=0)] | None = None  # the epoch whose gradient is drawn, if not the last
    section: LabSection | None = None
    network: str = like(Recipe, "cell", "lstm")


@dataclass
class PlayView:
    """The room's game is the server's. The solo game is all here, so a reload keeps its score."""

    activity: Activity | None = None  # None is whichever the room is at
    hidden: int | None = None
    game: Annotated[int, Meta(ge=0, le=10**6)] = 0
    guesses: Annotated[str, Meta(pattern=r"\A[a-z ]*\Z", max_length=ROUNDS_A_GAME)] = ""
    revealed: bool = False  # whether the last guess is still on show


@dataclass
class ModelsView:
    model: str | None = None
    compare: tuple[str, ...] = ()
