"""A page's input: a box of any number of lines that answers as it is typed in, and examples to click.

Streamlit's own boxes are either live or of several lines, and do not tell typing from finishing.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from playground.ui import state
from playground.ui.theme import plain
from playground.ui.views import View

_component = st.components.v2.component(
    "text_box", js=Path(__file__).with_name("text_box.js").read_text("utf-8"), isolate_styles=False
)


@dataclass
class _Typing:
    heard: int = 0  # the number of the last report that was acted on
    draft: str | None = None  # a text that is typed, and not yet finished


def text_of(view: View, examples: Mapping[str, str]) -> str:
    return next(iter(examples)) if view.text is None else view.text


def is_finished(view: View) -> bool:
    """Whether the user has pressed Enter or left the box since they last typed."""
    draft = _typing(view).draft
    return draft is None or draft != view.text


def text_box(
    view: View,
    label: str,
    examples: Mapping[str, str],
    lines: bool = False,
    on_finish: Callable[[], None] = lambda: None,
    on_press: Callable[[str], None] = lambda name: None,
) -> str:
    """With `lines`, Enter starts a new line.

    `on_press` hears of every click on a button with the key "press-NAME", and on a bar in a container with such a
    key, in order with the typing. It is given the name, or the bar's description.
    """
    typing = _typing(view)
    key = f"text-{id(view)}"

    def hear() -> None:
        for report in st.session_state.get(key, {}).get("reports") or []:
            if report["number"] <= typing.heard:
                continue
            typing.heard = report["number"]
            if report["kind"] == "typed":
                typing.draft = str(report["value"]).encode(errors="replace").decode()  # half an emoji is no text
                view.write(typing.draft)
            elif report["kind"] == "finished":
                typing.draft = None
                on_finish()
            else:
                on_press(report["value"])

    hear()  # a callback can be cut short by the next rerun
    text = text_of(view, examples)
    _component(
        key=key, data={"text": text, "heard": typing.heard, "label": label, "lines": lines}, on_reports_change=hear
    )
    return text


def example_buttons(view: View, examples: Mapping[str, str]) -> None:
    """Each example comes with a gloss, which may be empty."""
    with st.container(key="examples", horizontal=True, wrap=False, gap="xsmall"):
        for number, (text, gloss) in enumerate(examples.items()):
            label = plain(text[:-1] + "␣" if text.endswith(" ") else text)
            if gloss:
                label += f" :gray[{plain(gloss)}]"
            st.button(label, f"example-{number}", on_click=view.write, args=(text,))


def _typing(view: View) -> _Typing:
    return state.of_visitor(f"typing-{id(view)}", _Typing)
