"""The network at the stepper's current step: unrolled, its state over time, its gates, its attention."""

from collections.abc import Sequence

import streamlit as st

from playground.decoding.trace import Trace
from playground.networks.cells import CELLS
from playground.ui import pictures, widgets
from playground.ui.spreadsheets import trace_table
from playground.ui.tasks import TaskPage
from playground.ui.theme import say


def choose_layer(page: TaskPage, trace: Trace) -> int:
    count = len(trace.states)
    if count == 1:
        return 0
    return int(st.radio("Layer", range(1, count + 1), horizontal=True, **page.kept(f"layer.{count}"))) - 1


def diagram(trace: Trace, source: Sequence[str], step: int) -> None:
    say("Each box is the same cell, a moment later. Follow the orange line: the chosen token becomes the next input.")
    pictures.unrolled(trace, source, step)


def states(page: TaskPage, trace: Trace, source: Sequence[str], step: int) -> None:
    say(
        "A column for each token and a row for each unit, sorted by when it peaks. "
        "Long streaks are things being remembered."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        layer, parts = choose_layer(page, trace), list(trace.states[0])
        part = st.radio("State", parts, horizontal=True, **page.kept("part")) if len(parts) > 1 else parts[0]
        widgets.csv_button("Download the trace", "trace.csv", lambda: trace_table(trace))
    pictures.states_over_time(trace, source, step, layer, part)


def gates(page: TaskPage, trace: Trace, step: int) -> None:
    cell, record = trace.architecture.cell, trace.step(max(0, step - 1))
    if CELLS[cell].gate_names:
        say(
            f"The gates at step {max(1, step)}. A gate is open where it is orange and shut where it is clear; "
            "σ keeps it between 0 and 1."
        )
    else:
        say(
            f"Step {max(1, step)}. A simple RNN has no gates: "
            "look how little of the state before survives in the new one."
        )
    layer = choose_layer(page, trace)
    drawing, equations = st.columns(2)
    with drawing:
        parts = {f"{name} before": values for name, values in record.before[layer].items()}
        pictures.unit_grids(
            parts | record.gates[layer] | record.state[layer], 440, 360, "The gates at this step", across=2
        )
    equations.code("\n".join(CELLS[cell].equations), language=None, wrap_lines=True)


def attention(trace: Trace, source: Sequence[str], step: int) -> None:
    if trace.attention is None:
        say(
            "This model has no attention: all that its decoder knows of the input is the state at step 0. "
            "Choose a model that has it, or switch Attention on under More settings and train.",
            "notice",
        )
        return
    say("Each row is an output token. The orange shows which input tokens the decoder looked at as it chose it.")
    pictures.attention_map(trace, source, step)
