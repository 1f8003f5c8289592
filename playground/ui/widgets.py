"""Widgets that several pages use."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from playground.errors import Refusal
from playground.recipes import settings
from playground.ui.spreadsheets import to_csv
from playground.ui.tasks import TaskPage
from playground.ui.theme import plain, presenting, say

Views = dict[str, Callable[[], None]]

TYPING_PAUSE = "80ms"


@contextmanager
def refusals() -> Iterator[None]:
    """Show a refusal in place of whatever it interrupted."""
    try:
        yield
    except Refusal as refusal:
        say(str(refusal), "problem")


def setting(holder: type, name: str, value: Any, most: float | None = None, **more: Any) -> Any:
    """The widget for a declared setting. With `most` it is a slider, over the part of the range that is useful."""
    declared = settings.declared(holder)[name]
    if declared.choices:
        return st.selectbox(declared.title, declared.choices, declared.choices.index(value), help=declared.help, **more)
    if declared.kind is bool:
        return st.toggle(declared.title, value, help=declared.help, **more)
    least, highest, value = (declared.kind(number) for number in (declared.least, most or declared.most, value))
    return (st.slider if most else st.number_input)(declared.title, least, highest, value, help=declared.help, **more)


def linked_setting(page: TaskPage, holder: type, name: str, **more: Any) -> Any:
    """A setting that opens on its declared default, and stands in the address bar."""
    default = getattr(holder, name)
    return setting(holder, name, default, **page.linked(name, default), **more)


def text_with_examples(
    page: TaskPage, label: str, glosses: Mapping[str, str], beside: Callable[[], None] | None = None
) -> str:
    """The page's input, and clickable examples with their glosses. It opens on the first."""

    def use() -> None:
        if page.get("example") is not None:
            page.set(text=page.get("example"), example=None, step=page.get("first", 1))

    def shown(text: str) -> str:
        label = plain(text[:-1] + "␣" if text.endswith(" ") else text)
        return f"{label} :gray[{plain(glosses[text])}]" if glosses[text] else label

    # An example gives way to one that suits the new model. What the user typed stays.
    first = next(iter(glosses))
    if page.get("text") in page.get("offered", ()) and page.get("text") not in glosses:
        page.set(text=first)
    page.set(offered=tuple(glosses))
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        text = st.text_input(
            label,
            first,
            placeholder=label,
            label_visibility="visible" if beside else "collapsed",
            live=TYPING_PAUSE,
            autocomplete="off",
            **page.linked("text", first),
        )
        if beside:
            beside()
    st.pills(
        "Examples",
        list(glosses),
        format_func=shown,
        key=page.key("example"),
        on_change=use,
        label_visibility="collapsed",
        wrap=False,
    )
    return text or ""


def tabs(page: TaskPage, views: Views) -> None:
    """Presenter mode hides the tabs, unless the tour is pointing at one."""
    if presenting() and not st.session_state.get("tour_tab"):
        return
    page.resets_to("tab", next(iter(views)))
    with st.container(key="tabs"):
        opened = st.tabs(list(views), key=page.key("tab"), on_change="rerun", bind="query-params")
    for tab, view in zip(opened, views.values(), strict=True):
        if tab.open:
            with tab, refusals():
                view()


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    def line(tag: str, cells: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    lines = [line("th", header) if header else "", *(line("td", row) for row in rows)]
    st.html(f'<div class="scrolling"><table class="plain">{"".join(lines)}</table></div>')


def csv_button(label: str, file_name: str, make: Callable[[], pd.DataFrame]) -> None:
    st.download_button(label, lambda: to_csv(make()), file_name, "text/csv", on_click="ignore")
