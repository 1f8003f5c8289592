"""The sidebar of a task page: which model answers, chosen by its name and the two sliders."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import streamlit as st

from playground.checkpoints.checkpoint import Checkpoint
from playground.checkpoints.families import same_family
from playground.errors import Refusal
from playground.model import Model
from playground.recipes import settings
from playground.recipes.recipe import Recipe
from playground.training.jobs import EPOCH_STOPS
from playground.ui import access, library, training
from playground.ui.tasks import TaskPage
from playground.ui.theme import say

HIDDEN_STOPS = (8, 16, 32, 64, 128, 256, 512)
FULL_LADDER = 4  # with this many values ready, a slider has no other stops between them


@dataclass(frozen=True)
class Choice:
    model: Model
    stale: bool  # the sliders ask for weights that do not exist, and this is the last model that did


def select(page: TaskPage, name: str) -> None:
    """Choose a model, and move the sliders to its best member."""
    page.set(model=name, shown=None)
    try:
        best = library.checkpoint(name).best
    except Refusal:
        return
    page.set(hidden=best.recipe.hidden_size, epochs=best.snapshots[-1])


def open_sidebar(page: TaskPage) -> Choice:
    if trained := training.collect(page):
        select(page, trained)
    names = library.names_for(page)
    if page.get("model", names[0]) not in names:
        select(page, names[0])
    with st.sidebar:
        name = st.selectbox(
            "Model", names, **page.linked("model", names[0]), on_change=lambda: select(page, page.get("model"))
        )
    family = library.checkpoint(name)
    relatives = _relatives(family)
    with st.sidebar:
        hidden_size, epochs = _sliders(page, family, relatives)
        holders = [c for c in relatives if (member := c.member(hidden_size)) and epochs in member.snapshots]
        if holders:
            page.set(shown=(holders[0].name, hidden_size, epochs))
    # The Train button reads its data to estimate the wait, so the frame draws it after the answer.
    st.session_state["train_panel"] = partial(training.panel, page, family, epochs, needed=not holders)
    if (shown := page.get("shown")) and shown[0] in names:
        return Choice(library.model(library.checkpoint(shown[0]), *shown[1:]), stale=not holders)
    return Choice(library.best(name), stale=True)


def _relatives(family: Checkpoint) -> list[Checkpoint]:
    """A saved run, and the others that differ from it only in hidden size and epochs."""

    if library.is_shipped(family.name):
        return [family]
    return [family, *(other for other in library.saved_checkpoints() if same_family(family, other))]


def _sliders(page: TaskPage, family: Checkpoint, relatives: list[Checkpoint]) -> tuple[int, int]:
    members = [member for each in relatives for member in each.manifest.members]
    sizes = {member.recipe.hidden_size for member in members}

    def slider(name: str, key: str, ready: set[int], usual: Sequence[int], value: int) -> int:
        is_ladder = len(ready) >= FULL_LADDER and (name == "epochs" or library.is_shipped(family.name))
        stops = ready | {stop for stop in usual if not (is_ladder and min(ready) < stop < max(ready))}
        if page.get(key, value) not in stops:
            page.set(**{key: value})
        declared = settings.declared(Recipe)[name]
        return st.select_slider(
            declared.title, sorted(stops), value, help=declared.help, **page.linked(key, value), on_change=moved
        )

    def moved() -> None:
        """From one finished rung, Hidden size leads to the next finished one, however long that trained."""
        _, size, epochs = page.get("shown") or (None, 0, 0)
        old, new = family.member(size), family.member(page.get("hidden"))
        if old and new and page.get("epochs") == epochs == old.snapshots[-1]:
            page.set(epochs=new.snapshots[-1])

    hidden_size = slider("hidden_size", "hidden", sizes, HIDDEN_STOPS, family.best.recipe.hidden_size)
    rung = family.member(hidden_size) or family.best
    peers = [rung] if library.is_shipped(family.name) else members
    snapshots = {epoch for member in peers for epoch in member.snapshots}
    epochs = slider("epochs", "epochs", snapshots, EPOCH_STOPS[1:], rung.snapshots[-1])
    listed = ", ".join(map(str, sorted(snapshots))) if len(snapshots) <= 6 else f"{min(snapshots)} to {max(snapshots)}"
    say(f"Ready at once: hidden size {', '.join(map(str, sorted(sizes)))}; epochs {listed}.")
    return hidden_size, epochs


def heading(page: TaskPage, choice: Choice) -> None:
    """The page's title, and which model answers."""
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(page.title, anchor=False, width="content")
        if choice.stale:
            offer = "Press Train to make them." if access.is_presenter() else "Move the sliders back."
            say(f"No weights for those sliders. {offer} Showing {choice.model.label}.", "notice")
        else:
            say(f"Answered by {choice.model.label}")


@contextmanager
def answer_area(choice: Choice) -> Iterator[None]:
    """Dimmed while the sliders point past the weights that exist."""
    with st.container(key="answer", gap="xsmall"):
        yield
    if choice.stale:
        st.html("<style>.st-key-answer { opacity: 0.45; }</style>")
