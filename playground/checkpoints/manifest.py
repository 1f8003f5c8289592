"""What model.json holds. docs/checkpoint-format.md describes the same."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from playground.analysis.scores import Point, Scores
from playground.corpora.corpus import SWAPPED
from playground.recipes.recipe import Recipe
from playground.text.tokeniser import Tokenisers

FORMAT_VERSION = 2

# No name in a manifest can lead out of its folder.
FileName = Annotated[str, Meta(pattern=r"\A[a-z0-9-]+\.(json|safetensors)\Z")]
Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


@dataclass(frozen=True)
class Member:
    """One training run: a checkpoint has one for each hidden size."""

    recipe: Recipe
    snapshots: Annotated[tuple[int, ...], Meta(min_length=1)]  # the epochs whose weights are kept
    history: tuple[Point, ...]
    scores: Scores | None = None  # of the last snapshot as it is stored
    seconds: float = 0.0
    stopped: bool = False  # then its last epoch may be incomplete


@dataclass(frozen=True)
class Data:
    name: str
    credit: str
    split: str
    notes: tuple[str, ...]
    training_tokens: int
    fingerprint: str  # equal for runs on equal data

    @property
    def corpus_name(self) -> str:
        """As the catalogue has it, whichever way round it was read."""
        return self.name.removesuffix(SWAPPED)

    @property
    def is_swapped(self) -> bool:
        return self.name.endswith(SWAPPED)


@dataclass(frozen=True)
class Manifest:
    format_version: int
    data: Data
    members: Annotated[tuple[Member, ...], Meta(min_length=1)]  # the best last
    tokenisers: Tokenisers
    files: dict[FileName, Digest]
    parent: str | None = None  # the model that this one was trained further from
