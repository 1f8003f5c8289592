"""The style sheet, and ways to show a user's text so that it stays text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Literal

import streamlit as st

from playground.analysis.copy_index import Passage
from playground.errors import Refusal

STYLE = Path(__file__).with_name("style.css").read_text("utf-8")


def apply_style() -> None:
    st.html(f"<style>{STYLE}</style>")


def plain(text: str) -> str:
    """Text for a label or message, where Streamlit would otherwise read Markdown, links and emoji codes into it."""

    def guarded(mark: re.Match[str]) -> str:
        joiner = "\u2060" if mark[0] in ":@.<-" else ""
        return f"\\{mark[0]}{joiner}"

    return re.sub(r"[!-/:-@\[-`{-~]", guarded, text.replace("\n", " "))


def say(text: str, kind: Literal["hint", "label", "lead", "notice", "problem"] = "hint") -> None:
    role = ' role="alert"' if kind == "problem" else ""
    st.html(f'<p class="{kind}"{role}>{escape(text)}</p>')


@contextmanager
def refusals() -> Iterator[None]:
    """Show a refusal in place of whatever it interrupted."""
    try:
        yield
    except Refusal as refusal:
        say(str(refusal), "problem")


def lesson(title: str, hint: str) -> None:
    """A heading, and what to look for below it."""
    st.html(f'<div class="lesson"><h2>{escape(title)}</h2><p class="hint">{escape(hint)}</p></div>')


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Without a header, the first column names the rows."""

    def line(tag: str, cells: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    lines = [line("th", header) if header else "", *(line("td", row) for row in rows)]
    look = "plain" if header else "plain facts"
    st.html(f'<div class="scrolling"><table class="{look}">{"".join(lines)}</table></div>')


def marked(text: str, passages: Iterable[Passage]) -> str:
    """HTML in which copied passages are highlighted, followed by where they come from."""
    html = ""
    done = 0
    sources: dict[str, None] = {}
    for passage in passages:
        start = max(done, passage.start)
        end = passage.start + len(passage.text)
        html += f'{escape(text[done:start])}<mark title="{escape(passage.source)}">{escape(text[start:end])}</mark>'
        done = end
        sources[passage.source] = None
    html += escape(text[done:])
    if not sources:
        return html
    first, *others = sources
    names = f"{first} and {len(others)} more" if others else first
    return f"{html} <small>copied from {escape(names)}</small>"
