"""A drawing surface for the views that have no axes: heat maps, painted text, diagrams and trees."""

import base64
import io
import math
import unicodedata
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from PIL import Image, ImageColor

from playground.networks.arrays import Array
from playground.ui.charts import built_once, draw, picking
from playground.ui.theme import BLUE, GREY, INK, ORANGE

BLANK: dict[str, Any] = {
    "mark": "", "x": 0.0, "y": 0.0, "x2": 0.0, "y2": 0.0, "text": "", "colour": INK, "edge": "transparent",
    "opacity": 1.0, "size": 0.0, "angle": 0.0, "align": "center", "pick": -1,
}  # fmt: skip


@built_once
def scene_spec(zoom: float, marks: tuple[str, ...], clickable: bool) -> Any:
    place = (
        alt.X("x:Q", scale=alt.Scale(domain=[0, 1]), axis=None),
        alt.Y("y:Q", scale=alt.Scale(domain=[1, 0]), axis=None),
    )
    span = alt.X2("x2:Q"), alt.Y2("y2:Q")
    paint = alt.Color("colour:N", scale=None), alt.Opacity("opacity:Q", scale=None)
    turn = alt.Angle("angle:Q", scale=None)

    def of(mark: str) -> Any:
        return alt.Chart().transform_filter(f"datum.mark == '{mark}'").encode(*place)

    def boxes() -> Any:
        fill = (
            alt.Fill("colour:N", scale=None),
            alt.FillOpacity("opacity:Q", scale=None),
            alt.Stroke("edge:N", scale=None),
        )
        chart = of("box").mark_rect(cornerRadius=4, strokeWidth=2.5, aria=False).encode(*span, *fill)
        return chart.add_params(picking()) if clickable else chart

    layers: dict[str, Callable[[], Any]] = {
        "image": lambda: of("image").mark_image(aspect=False, smooth=False, aria=False).encode(*span, url="text:N"),
        "line": lambda: of("line").mark_rule(aria=False).encode(*span, *paint, alt.StrokeWidth("size:Q", scale=None)),
        "head": lambda: of("head").mark_point(shape="triangle", filled=True, size=70, aria=False).encode(*paint, turn),
        "box": boxes,
        # Type shrinks with the drawing on a narrow screen.
        "text": lambda: (
            of("text")
            .transform_calculate(points=f"datum.size * min({zoom}, width / datum.x2)")
            .mark_text(baseline="middle", align=alt.ExprRef("datum.align"), aria=False)
            .encode(*paint, turn, alt.Size("points:Q", scale=None), text="text:N")
        ),
    }
    chart = alt.layer(*(build() for mark, build in layers.items() if mark in marks))
    return chart.properties(autosize={"type": "none", "contains": "padding"})


def columns_of(text: str) -> int:
    """A text's width in letters, of which Japanese and Korean characters take two."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def fitted(text: str, room: float, size: float) -> float:
    """A type size, up to `size`, at which the text fits in `room`."""
    return min(size, room / (0.55 * max(1, columns_of(text))))


class Scene:
    """Coordinates are pixels from the top left, at the width that the scene is designed for."""

    def __init__(self, width: float, *marks: str) -> None:
        self.width, self.marks, self.rows = width, marks, list[dict[str, Any]]()

    def _add(self, mark: str, x: float, y: float, **more: Any) -> None:
        self.rows.append(BLANK | {"mark": mark, "x": x, "y": y} | more)

    def text(self, x: float, y: float, text: str, size: float = 14, **style: Any) -> None:
        self._add("text", x, y, text=text, size=size, **style)

    def box(
        self, x: float, y: float, width: float, height: float, colour: str = GREY, opacity: float = 0.15, **style: Any
    ) -> None:
        self._add("box", x, y, x2=x + width, y2=y + height, colour=colour, opacity=opacity, **style)

    def token(self, x: float, y: float, width: float, height: float, text: str, size: float = 16, **style: Any) -> None:
        self.box(x, y, width, height, **style)
        self.text(x + width / 2, y + height / 2, text, fitted(text, width, size), pick=style.get("pick", -1))

    def line(self, *points: tuple[float, float], colour: str = GREY, size: float = 1.5, arrow: bool = False) -> None:
        for (x, y), (x2, y2) in pairwise(points):
            self._add("line", x, y, x2=x2, y2=y2, colour=colour, size=size)
        if arrow:
            self._add("head", x2, y2, colour=colour, angle=math.degrees(math.atan2(x2 - x, y - y2)) % 360)

    def heat(self, x: float, y: float, width: float, height: float, values: Array) -> None:
        """Values from -1 (blue) through 0 (clear) to 1 (orange), as a picture: thousands of marks would be slow."""
        self._add("image", x, y, x2=x + width, y2=y + height, text=_picture(values))

    def key(self, x: float, y: float, low: str = "−1", high: str = "+1") -> None:
        """The colour scale, 150 wide."""
        self.text(x + 22, y, low, 12, align="right")
        self.heat(x + 27, y - 5, 96, 10, np.linspace(-1 if low == "−1" else 0, 1, 25)[None])
        self.text(x + 128, y, high, 12, align="left")

    def show(self, height: float, about: str, on_pick: Callable[[int], None] | None = None, key: str = "") -> None:
        for row in self.rows:
            row.update(x=row["x"] / self.width, y=row["y"] / height, y2=row["y2"] / height)
            row["x2"] = self.width if row["mark"] == "text" else row["x2"] / self.width  # type is scaled by it
        draw(scene_spec(self.marks, bool(on_pick)), pd.DataFrame(self.rows), height + 4, about, on_pick, key)


def _picture(values: Array) -> str:
    # A faint grey at 0, so that the grid shows on either theme.
    stops = [(*ImageColor.getrgb(BLUE), 255), (*ImageColor.getrgb(BLUE), 70), (*ImageColor.getrgb(GREY), 24)]
    stops += [(*ImageColor.getrgb(ORANGE), 70), (*ImageColor.getrgb(ORANGE), 255)]
    channels = [
        np.interp(np.linspace(-1, 1, 255), (-1, -0.2, 0, 0.2, 1), channel) for channel in zip(*stops, strict=True)
    ]
    image = Image.fromarray(
        np.where(np.isnan(values), 255, 127 + 127 * np.clip(values, -1, 1)).round().astype(np.uint8)
    )
    image.putpalette(np.vstack([np.stack(channels, axis=1), np.zeros(4)]).astype(np.uint8).tobytes(), "RGBA")
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=1)
    return f"data:image/png;base64,{base64.b64encode(buffer.getvalue()).decode()}"
