"""Back, Next, Play and a slider through the steps of a trace, and what happened at the current one."""

import time
from collections.abc import Callable, Sequence

import streamlit as st

from playground.decoding.trace import Trace
from playground.results import by_name
from playground.ui import charts, pictures
from playground.ui.tasks import TaskPage
from playground.ui.theme import chips, say

SECONDS_A_STEP = 1.0
CANDIDATES = 6
HEIGHT = 200


def controls(page: TaskPage, last: int, first: int = 1) -> int:
    """The current step, from 0 to `last`. It opens at `first`; step 0 is before any token is fed."""

    def move(by: int) -> None:
        page.set(step=min(max(page.get("step", 1) + by, 0), last), playing=False)

    def play() -> None:
        page.set(playing=not page.get("playing"), stepped=time.monotonic())
        if page.get("playing") and page.get("step") == last:
            page.set(step=0)

    if page.get("playing") and time.monotonic() - page.get("stepped") > SECONDS_A_STEP * 0.8:
        page.set(step=min(page.get("step", 1) + 1, last), stepped=time.monotonic())
        page.set(playing=page.get("step") < last)
    if page.get("first", first) != first:  # another start: go to the first token that the network chose
        page.set(step=first)
    page.set(first=first)
    if page.get("step", 1) > last:
        page.set(step=last)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Back", shortcut="Left", on_click=move, args=(-1,))
        st.button("Next", shortcut="Right", on_click=move, args=(1,), type="primary")
        st.button("Pause" if page.get("playing") else "Play", on_click=play, key=page.key("play"), width=76)
        # A select_slider keeps its place when the output, and so its range, changes.
        step = st.select_slider(
            "Step",
            range(last + 1),
            min(first, last),
            label_visibility="collapsed",
            **page.linked("step", min(first, last)),
            on_change=lambda: page.set(playing=False),
        )
    if page.get("playing"):
        st.fragment(_tick, run_every=SECONDS_A_STEP)(page)
    return int(step)


def _tick(page: TaskPage) -> None:
    if time.monotonic() - page.get("stepped") > SECONDS_A_STEP * 0.8:
        st.rerun()


def current_step(
    page: TaskPage,
    trace: Trace,
    step: int,
    source: Sequence[str] = (),
    given: int = 0,
    on_pick: Callable[[int], None] | None = None,
) -> None:
    """The first `given` tokens were typed by the user, not chosen by the network."""
    record = trace.step(max(0, step - 1))
    written = [trace.vocabulary[number] for number in trace.chosen[:step]]
    story, state, choice = st.columns([3, 4, 4], gap="medium")
    with story:
        say(f"Step {step} of {len(trace)}", "label")
        if step:
            assert record.chosen
            rows = {
                "Fed in": chips([record.fed]),
                "Argmax": chips([record.argmax.token], 0 if record.chosen == record.argmax else None),
            }
            if not source or record.chosen != record.argmax:
                rows["Given" if step <= given else "Steered" if source else "Sampled"] = chips([record.chosen.token], 0)
            rows["So far"] = chips(written[-24:], min(step, 24) - 1)
        else:
            rows = {"Read": chips(source)} if source else {}
        cells = "".join(f"<span>{name}</span><div>{value}</div>" for name, value in rows.items())
        st.html(f'<div class="flow">{cells}</div>')
    with state:
        say(
            "Hidden state" if step else "The state that the encoder hands over" if source else "The blank state",
            "label",
        )
        pictures.unit_grids(
            by_name(record.state if step else record.before), 320, HEIGHT, "The hidden state at this step"
        )
        say("The network's memory, a square for each unit. Watch it change with each token.")
    with choice:
        say("Top candidates", "label")
        if not step:
            say("Nothing is chosen yet. Press Next to feed in the start mark.")
            return
        assert record.chosen
        shown = trace.candidates(step - 1, CANDIDATES)
        shown[-1] = shown[-1] if record.chosen in shown else record.chosen
        marks = {record.chosen.id: "given" if step <= given else "chosen", record.argmax.id: "argmax"}
        charts.bars(shown, HEIGHT, marks=marks, lit=record.chosen.id, on_pick=on_pick, key=page.key("candidates"))
        say(
            "The argmax is the longest bar. "
            + ("Click another to steer the decoder." if on_pick else "Sampling rolls dice, so orange can be any bar.")
        )
