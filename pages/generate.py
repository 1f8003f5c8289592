"""Generate: sentences from a start word, and the dice behind each token."""

from functools import partial

import streamlit as st

from playground import wording
from playground.decoding.sampling import Sampling
from playground.model import Model
from playground.results import Generation
from playground.ui import answers, frame, samples, task_page, widgets
from playground.ui.pages import GENERATE as PAGE
from playground.ui.pages import KAJII_CLASSICS
from playground.ui.sections import alternatives, compare, inside
from playground.ui.text_box import example_buttons, text_box
from playground.ui.theme import plain, say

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


def items(written: list[Generation]) -> None:
    with st.container(key="items", horizontal=True, gap="xxsmall"):
        for number, each in enumerate(written, 1):
            mark = ":red[in the list]" if each.recited else ":gray[new]"
            look = "secondary" if number == view.sentence else "tertiary"
            st.button(f"{plain(each.text)} {mark}", f"item-{number}", type=look, on_click=follow, args=(number,))  # type: ignore[arg-type]
    with st.container(horizontal=True, vertical_alignment="center"):
        say(f"{sum(not each.recited for each in written)} of {len(written)} are new. Click one to see it written.")
        if view.steer:
            st.button("Undo", on_click=view.rewind, type="tertiary", key="undo")


def answer(free: Model) -> task_page.Answer:
    model = answers.holding(free, view)
    is_list = model.recipe.is_list
    examples = samples.examples_for(free, PAGE)
    with frame.rail():
        alternatives.temperature(view)
        widgets.setting(Sampling, view, "seed", then=view.roll_again)
    with st.container(key="question", horizontal=True, vertical_alignment="center"):
        start = text_box(view, "Any beginning" if is_list else "Start word", {"": ""} if is_list else examples)
        with st.container(width="content"):
            example_buttons(view, examples)
    written = list(answers.generations(model, start, view.sampling))
    view.sentence = min(view.sentence, len(written))
    current = answers.generations(model, start, view.sampling, view.steer)[view.sentence - 1]
    written[view.sentence - 1] = current
    if is_list:
        items(written)
    else:
        sentences(written)
    if model.tokeniser.end is not None and not all(each.finished for each in written):
        say(wording.CUT_OFF, "notice")
    if current.unknown:
        say(wording.unknown(current.unknown, model.tokeniser.kind), "notice")
    if not is_list:
        say(compare.what_pink_marks(model))

    trace = current.trace
    time = task_page.time_of(view, current)
    side_by_side = partial(compare.generations, start, view.sampling)
    comparisons: list[task_page.Lesson] = [
        partial(compare.another_model, PAGE, model, side_by_side),
        partial(compare.ngram, free, trace, time),
    ]
    if model.name in ("kajii", *KAJII_CLASSICS):
        comparisons += [compare.overfitting, partial(compare.classic_four, start, view.sampling)]
    if model.name in compare.NAMES:
        comparisons.append(compare.overfitting_on_names)
    return task_page.Answer(
        current,
        partial(task_page.steer_generation, view, current),
        {
            "Inside": inside.of_language_model(view, free, trace, time, side_by_side),
            "Alternatives": [partial(alternatives.sampling, view, trace, time)],
            "Compare": comparisons,
        },
        compact=model.tokeniser.end is None,  # its texts never end early, and need the room
    )


task_page.arrange(PAGE, answer)
