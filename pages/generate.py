"""Generate: sentences from a start word, and the dice behind each token."""

from functools import partial

import streamlit as st

from playground import wording
from playground.decoding.sampling import Sampling
from playground.model import Model
from playground.results import Generation
from playground.ui import answers, frame, samples, task_page, widgets
from playground.ui.pages import GENERATE as PAGE
from playground.ui.sections import alternatives, compare, inside
from playground.ui.text_box import example_buttons, text_box
from playground.ui.theme import say

view = PAGE.view


def follow(number: int) -> None:
    view.sentence = number
    view.rewind()


def sentences(written: list[Generation]) -> None:
    with st.container(key="written"):
        for number, each in enumerate(written, 1):
            with st.container(horizontal=True, wrap=False, gap="xsmall"):
                look = "primary" if number == view.sentence else "secondary"
                st.button(str(number), type=look, on_click=follow, args=(number,))  # type: ignore[arg-type]
                st.html(f'<p class="sentences">{compare.sentence(each)}</p>')
                if each.forced:
                    st.button("Undo", on_click=view.rewind, type="tertiary", key="undo")


def answer(free: Model) -> task_page.Answer:
    model = answers.holding(free, view)
    examples = samples.examples_for(free, PAGE.path)
    with frame.rail():
        alternatives.temperature(view)
        widgets.setting(Sampling, view, "seed", then=view.roll_again)
    with st.container(key="question", horizontal=True, vertical_alignment="center"):
        start = text_box(view, "Start word", examples)
        with st.container(width="content"):
            example_buttons(view, examples)
    written = list(answers.generations(model, start, view.dice))
    current = answers.generations(model, start, view.dice, view.steer)[view.sentence - 1]
    written[view.sentence - 1] = current
    sentences(written)
    if model.tokeniser.end is not None and not all(each.finished for each in written):
        say(wording.CUT_OFF, "notice")
    if current.unknown:
        say(wording.unknown(current.unknown, model.tokeniser.kind), "notice")
    say(compare.what_pink_marks(model))

    trace = current.trace
    time = task_page.time_of(view, current)
    side_by_side = partial(compare.generations, start, view.dice)
    comparisons: dict[str, task_page.Lesson] = {
        "Another model": partial(compare.another_model, PAGE, model, side_by_side),
        "N-gram": partial(compare.ngram, free, trace, time),
    }
    if model.name.startswith("kajii"):
        comparisons["Overfitting"] = compare.overfitting
        comparisons["Classic four"] = partial(compare.classic_four, start, view.dice)
    return task_page.Answer(
        current,
        partial(task_page.steer_generation, view, current),
        {
            "Inside": {
                "Hold": partial(inside.hold, view, free, side_by_side),
                "Find a unit": partial(inside.find_a_unit, view, free),
                "Memory": partial(inside.memory, model, trace, time),
                "Surprise": partial(inside.surprise, view, trace),
                "Numbers": partial(inside.numbers, trace),
            },
            "Alternatives": {"Sampling": partial(alternatives.sampling, view, trace, time)},
            "Compare": comparisons,
        },
        compact=model.tokeniser.end is None,  # its texts never end early, and need the room
    )


task_page.arrange(PAGE, answer)
