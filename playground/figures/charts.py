"""Everything that has axes, as Altair charts. Each takes a table, which `tables` makes from results."""

from collections.abc import Callable
from typing import Any

import altair as alt
import pandas as pd

from playground.figures.palette import BLUE, GREEN, GREY, ORANGE, SERIES

INK = "currentColor"  # the colour of the text around the chart, so that it suits light and dark
PROBABILITY = alt.Tooltip("probability:Q", format=".2%")


def next_token(table: pd.DataFrame) -> Any:
    """Upright bars. Columns: token, probability, figure, is_winner, action, order."""
    base = alt.Chart().encode(_tokens())
    height = alt.Y("probability:Q", axis=None, scale=alt.Scale(nice=False))
    bars = base.mark_bar(cornerRadiusEnd=3, aria=False).encode(
        height, color=alt.condition("datum.is_winner", alt.value(ORANGE), alt.value(BLUE))
    )
    figures = base.mark_text(baseline="bottom", dy=-3, aria=False).encode(height, text=_where_it_fits("figure", 700))
    # A bar of 1% is too small to point at, so its whole lane answers for it.
    lanes = base.mark_bar(opacity=0).encode(tooltip=["token:N", PROBABILITY], description="action:N")
    return _finished(table, "Probabilities of the next token", bars, figures, lanes, top=18)


def paired_bars(table: pd.DataFrame) -> Any:
    """Two or more sets of odds, token by token. Columns: series, token, probability, figure, order."""
    base = alt.Chart().encode(
        _tokens(),
        alt.XOffset("series:N", sort=_in_order()),
        alt.Y("probability:Q", axis=alt.Axis(format="%", title=None, tickCount=4), scale=alt.Scale(nice=False)),
        tooltip=["series:N", "token:N", PROBABILITY],
    )
    bars = base.mark_bar(cornerRadiusEnd=3).encode(_series(columns=1))
    figures = base.mark_text(baseline="bottom", dy=-3, aria=False).encode(text=_where_it_fits("figure", 640))
    return _finished(table, "Probabilities of the next token, compared", bars, figures)


def lines(
    table: pd.DataFrame,
    x_title: str,
    y_title: str,
    *,
    log_x: bool = False,
    log_y: bool = False,
    x_end: float | None = None,
    dashes: bool = False,
    faint: str = "",
) -> Any:
    """Curves. Columns: series, x, y, is_ringed, order and, with `dashes`, kind. The series `faint` is drawn thin."""
    x_scale = alt.Scale(type="log", base=2, nice=False, padding=12) if log_x else alt.Scale(nice=False)
    if x_end:
        x_scale = alt.Scale(domain=[0, x_end], nice=False)
    y_scale = alt.Scale(type="log", nice=False, padding=8) if log_y else alt.Scale(zero=False)
    x = alt.X("x:Q", scale=x_scale, axis=alt.Axis(title=x_title, format=",d", tickMinStep=1, tickCount=6, grid=False))
    y = alt.Y("y:Q", scale=y_scale, axis=alt.Axis(title=y_title, tickCount=5, format="~r" if log_y else alt.Undefined))
    base = alt.Chart().encode(x, y, _series(columns=1 if dashes else 3))
    is_faint = alt.datum.series == faint
    curves = base.mark_line().encode(strokeWidth=alt.condition(is_faint, alt.value(1.2), alt.value(2.5)))
    if dashes:
        curves = curves.encode(alt.StrokeDash("kind:N", sort=_in_order(), legend=alt.Legend(columns=1)))
    points = base.mark_circle(size=30, aria=False).encode(
        opacity=alt.condition(is_faint, alt.value(0), alt.value(1)),
        tooltip=[
            "series:N",
            alt.Tooltip("x:Q", title=x_title, format=".3~f"),
            alt.Tooltip("y:Q", title=y_title, format=".3f"),
        ],
    )
    ring = alt.Chart().transform_filter("datum.is_ringed").mark_point(size=260, strokeWidth=2.5, color=INK, opacity=1)
    return _finished(table, f"{y_title} by {x_title}", curves, points, ring.encode(x, y))


def scores(table: pd.DataFrame, title: str, form: str) -> Any:
    """A labelled bar for each of a few models. Columns: name, value. `form` is a number format, such as ".0%"."""
    base = alt.Chart().encode(
        alt.Y("name:N", sort=None, axis=None), tooltip=["name:N", alt.Tooltip("value:Q", title=title, format=form)]
    )
    length = alt.X("value:Q", axis=None, scale=alt.Scale(nice=False, rangeMax=alt.ExprRef("width - 48")))
    bars = base.mark_bar(height=20, yOffset=9, cornerRadiusEnd=3, color=BLUE).encode(length)
    names = base.mark_text(align="left", dy=-12, aria=False).encode(x=alt.value(0), text="name:N")
    figures = base.mark_text(align="left", dx=5, dy=9, fontWeight=700, aria=False).encode(
        length, text=alt.Text("value:Q", format=form)
    )
    return _finished(table, title, bars, names, figures).properties(title=alt.Title(title, anchor="start"))


