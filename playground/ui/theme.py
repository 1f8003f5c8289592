"""The palette, the style sheet, and ways to show a user's text so that it stays text."""

import re
from collections.abc import Iterable
from html import escape
from pathlib import Path

import streamlit as st

from playground.analysis.copy_index import Passage
from playground.wording import symbol

# Okabe and Ito's colours, which stay apart for colour-blind viewers, on light and on dark.
BLUE, ORANGE, GREEN, PINK, SKY, RED, GREY = "#2B8FD0", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#8A8F98"
SERIES = (BLUE, ORANGE, GREEN, PINK, SKY, RED, GREY)
INK = "currentColor"  # the theme's own text colour

STYLE = Path(__file__).with_name("style.css").read_text("utf-8")
PRESENTING_STYLE = """
html { font-size: 19px !important; }
[class*="st-key-aside"] { display: none; }
"""


def presenting() -> bool:
    return bool(st.session_state.get("present"))


def apply_style() -> None:
    st.html(f"<style>{STYLE}{PRESENTING_STYLE * presenting()}</style>")


def plain(text: str) -> str:
    """Text for a label or message, where Streamlit would otherwise read Markdown, links and emoji codes into it."""
    line = text.replace("\n", " ")
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"\\{mark[0]}" + "\u2060" * (mark[0] in ":@.<-"), line)


def say(text: str, kind: str = "hint") -> None:
    """One sentence: a `hint` on what to look for, a `notice`, or a `problem`."""
    role = ' role="alert"' * (kind == "problem")
    st.html(f'<p class="{kind}"{role}>{escape(text)}</p>')


def chips(tokens: Iterable[str], lit: int | None = None) -> str:
    return "".join(f'<span class="chip{" lit" * (n == lit)}">{escape(symbol(t))}</span>' for n, t in enumerate(tokens))


def marked(text: str, passages: Iterable[Passage]) -> str:
    """HTML in which copied passages are highlighted, followed by the works that they come from."""
    parts, done, sources = list[str](), 0, dict[str, None]()
    for passage in passages:
        start, end = max(done, passage.start), passage.start + len(passage.text)
        parts.append(
            f'{escape(text[done:start])}<mark title="{escape(passage.source)}">{escape(text[start:end])}</mark>'
        )
        done, sources[passage.source] = end, None
    names = ", ".join(list(sources)[:3]) + f" and {len(sources) - 3} more" * (len(sources) > 3)
    return "".join(parts) + escape(text[done:]) + f" <small>copied from {escape(names)}</small>" * bool(sources)
