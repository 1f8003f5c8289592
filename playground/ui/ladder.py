"""The hidden sizes and epochs at which a model has weights, and the nearest to those that are asked for."""

from dataclasses import dataclass

from playground.checkpoints.checkpoint import Checkpoint
from playground.checkpoints.families import same_family
from playground.model import Model
from playground.ui import library
from playground.ui.views import View


@dataclass(frozen=True)
class Choice:
    model: Model  # the nearest to what the sliders ask for
    hidden_size: int
    epochs: int

    @property
    def is_exact(self) -> bool:
        return (self.hidden_size, self.epochs) == (self.model.recipe.hidden_size, self.model.epoch)


@dataclass(frozen=True)
class Ladder:
    family: Checkpoint
    ready: dict[tuple[int, int], Checkpoint]  # for each hidden size and epoch, the checkpoint that holds its weights
    last_epochs: dict[int, int]  # for each hidden size

    @classmethod
    def of(cls, name: str) -> "Ladder":
        """A user's runs that differ only in hidden size and epochs make one ladder."""
        family = library.checkpoint(name)
        relatives = [family]
        if not library.is_shipped(name):
            relatives += [other for other in library.saved_checkpoints() if same_family(family, other)]
        ready: dict[tuple[int, int], Checkpoint] = {}
        last_epochs = {}
        for relative in reversed(relatives):
            for member in relative.manifest.members:
                ready |= {(member.recipe.hidden_size, epoch): relative for epoch in member.snapshots}
                last_epochs[member.recipe.hidden_size] = member.snapshots[-1]
        return cls(family, ready, last_epochs)

    @property
    def sizes(self) -> set[int]:
        return set(self.last_epochs)

    def epochs(self, hidden_size: int) -> set[int]:
        return {epoch for size, epoch in self.ready if size == hidden_size}

    def nearest_size(self, wanted: int | None) -> int:
        if not wanted or wanted < 0:
            return self.family.best.recipe.hidden_size
        return min(self.last_epochs, key=lambda size: max(size, wanted) / min(size, wanted))

    def choice(self, view: View) -> Choice:
        size = self.nearest_size(view.hidden)
        epochs = self.last_epochs[size] if view.epochs is None else view.epochs
        epoch = min(sorted(self.epochs(size)), key=lambda each: abs(each - epochs))
        return Choice(library.model(self.ready[size, epoch], size, epoch), view.hidden or size, epochs)
