"""Models: every shipped and saved model, and what can be done with one."""

import streamlit as st

from playground.ui import frame, library, managing, state
from playground.ui.pages import MODELS
from playground.ui.sections import about
from playground.ui.theme import lesson, refusals

MOST_COMPARED = 6

view = MODELS.view
names = list(library.folders())
if view.model not in names:
    view.model = None
name = view.model or names[0]
view.compare = tuple(each for each in dict.fromkeys(view.compare) if each in names)[:MOST_COMPARED]


def compare(chosen: list[str]) -> None:
    view.compare = tuple(chosen)


with frame.rail():
    st.selectbox("Model", names, **state.bound(view, "model", name, among=names))
    managing.actions(name)

with refusals():
    about.section(library.best(name))

lesson("All models", "Those that ship with the app, and then yours, newest first.")
managing.overview()

lesson(
    "Compare",
    "Perplexities compare only between models with the same tokens and data. "
    "The gap between a model's two curves always tells how much it memorised.",
)
binding = state.bound(view, "compare", list(view.compare), compare, among=names)
st.multiselect("Models to compare", names, max_selections=MOST_COMPARED, **binding)
if view.compare:
    with refusals():
        about.perplexity_curves([library.checkpoint(each) for each in view.compare])
