"""Which model answers on a task page: a name, and the two sliders."""

from collections.abc import Sequence

import streamlit as st

from playground.analysis.holding import has_unit
from playground.checkpoints.checkpoint import Checkpoint
from playground.errors import Refusal
from playground.model import Model
from playground.networks.architecture import NETWORKS
from playground.recipes import settings
from playground.recipes.recipe import Recipe
from playground.training.jobs import EPOCH_STOPS
from playground.ui import library, runs, samples, state
from playground.ui.ladder import Choice, Ladder
from playground.ui.pages import TaskPage
from playground.ui.theme import say
from playground.ui.views import TaskView, View

HIDDEN_STOPS = (8, 16, 32, 64, 128, 256, 512)
FULL_LADDER = 4  # with this many values ready, a slider has no other stops between them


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


def offered_model(page: TaskPage[TaskView]) -> str:
    """The view's model, unless this page does not offer it to this visitor."""
    view, names = page.view, library.names_for(page)
    if view.model and view.model not in names:
        view.choose(None)
    return view.model or names[0]


def choose_model(page: TaskPage[TaskView], with_sliders: bool) -> Choice:
    view = page.view
    if trained := runs.collect(page):
        select(page, trained)
    name, names = offered_model(page), library.names_for(page)
    st.selectbox("Model", names, **state.bound(view, "model", name, lambda new: select(page, new), among=names))
    ladder = Ladder.of(name)
    _choose_network(view, ladder.family)

    sizes = _stops(ladder.sizes, HIDDEN_STOPS, may_skip=library.is_shipped(name))
    if view.hidden not in sizes:
        view.hidden = None
    ready_epochs = ladder.epochs(ladder.nearest_size(view.hidden))
    epoch_stops = _stops(ready_epochs, EPOCH_STOPS[1:], may_skip=True)
    if view.epochs is not None and view.epochs not in (*epoch_stops, *EPOCH_STOPS):
        view.epochs = None
    choice = ladder.choice(view)

    def move_hidden(size: int) -> None:
        view.choose(view.model, size, view.epochs)

    def move_epochs(epoch: int) -> None:
        """From one finished rung, Hidden size then leads to the next finished one, however long that trained."""
        is_last = epoch == ladder.last_epochs[choice.model.recipe.hidden_size]
        view.choose(view.model, view.hidden, None if is_last else epoch)

    if with_sliders:
        epoch_stops = sorted({*epoch_stops, choice.epochs})
        slider("hidden_size", sizes, **state.bound(view, "hidden", choice.hidden_size, move_hidden, among=sizes))
        slider("epochs", epoch_stops, **state.bound(view, "epochs", choice.epochs, move_epochs, among=epoch_stops))
        with st.container(key="wide-only"):
            say(f"Ready at once: hidden size {_listed(ladder.sizes)}; epochs {_listed(ready_epochs)}.")
    return choice


def forget_what_does_not_fit(view: View, model: Model) -> None:
    """A link may be older than its model, or mistyped."""
    if view.unit and not has_unit(model.checkpoint.architecture(model.member), view.unit):
        view.open(None)
    writable = range(len(model.tokeniser.vocabulary))
    if any(token not in writable or token in model.tokeniser.unwritable for token in view.steer):
        view.rewind()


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
