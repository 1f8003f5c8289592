"""A small page around the figure: a text box, examples, a slider, and a list of what was reported."""

import streamlit as st

import playground
from playground.figures.events import Opened, Picked, Stepped, Unfolded
from playground.figures.network import network_figure
from playground.ui.figure import show

st.set_page_config(layout="wide")
state = st.session_state
state.setdefault("events", [])
state.setdefault("step", int(st.query_params["step"]) if "step" in st.query_params else None)
state.setdefault("text", st.query_params.get("text", "the cat sat"))


def on_event(event):
    state.events.append(event)
    match event:
        case Stepped(step):
            state.step = step
        case Opened(unit):
            state.unit = unit
        case Unfolded(all_units):
            state.all_units = all_units


model = st.cache_resource(playground.load)(st.query_params.get("model", "english-classic"))
st.sidebar.slider("Size", 0, 10, 5)
st.sidebar.pills(
    "Examples", ["one more", "and another"], key="example", on_change=lambda: state.update(text=state.example)
)
st.sidebar.button("Go to 2", on_click=lambda: state.update(step=2))
text = st.text_input("Text", key="text", live=True, label_visibility="collapsed")
answer = model.translate(text) if model.runner.tokenisers.source else model.predict(text)
figure = network_figure(
    answer.trace,
    model.name,
    opened=state.get("unit"),
    all_units=state.get("all_units", False),
    compact="compact" in st.query_params,
    autoplay="autoplay" in st.query_params,
)
show(figure, "figure", state.step, on_event)
st.text(f"Picked: {[(event.step, event.token_id) for event in state.events if isinstance(event, Picked)]}")
st.text(f"Python has step {state.step} of “{text}”")
