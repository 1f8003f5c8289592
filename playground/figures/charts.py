"""Everything that has axes, as Altair charts. Each takes a table, which `tables` makes from results."""

from collections.abc import Callable
from typing import Any, Literal

import altair as alt
import pandas as pd

from playground.figures.palette import BLUE, GREEN, GREY, NETWORK_COLOURS, ORANGE, SERIES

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


def networks(
    table: pd.DataFrame,
    x_title: str,
    y_title: str,
    *,
    y_scale: Literal["share", "linear", "log"] = "share",
    x_end: float | None = None,
    trained: int | None = None,
    has_legend: bool = False,
) -> Any:
    """A line for each network, in its own colour, in a band from low to high. Columns: network, x, y, low, high.

    With `trained`, x is on a log scale, and a rule marks that length.
    """
    colours = alt.Scale(domain=list(NETWORK_COLOURS), range=list(NETWORK_COLOURS.values()))
    colour = alt.Color(
        "network:N", scale=colours, legend=alt.Legend(columns=5, symbolOpacity=1) if has_legend else None
    )
    x_scale = alt.Scale(domain=[0, x_end] if x_end else alt.Undefined, type="log" if trained else "linear", nice=False)
    scale, form = {
        "share": (alt.Scale(domain=[0, 1], padding=4), "%"),
        "linear": (alt.Scale(), "~s"),
        "log": (alt.Scale(type="log", nice=False, padding=6), "~g"),
    }[y_scale]
    layers = _banded_lines(colour, x_title, x_scale, y_title, scale, form)
    if y_scale == "share":  # several often lie at 100%, so each is thinner than the one below it
        widths = layers[0].transform_calculate(
            width=f"max(1, 7.5 - 1.4 * indexof({list(NETWORK_COLOURS)}, datum.network))"
        )
        layers[0] = widths.encode(alt.StrokeWidth("width:Q", scale=None))
    if trained:
        first_row = alt.Chart().transform_sample(1).encode(x=alt.X(datum=trained))
        layers += [
            first_row.mark_rule(color=GREY, strokeDash=[4, 3], aria=False),
            first_row.mark_text(text="trained", align="right", dx=-4, dy=-10, aria=False).encode(y=alt.value("height")),
        ]
    return _finished(table, f"{y_title} by {x_title}", *layers, top=6)


def runs(table: pd.DataFrame, x_title: str, y_title: str) -> Any:
    """The same for a sweep, whose lines may be any networks and sizes."""
    colour = alt.Color("network:N", sort=None, legend=alt.Legend(columns=4, symbolOpacity=1))
    layers = _banded_lines(colour, x_title, alt.Scale(nice=False), y_title, alt.Scale(zero=False), "~g")
    return _finished(table, f"{y_title} by {x_title}", *layers)


def _banded_lines(colour: Any, x_title: str, x_scale: Any, y_title: str, y_scale: Any, form: str) -> list[Any]:
    x_axis = alt.Axis(title=x_title, format=",d", tickMinStep=1, tickCount=5, grid=False)
    base = alt.Chart().encode(alt.X("x:Q", scale=x_scale, axis=x_axis), colour)
    tiny = "datum.value > 0 && datum.value < 0.01 ? format(datum.value, '.0e') : datum.label"
    y = alt.Y("y:Q", scale=y_scale, axis=alt.Axis(title=y_title, format=form, tickCount=4, labelExpr=tiny))
    shown = ".1%" if form == "%" else ".3~g"
    tooltip = ["network:N", alt.Tooltip("x:Q", title=x_title), alt.Tooltip("y:Q", title=y_title, format=shown)]
    return [
        base.mark_line(strokeJoin="round").encode(y, strokeWidth=alt.value(2.5)),
        base.mark_area(opacity=0.18, aria=False).encode(alt.Y("low:Q"), alt.Y2("high:Q")),
        base.mark_circle(size=120, opacity=0, aria=False).encode(y, tooltip=tooltip),
    ]


def state_paths(table: pd.DataFrame) -> Any:
    """Columns: case, step, read, answer, x, y."""
    scale, axis = alt.Scale(zero=False, padding=8), alt.Axis(title=None, tickCount=3, format="~g")
    base = alt.Chart().encode(alt.X("x:Q", scale=scale, axis=axis), alt.Y("y:Q", scale=scale, axis=axis))
    paths = base.mark_line(color=GREY, strokeWidth=0.7, opacity=0.4, aria=False).encode(detail="case:N", order="step:Q")
    points = base.mark_circle(size=45, opacity=0.85).encode(
        alt.Color("answer:N", legend=alt.Legend(columns=4, offset=4, symbolLimit=8)),
        tooltip=["step:Q", "read:N", "answer:N", alt.Tooltip("x:Q", format=".2f"), alt.Tooltip("y:Q", format=".2f")],
    )
    return _finished(table, "The state's path", paths, points)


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