def attention(table: pd.DataFrame) -> Any:
    """A heat map. Columns: output, input, weight, and row and column, which are the tokens after their numbers."""
    token = "slice(datum.label, indexof(datum.label, ' ') + 1)"
    look = {"title": None, "labelExpr": token, "ticks": False, "domain": False, "labelFontSize": 15, "labelPadding": 6}
    cells = (
        alt.Chart()
        .mark_rect(color=GREEN, cornerRadius=3, stroke=None)
        .encode(
            alt.X("column:N", sort=None, axis=alt.Axis(orient="top", labelAngle=0, labelOverlap="greedy", **look)),
            alt.Y("row:N", sort=None, axis=alt.Axis(**look)),
            alt.Opacity("weight:Q", scale=alt.Scale(domain=[0, 1], range=[0.04, 1]), legend=None),
            tooltip=["output:N", "input:N", alt.Tooltip("weight:Q", title="attention", format=".1%")],
        )
    )
    return _finished(table, "Attention from each output token to each input token", cells)


def state_map(table: pd.DataFrame) -> Any:
    """Inputs on a plane. Columns: text, series, x, y, label_y, nearest, nearest_x, nearest_y, order."""
    x = alt.X("x:Q", axis=None, scale=alt.Scale(domain=[-0.03, 1], rangeMax=alt.ExprRef("width - 70")))
    scale = alt.Scale(nice=False, zero=False, padding=12)
    base = alt.Chart().encode(x, tooltip=["text:N", alt.Tooltip("nearest:N", title="nearest word")])
    y = alt.Y("y:Q", axis=None, scale=scale)
    links = base.mark_rule(color=ORANGE, strokeWidth=1.5, aria=False).encode(y, x2="nearest_x:Q", y2="nearest_y:Q")
    points = base.mark_circle(size=110, opacity=1).encode(y, _series(columns=2))
    labels = base.mark_text(align="left", dx=9, fontSize=16, limit=110, aria=False).encode(
        alt.Y("label_y:Q", axis=None, scale=scale), text="text:N"
    )
    return _finished(table, "A map of the encoder's final states", links, points, labels)


def without_data(chart: Callable[..., Any], zoom: float = 1, **options: Any) -> dict[str, Any]:
    """A chart's Vega-Lite, to be kept and given one table after another. `zoom` enlarges its type."""
    with alt.utils.schemapi.debug_mode(False):  # validating takes 40 ms a chart; the tests do it instead
        spec: dict[str, Any] = chart(pd.DataFrame(), **options).to_dict(validate=False)
    del spec["data"], spec["datasets"]
    return spec | {"config": _config(zoom)}


def _in_order() -> Any:
    return alt.EncodingSortField("order", op="min")


def _tokens() -> Any:
    size = alt.ExprRef("width < 500 ? 13 : 17")
    axis = alt.Axis(title=None, labelAngle=0, labelFontSize=size, ticks=False, labelPadding=5, labelOverlap=False)
    return alt.X("token:N", sort=_in_order(), axis=axis, scale=alt.Scale(paddingInner=0.18))


def _series(columns: int) -> Any:
    return alt.Color("series:N", sort=_in_order(), legend=alt.Legend(columns=columns))


def _where_it_fits(field: str, width: int) -> Any:
    """On a narrow chart only the winner is labelled."""
    return alt.condition(f"width >= {width} || datum.is_winner", f"{field}:N", alt.value(""))


def _config(zoom: float) -> dict[str, Any]:
    size = 13 * zoom
    text = {"labelColor": INK, "titleColor": INK, "labelFontSize": size, "titleFontSize": size}
    return {
        "background": "transparent",
        "font": "Source Sans, sans-serif",
        "view": {"stroke": None},
        "title": {"color": INK, "fontSize": 16 * zoom},
        "text": {"color": INK, "fontSize": size},
        "axis": text | {"gridColor": f"{GREY}33", "domainColor": GREY, "tickColor": GREY, "titleFontWeight": 400},
        "legend": text | {"orient": "top", "title": None, "labelLimit": 330, "offset": 20},
        "range": {"category": list(SERIES)},
    }


def _finished(table: pd.DataFrame, description: str, *layers: Any, top: int = 2) -> Any:
    padding = {"left": 2, "top": top, "right": 2, "bottom": 2}
    return alt.layer(*layers, data=table, description=description, padding=padding, config=_config(1))
