"""The small parts that figures are drawn from. Lengths are pixels at the usual size; `figure.css` has the looks."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from playground.figures.markup import Element, Varying, element, numbers
from playground.networks.arrays import Array
from playground.wording import symbol

Length = float | Varying
Point = tuple[float, float]

TOKEN_SIZE = 17  # of a token's type
CHIP_HEIGHT = 28
LONGEST_LABEL = 16  # characters


@lru_cache(maxsize=20_000)
def label(token: str) -> str:
    """A token made visible, and short enough to draw."""
    shown = symbol(token)
    return shown if len(shown) <= LONGEST_LABEL else shown[: LONGEST_LABEL - 1] + "…"


def in_running_text(token: str) -> str:
    """A token made visible, but for its spaces."""
    return " ".join(map(symbol, token.split(" ")))


@lru_cache(maxsize=20_000)
def text_width(words: str, size: float = TOKEN_SIZE) -> float:
    """A generous guess, since the font is the viewer's."""

    def ems(character: str) -> float:
        if unicodedata.east_asian_width(character) in "WF" or character in "mwMW@%…":
            return 1.0
        if character in "ijltfrI.,:;'!‹› ":
            return 0.38
        return 0.74 if character.isupper() else 0.62

    return size * sum(map(ems, words))


def chip_width(words: str) -> int:
    return 2 * round(max(text_width(words) + 12, 32) / 2)


def percent(probability: float) -> str:
    """Never rounded to certainty or to nothing."""
    if probability > 0.995:
        return ">99%"
    if probability >= 0.0995:
        return f"{probability:.0%}"
    return f"{probability:.1%}" if probability >= 0.0005 else "<0.1%"


def signed(value: float) -> str:
    return f"{round(value, 2) + 0.0:+.2f}".replace("-", "−")


def canvas(width: float, height: float, *children: Element | None, look: str = "") -> Element:
    """An SVG that grows with the screen, and never shrinks so far that its text is hard to read."""
    box = f"0 0 {width} {height}"
    return element("svg", f"canvas {look}", *children, viewBox=box, var_width=width, var_height=height)


def scroller(*children: Element | None, follow: Varying | None = None) -> Element:
    """Holds a canvas that may be wider than the screen. `follow` is, for each frame, the x to keep in view."""
    return element("div", "scroller", *children, data_follow=follow)


def group(look: str | Varying, *children: Element | None, **attributes: Any) -> Element:
    return element("g", look, *children, **attributes)


def placed(x: Length, y: Length, *children: Element | None, look: str = "", **attributes: Any) -> Element:
    """A group with its own origin. With the look "glides", it slides when that changes."""
    return element("g", f"placed {look}", *children, var_x=x, var_y=y, **attributes)


def repeat(xs: Array, *children: Element | None, **attributes: Any) -> Element:
    """A copy of the children at each x. The player makes only those copies that are near the view."""
    places = numbers(xs)
    return element("g", "", placed(places, 0, *children, **attributes), data_repeat=places)


def box(look: str | Varying, x: Length, y: Length, width: Length, height: Length, **attributes: Any) -> Element:
    return element("rect", look, x=x, y=y, width=width, height=height, **({"rx": 7} | attributes))


def text(look: str | Varying, x: Length, y: Length, words: str | Varying, **attributes: Any) -> Element:
    """Centred on its point, unless its look has "start" or "end"."""
    return element("text", look, words, x=x, y=y, **attributes)


def chip(x: Length, y: Length, words: str | Varying, **attributes: Any) -> Element:
    """A token in a rounded box, centred on its point. `words` is a `label`."""
    if isinstance(words, Varying):
        widths = np.array([chip_width(each) for each in words.values])
        outline = box("", numbers(-widths / 2), -CHIP_HEIGHT / 2, numbers(widths), CHIP_HEIGHT)
    else:
        outline = box("", -chip_width(words) / 2, -CHIP_HEIGHT / 2, chip_width(words), CHIP_HEIGHT)
    return placed(x, y, outline, text("token", 0, 0, words), look="chip", **attributes)


def route(points: Sequence[Point], radius: float = 8) -> str:
    """The path through the points, with rounded corners. Each leg is level or upright."""
    path = f"M{points[0][0]:g} {points[0][1]:g}"
    for (x0, y0), (x, y), (x1, y1) in zip(points, points[1:], points[2:], strict=False):
        before = f"{x + _at_most(x0 - x, radius):g} {y + _at_most(y0 - y, radius):g}"
        after = f"{x + _at_most(x1 - x, radius):g} {y + _at_most(y1 - y, radius):g}"
        path += f"L{before}Q{x:g} {y:g} {after}"
    return f"{path}L{points[-1][0]:g} {points[-1][1]:g}"


def _at_most(offset: float, size: float) -> float:
    return max(-size, min(offset, size))


def arrowhead(tip: Point, towards: Point, size: float = 6) -> Element:
    """`towards` is a direction, such as (1, 0) for right or (0, -1) for up."""
    across, down = towards
    x, y = tip[0] - size * across, tip[1] - size * down
    half = size * 0.6
    corners = f"{x + half * down:g} {y - half * across:g}L{x - half * down:g} {y + half * across:g}"
    return element("path", "head", d=f"M{tip[0]:g} {tip[1]:g}L{corners}Z")


def arrow(look: str, *points: Point, head: float = 6, **attributes: Any) -> Element:
    """A wire through the points, with a head at the last."""
    (x0, y0), (x, y) = points[-2:]
    towards = (float(np.sign(x - x0)), float(np.sign(y - y0)))
    neck = (x - towards[0] * (head - 1), y - towards[1] * (head - 1))
    shaft = element("path", "shaft", d=route([*points[:-1], neck]))
    return group(f"wire {look}", shaft, arrowhead((x, y), towards, head), **attributes)


def operation_width(sign: str, radius: float = 13) -> float:
    return 2 * radius if len(sign) == 1 else round(text_width(sign, 14)) + 14


def operation(x: float, y: float, sign: str, radius: float = 13) -> Element:
    """A sum or product in a circle, or a function's name in a pill."""
    half = operation_width(sign, radius) / 2
    outline = box("", x - half, y - radius, 2 * half, 2 * radius, rx=radius)
    return group("operation", outline, text("sign" if len(sign) == 1 else "", x, y, sign))


def button(words: str, click: str, detail: str = "") -> Element:
    """A button whose click is reported. It is hidden where nobody listens, as in a saved file."""
    return element("button", "link", words, type="button", data_click=click, data_detail=detail)


def painted_text(tokens: Sequence[str], values: Array, name: str, stepping: bool = False) -> Element:
    """Running text, each token on the colour of its value. With `stepping`, the token at n belongs to frame n."""
    words: list[list[Element]] = [[]]  # a line breaks between them
    for frame, (token, value) in enumerate(zip(tokens, numbers(values).values, strict=True)):
        place = {"data_frame": frame, "data_go": frame} if stepping else {}
        tip = f"After “{symbol(token)}”\n{name} = "
        if token[:1].isspace() and not token.isspace():
            words.append([])
        words[-1].append(element("span", "paint", in_running_text(token), data_value=value, data_tip=tip, **place))
        if token.endswith("\n"):
            words.append([element("span", "line-end")])
        if token[-1:].isspace():
            words.append([])
    extent = max(float(np.abs(values).max(initial=0)), 0.01)
    spans = [word[0] if len(word) == 1 else element("span", "", *word) for word in words if word]
    return element("div", "painted", *spans, var_extent=f"{extent:.2f}")
