"""Models: every shipped and saved model, and what can be done with one."""

import streamlit as st

from playground.ui import access, library, managing, widgets
from playground.ui.tabs import card
from playground.ui.theme import say

st.title("Models", anchor=False)
managing.collect_run()
names = list(library.folders())
if st.session_state.get("model", names[0]) not in names:
    st.session_state["model"] = names[0]
with st.sidebar:
    name = st.selectbox("Model", names, key="model", bind="query-params", persist_state="session")
    if access.is_presenter():
        managing.actions(name)

with widgets.refusals():
    model = library.best(name)
    say(name, "label")
    card.curves(model)
    card.card(model)

st.subheader("All models", anchor=False)
managing.overview(names)

st.subheader("Compare", anchor=False)
say(
    "Perplexities compare only between models with the same tokens and data. "
    "The gap between a model's two curves always tells how much it memorised."
)
if chosen := st.multiselect("Models to compare", names, max_selections=6, key="compare"):
    with widgets.refusals():
        card.perplexity_curves([library.checkpoint(each) for each in chosen])
