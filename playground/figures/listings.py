"""A few labelled lines of text, as a figure."""

from collections.abc import Iterable

from playground.figures.figure import Figure, compose
from playground.figures.markup import element


def listing(title: str, rows: Iterable[tuple[str, str]]) -> Figure:
    parts = [part for label, words in rows for part in (element("dt", "quiet", label), element("dd", "", words))]
    return compose(title, element("dl", "listing", *parts))
