"""A figure, laid out and ready to play, and the file and notebook that can hold it."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from playground.figures import palette
from playground.figures.markup import Element, Varying, element, escape, render

FOLDER = Path(__file__).parent
STYLE = palette.style_sheet() + (FOLDER / "figure.css").read_text("utf-8")
DOCUMENT_STYLE = STYLE + (FOLDER / "document.css").read_text("utf-8")
SCRIPT = (FOLDER / "keys.js").read_text("utf-8") + (FOLDER / "player.js").read_text("utf-8")

DOCUMENT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<body class="{look}">
{main}
<script type="module">
{script}
document.querySelectorAll(".holder").forEach(playAlone);
</script>
</body>
</html>
"""

ICONS = {
    "Back": "M14.5 6.5 9 12l5.5 5.5",
    "Next": "M9.5 6.5 15 12l-5.5 5.5",
    "Play": "M9 7v10l8.5-5z",
    "Pause": "M8.5 7.5v9h1.5v-9zM14 7.5v9h1.5v-9z",
}


@dataclass(frozen=True)
class Figure:
    title: str
    subject: str  # what it is a figure of. While this stays the same, a page's figure keeps its step
    steps: range  # those that are drawn, counted from 1
    drawing: str = field(repr=False)  # JSON for the player

    def document(self) -> str:
        """One HTML file that needs nothing else."""
        return document(self.title, self.embedded(), look="alone")

    def embedded(self, step: int | None = None) -> Element:
        """As a part of a `document`, opening at this step or else at its own."""
        return element("div", "holder", element("div", "", self.drawing, hidden=""), data_opening=step)

    def _repr_html_(self) -> str:
        """In a frame of its own, which keeps its styles and keys apart from the notebook's."""
        size = "width: 100%; height: 460px; border: 0"
        return render(element("iframe", title=self.title, style=size, srcdoc=self.document()))[0]


def document(title: str, *parts: Element, look: str) -> str:
    """An HTML file in which the embedded figures play."""
    main, _ = render(element("main", "", *parts))
    return DOCUMENT.format(title=escape(title), style=DOCUMENT_STYLE, script=SCRIPT, main=main, look=look)


def compose(
    title: str,
    *parts: Element | None,
    sentences: Sequence[str] = (),
    notes: Sequence[Element | None] = (),
    subject: str = "",
    first_step: int = 1,
    opening_step: int = 1,
    autoplay: bool = False,
    look: str = "",
) -> Figure:
    """A figure of these parts, with a frame for each sentence. With no sentences it is still, and has no controls."""
    steps = range(first_step, first_step + max(len(sentences), 1))
    root = element(
        "div",
        f"figure {look}",
        *parts,
        _controls(steps, sentences) if sentences else None,
        element("div", "notes", *notes) if notes else None,
        element("div", "tip", role="tooltip", hidden=""),
        role="group",
        aria_label=title,
        tabindex=-1,
    )
    markup, tracks = render(root)
    drawing = {
        "markup": markup,
        "tracks": tracks,
        "first": steps[0],
        "last": steps[-1],
        "opening": opening_step,
        "autoplay": autoplay,
    }
    fingerprint = f"{zlib.crc32((subject or markup).encode()):08x}"
    return Figure(title, fingerprint, steps, msgspec.json.encode(drawing).decode())


def _controls(steps: range, sentences: Sequence[str]) -> Element:
    def control(name: str, *icons: str) -> Element:
        paths = [element("path", icon.lower(), d=ICONS[icon]) for icon in icons]
        picture = element("svg", "", *paths, viewBox="0 0 24 24", aria_hidden="true")
        return element("button", "round", picture, type="button", aria_label=name, data_control=name.lower())

    return element(
        "div",
        "controls",
        control("Back", "Back"),
        control("Play", "Play", "Pause"),
        control("Next", "Next"),
        element("input", "scrubber", type="range", min=steps[0], max=steps[-1], aria_label="Step"),
        element("p", "sentence", Varying(sentences), aria_live="polite"),
    )
