"""Inside: holding a unit, finding one, what mattered to a prediction, and where attention went."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
import streamlit as st

from playground.analysis.probes import influence
from playground.decoding.trace import Trace
from playground.figures import charts, passages, tables
from playground.figures.events import Clicked, Event, unit_name
from playground.figures.shapes import signed
from playground.model import Model
from playground.networks.cells import CELLS
from playground.spreadsheets import trace_table
from playground.ui import answers, figure, library, samples, state, widgets
from playground.ui.pages import NEXT_CHARACTER
from playground.ui.theme import lesson, say
from playground.ui.views import LanguageView, TaskView

SideBySide = Callable[[Mapping[str, Model]], None]  # shows what each of these named models makes of the page's input

HOLDS = {"h": (-1.0, -0.5, 0.0, 0.5, 1.0), "c": (-3.0, -1.0, 0.0, 1.0, 3.0)}
MEMORY_SPAN = 30  # tokens
NOTICEABLE = 0.02  # of the probability


def quote_unit() -> LanguageView:
    return LanguageView(
        model="war-and-peace",
        text="He smiled. He was very glad to see her again.",
        section="Inside",
        feature="quotes",
        unit=samples.QUOTE_UNIT,
    )


def of_language_model(
    view: LanguageView, free: Model, trace: Trace, time: int, side_by_side: SideBySide
) -> list[Callable[[], None]]:
    """`free` is the model with no unit held."""
    return [
        partial(hold, view, free, side_by_side),
        partial(find_a_unit, view, free),
        partial(memory, answers.holding(free, view), trace, time),
        partial(surprise, view, trace),
        partial(numbers, trace),
    ]


def hold(view: TaskView, model: Model, side_by_side: SideBySide) -> None:
    if model.recipe.cell not in CELLS:
        return
    if not view.unit:
        lesson("Open a unit", "Click any square in the figure to see the cell behind it, and to hold it at a value.")
        return
    lesson("Hold", f"Set {unit_name(view.unit)}, to one value after every token, whatever its cell computes.")
    values = sorted({*HOLDS[view.unit.part], *([] if view.hold is None else [view.hold])})
    options: dict[str, float | None] = {"Free": None} | {f"{value:g}".replace("-", "−"): value for value in values}
    shown = next(name for name, value in options.items() if value == view.hold)

    def change(name: str) -> None:
        view.hold = options[name]

    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        binding = state.bound(view, "hold", shown, change, among=values)
        st.segmented_control("Hold it at", list(options), required=True, label_visibility="collapsed", **binding)
        if isinstance(view, LanguageView) and view.unit in dict(answers.search(model)[1].get(view.feature or "", [])):
            st.toggle(f"With the others that track {view.feature}", **state.bound(view, "few"))
    if view.hold is not None:
        side_by_side({"Free": model, "Held": answers.holding(model, view)})


def find_a_unit(view: LanguageView, model: Model) -> None:
    lesson("Find a unit", "Search every layer and every part of the state. Nobody told these units what to track.")
    passage, matches = answers.search(model)
    if view.feature not in matches:
        view.feature = None

    def look_for(feature: str | None) -> None:
        view.feature = feature
        view.open(matches[feature][0][0] if feature else None)

    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        binding = state.bound(view, "feature", change=look_for, among=list(matches))
        st.pills("A unit that tracks", list(matches), label_visibility="collapsed", **binding)
        example = quote_unit()
        is_offered = library.is_shipped(str(example.model)) and view.unit != example.unit
        if is_offered and st.button("Example: the quote unit of war-and-peace", type="tertiary"):
            NEXT_CHARACTER.open(example)
    if view.feature:
        found = {unit: f"{unit_name(unit)} :gray[{signed(correlation)}]" for unit, correlation in matches[view.feature]}
        binding = state.bound(view, "unit", view.unit if view.unit in found else None, view.open, among=found)
        st.pills("The best, with their correlations", list(found), format_func=found.__getitem__, **binding)
    if view.unit:
        figure.show(passages.unit_figure(passage, view.unit), "passage")
        say(f"A longer passage, painted with {unit_name(view.unit)}: orange is positive and blue negative.")


def memory(model: Model, trace: Trace, time: int) -> None:
    tokens = trace.fed[1 : time + 1]
    if not tokens:
        return
    moved = influence(model.runner, tokens, MEMORY_SPAN)
    reach = "No single one moves as much as 2% of it."
    if moved.max() >= NOTICEABLE:
        reach = f"The farthest that moves 2% of it is {len(moved) - int(np.argmax(moved >= NOTICEABLE))} back."
    lesson(
        "Memory",
        f"Each token is replaced in turn. The more orange, the more step {time + 1}'s prediction moves. {reach}",
    )
    figure.show(passages.influence_figure(trace, time, moved), "memory")
    widgets.plot(charts.lines, tables.influence(moved), 190, x_title="tokens back", y_title="share that moves")


def surprise(view: TaskView, trace: Trace) -> None:
    if not trace.chosen:
        return
    lesson("Surprise", "The more orange a token, the less the model expected it. Click one to take the figure there.")

    def on_event(event: Event) -> None:
        if isinstance(event, Clicked):
            view.step = int(event.detail)

    figure.show(passages.surprise_figure(trace), "surprise", on_event=on_event)


def attention(trace: Trace) -> None:
    hint = "Each row is an output token. The green shows which input tokens the decoder looked at as it chose it."
    if max(len(trace), len(trace.source_tokens)) > tables.MOST_ATTENDED:
        hint += f" Only the first {tables.MOST_ATTENDED} of each are drawn."
    lesson("Attention", hint)
    widgets.plot(charts.attention, tables.attention(trace), 90 + 26 * min(len(trace), tables.MOST_ATTENDED))


def numbers(trace: Trace) -> None:
    lesson("The numbers", "A row for each step, and a column for each unit of the state.")
    widgets.csv_button("Download the trace", "trace.csv", lambda: trace_table(trace))
