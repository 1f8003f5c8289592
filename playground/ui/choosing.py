"""Which model answers on a task page: a name, and the two sliders."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from playground.checkpoints.checkpoint import Checkpoint
from playground.checkpoints.families import same_family
from playground.errors import Refusal
from playground.model import Model
from playground.networks.architecture import NETWORKS
from playground.recipes import settings
from playground.recipes.recipe import Recipe
from playground.training.jobs import EPOCH_STOPS
from playground.ui import library, runs, samples, state
from playground.ui.pages import TaskPage
from playground.ui.theme import say
from playground.ui.views import TaskView

HIDDEN_STOPS = (8, 16, 32, 64, 128, 256, 512)
FULL_LADDER = 4  # with this many values ready, a slider has no other stops between them


@dataclass(frozen=True)
class Choice:
    model: Model  # the nearest to what the sliders ask for
    hidden_size: int
    epochs: int

    @property
    def is_exact(self) -> bool:
        return (self.hidden_size, self.epochs) == (self.model.recipe.hidden_size, self.model.epoch)


def select(page: TaskPage[TaskView], name: str) -> None:
    """An example gives way to one that suits the new model. What the user typed stays."""
    view = page.view
    if view.text not in _examples(page, name) and view.text in _examples(page, view.model or page.models[0]):
        view.write(None)
    view.choose(name)
    view.rewind()


def _examples(page: TaskPage[TaskView], name: str) -> dict[str, str]:
    try:
        return samples.examples_for(library.best(name), page)
    except Refusal:
        return {}


def choose_model(page: TaskPage[TaskView], with_sliders: bool) -> Choice:
    view = page.view
    names = library.names_for(page)
    if trained := runs.collect(page):
        select(page, trained)
    if view.model and view.model not in names:
        view.choose(None)
    name = view.model or names[0]
    st.selectbox("Model", names, **state.bound(view, "model", name, lambda new: select(page, new), among=names))

    is_shipped = library.is_shipped(name)
    family = library.checkpoint(name)
    relatives = [family]
    if not is_shipped:
        relatives += [other for other in library.saved_checkpoints() if same_family(family, other)]
    # For each hidden size and epoch that has weights, the checkpoint that holds them.
    ready: dict[tuple[int, int], Checkpoint] = {}
    last_epochs: dict[int, int] = {}
    for relative in reversed(relatives):
        for member in relative.manifest.members:
            ready |= {(member.recipe.hidden_size, epoch): relative for epoch in member.snapshots}
            last_epochs[member.recipe.hidden_size] = member.snapshots[-1]

    _choose_network(view, family)
    sizes = _stops(set(last_epochs), HIDDEN_STOPS, may_skip=is_shipped)
    if view.hidden not in sizes:
        view.hidden = None
    hidden_size = view.hidden or family.best.recipe.hidden_size
    nearest_size = min(last_epochs, key=lambda size: max(size / hidden_size, hidden_size / size))
    ready_epochs = {epoch for size, epoch in ready if size == nearest_size}
    epoch_stops = _stops(ready_epochs, EPOCH_STOPS[1:], may_skip=True)
    if view.epochs is not None and view.epochs not in (*epoch_stops, *EPOCH_STOPS):
        view.epochs = None
    last_epoch = last_epochs[nearest_size]
    epochs = last_epoch if view.epochs is None else view.epochs

    def move_hidden(size: int) -> None:
        view.choose(view.model, size, view.epochs)

    def move_epochs(epoch: int) -> None:
        """From one finished rung, Hidden size then leads to the next finished one, however long that trained."""
        view.choose(view.model, view.hidden, None if epoch == last_epoch else epoch)

    if with_sliders:
        epoch_stops = sorted({*epoch_stops, epochs})
        slider("hidden_size", sizes, **state.bound(view, "hidden", hidden_size, move_hidden, among=sizes))
        slider("epochs", epoch_stops, **state.bound(view, "epochs", epochs, move_epochs, among=epoch_stops))
        with st.container(key="wide-only"):
            say(f"Ready at once: hidden size {_listed(set(last_epochs))}; epochs {_listed(ready_epochs)}.")
    nearest_epoch = min(sorted(ready_epochs), key=lambda epoch: abs(epoch - epochs))
    return Choice(library.model(ready[nearest_size, nearest_epoch], nearest_size, nearest_epoch), hidden_size, epochs)


def _choose_network(view: TaskView, family: Checkpoint) -> None:
    """Where a model holds several kinds of network, each has a hidden size of its own."""
    sizes = {member.recipe.cell: member.recipe.hidden_size for member in family.manifest.members}
    if len(sizes) > 1:
        cells = [cell for cell in NETWORKS if cell in sizes]
        shown = next((cell for cell in cells if sizes[cell] == (view.hidden or family.best.recipe.hidden_size)), None)
        binding = state.bound(view, "hidden", shown, lambda cell: view.choose(view.model, sizes.get(cell)), among=cells)
        st.pills("Network", cells, format_func=NETWORKS.__getitem__, **binding)


def slider(name: str, stops: Sequence[int], **binding: object) -> None:
    declared = settings.declared(Recipe)[name]
    st.select_slider(declared.title, stops, help=declared.help, **binding)  # type: ignore[call-overload]


def _stops(ready: set[int], usual: Sequence[int], may_skip: bool) -> list[int]:
    if may_skip and len(ready) >= FULL_LADDER:
        usual = [stop for stop in usual if not min(ready) < stop < max(ready)]
    return sorted({*ready, *usual})


def _listed(values: set[int]) -> str:
    return ", ".join(map(str, sorted(values))) if len(values) <= 6 else f"{min(values)} to {max(values)}"
