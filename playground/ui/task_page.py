"""What the task pages share: the model in the rail, the input, the figure, and the sections below it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st

from playground.analysis.units import Unit
from playground.figures.events import Event, Opened, Picked, Stepped, Unfolded
from playground.model import Model
from playground.results import Generation, Result
from playground.ui import access, answers, figure, frame, state
from playground.ui.choosing import choose_model, forget_what_does_not_fit
from playground.ui.ladder import Choice
from playground.ui.pages import TaskPage
from playground.ui.sections import about, train
from playground.ui.theme import refusals, say
from playground.ui.views import Section, TaskView, View

Lesson = Callable[[], None]
Lessons = Mapping[Section, Sequence[Lesson]]
SECTIONS: Sequence[Section] = ("Inside", "Alternatives", "Compare", "Train", "About")


@dataclass(frozen=True)
class Answer:
    result: Result
    on_pick: Callable[[int, int], None]  # is told the step, and the id of the candidate that was clicked
    lessons: Lessons
    compact: bool = False
    below: Lesson | None = None  # what stands between the figure and the sections


def arrange(page: TaskPage[TaskView], answer_with: Callable[[Model], Answer | None]) -> None:
    """`answer_with` draws the input and the answer in words, and returns what the figure and the sections show."""
    view = page.view
    is_training = view.section == "Train"
    with frame.rail():
        choice = choose_model(page, with_sliders=not is_training)
    model = choice.model
    if is_training:
        with st.container(key="training"):
            _section_bar(view)
            train.section(page, model)
        return

    forget_what_does_not_fit(view, model)
    answer = None
    with st.container(key="answer" if choice.is_exact else "stale-answer", gap="xsmall"):
        if not choice.is_exact:
            _offer_to_train(page, choice)
        with refusals():
            answer = answer_with(model)
        if answer:
            download = network(view, answer, answers.held_units(model, view))
        if answer and answer.below:
            answer.below()
    with st.container(key="section-row", horizontal=True, vertical_alignment="center"):
        _section_bar(view)
        if answer:
            download()
    with st.container(key="section"):
        if view.section == "About":
            about.section(model)
        lessons = answer.lessons.get(view.section, ()) if answer and view.section else ()
        for lesson in lessons:
            with refusals():
                lesson()


def network(
    view: View, answer: Answer, held: Mapping[Unit, float] | None = None, autoplay: bool = False
) -> Callable[[], object]:
    """Draws the figure, and returns what draws the button to download it."""
    drawn = answer.result.figure(
        opened=view.unit,
        held=held,
        all_units=view.all_units,
        compact=answer.compact,
        autoplay=autoplay,
    )

    def on_event(event: Event) -> None:
        match event:
            case Stepped(step):
                view.step = step
            case Picked(step, token_id) if token_id not in answer.result.trace.unwritable:
                answer.on_pick(step, token_id)
            case Opened(unit):
                view.open(unit)
                if unit and isinstance(view, TaskView):
                    view.section = "Inside"
            case Unfolded(all_units):
                view.all_units = all_units

    figure.show(drawn, f"figure-{id(view)}", view.step, on_event)
    return partial(
        st.download_button,
        "Save as HTML",
        drawn.document,
        "figure.html",
        "text/html",
        on_click="ignore",
        type="tertiary",
    )


def steer_generation(view: View, written: Generation, step: int, token_id: int) -> None:
    """A token picked within the start becomes its end."""
    typed = len(written.start_tokens)
    if step <= typed:
        view.write("".join(written.start_tokens[: step - 1]) + written.runner.tokenisers.target.decode([token_id]))
    elif written.tokens[step - 1 : step] != [token_id]:
        view.steer = (*written.tokens[typed : step - 1], token_id)
    view.step = step


def time_of(view: View, result: Result) -> int:
    """The figure's step, as an index into the trace."""
    step = result.given + 1 if view.step is None else view.step
    return min(max(step, 1), len(result.trace)) - 1


def _section_bar(view: TaskView) -> None:
    with st.container(key="sections"):
        st.segmented_control("Section", SECTIONS, label_visibility="collapsed", **state.bound(view, "section"))


def _offer_to_train(page: TaskPage[TaskView], choice: Choice) -> None:
    with st.container(key="offer", horizontal=True, vertical_alignment="center"):
        say(f"No weights for those sliders. Showing the nearest: {choice.model.label}.", "notice")
        if access.is_presenter():
            st.button("Train them", type="primary", on_click=train.propose, args=(page, choice))
