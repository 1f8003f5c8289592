"""Bars and curves. Each chart is built once with Altair; a rerun only gives it new data."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, wraps
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

from playground.decoding.trace import Candidate
from playground.ui.theme import BLUE, GREY, INK, ORANGE, SERIES, presenting
from playground.wording import symbol

Spec = dict[str, Any]
ENLARGED = 1.2  # in presenter mode


def built_once(build: Callable[..., Any]) -> Callable[..., Spec]:
    @cache
    def spec(zoom: float, *arguments: Any) -> Spec:
        text = {"labelColor": INK, "titleColor": INK, "labelFontSize": 13 * zoom, "titleFontSize": 13 * zoom}
        with alt.utils.schemapi.debug_mode(False):  # validating takes 40 ms a chart; the tests do it instead
            chart = build(zoom, *arguments).to_dict(validate=False)
        chart["padding"] = dict.fromkeys(("left", "top", "right", "bottom"), 2)
        chart["config"] = {
            "background": "transparent",
            "font": "Source Sans, sans-serif",
            "view": {"stroke": None},
            "text": {"color": INK, "fontSize": 13 * zoom},
            "axis": text | {"gridColor": f"{GREY}33", "domainColor": GREY, "tickColor": GREY, "titleFontWeight": 400},
            "legend": text | {"orient": "top", "title": None, "labelLimit": 320, "offset": 4},
            "range": {"category": list(SERIES)},
        }
        for part in (chart, *chart["layer"]):  # Altair fills in empty data, which would hide the real data
            part.pop("data", None)
        chart.pop("datasets", None)
        return chart  # type: ignore[no-any-return]

    return wraps(build)(lambda *arguments: spec(ENLARGED if presenting() else 1, *arguments))


def draw(
    spec: Spec,
    data: pd.DataFrame,
    height: float,
    about: str,
    on_pick: Callable[[int], None] | None = None,
    key: str = "",
) -> None:
    """`on_pick` is called with the `pick` column of the row that is clicked."""
    height = round(height * (ENLARGED if presenting() else 1))
    if on_pick is None:
        st.vega_lite_chart(data, spec, height=height, width="stretch", theme=None, alt=about)
        return

    def picked() -> None:
        for row in st.session_state[key]["selection"]["picked"]:
            st.session_state["clicks"] = st.session_state.get("clicks", 0) + 1
            if row.get("pick", -1) >= 0:
                on_pick(int(row["pick"]))

    # With the count of clicks in the selection, a second click on the same thing is a new selection.
    data = data.assign(turn=st.session_state.get("clicks", 0))
    st.vega_lite_chart(data, spec, height=height, width="stretch", theme=None, alt=about, key=key, on_select=picked)


def picking() -> Any:
    return alt.selection_point(name="picked", fields=["pick", "turn"], toggle=False)


@built_once
def bars_spec(zoom: float, upright: bool, clickable: bool) -> Any:
    along, across = ("y", "x") if upright else ("x", "y")
    axis = alt.Axis(
        title=None,
        labelAngle=0,
        labelFontSize=17 * zoom,
        ticks=False,
        labelPadding=6,
        labelOverlap=False,
        labelLimit=110,
    )
    place = {across: getattr(alt, across.upper())("label:N", sort=alt.EncodingSortField("order"), axis=axis)}

    def size(field: str) -> dict[str, Any]:
        axis = alt.Axis(format="%", title=None, values=[0, 0.5, 1]) if upright else None
        return {
            along: getattr(alt, along.upper())(
                f"{field}:Q", scale=alt.Scale(domain=[0, 1.1 if upright else 1.55]), axis=axis, stack=None
            )
        }

    base = alt.Chart().encode(**place)
    bars = base.mark_bar(cornerRadiusEnd=3).encode(**size("probability"), color=alt.Color("colour:N", scale=None))
    beside = {"baseline": "bottom", "dy": -3} if upright else {"align": "left", "dx": 4}
    figures = base.mark_text(**beside, aria=False).encode(**size("probability"), text="figure:N")
    # A bar of 1% is too small to hit, so its whole lane takes the click.
    lanes = base.mark_bar(opacity=0, cursor="pointer" if clickable else "default", aria=False).encode(
        tooltip=[alt.Tooltip("label:N", title="token"), alt.Tooltip("probability:Q", format=".2%")]
    )
    return alt.layer(bars, figures, lanes.add_params(picking()) if clickable else lanes)


def bars(
    candidates: Sequence[Candidate],
    height: float = 200,
    upright: bool = False,
    marks: Mapping[int, str] | None = None,
    lit: int | None = None,
    on_pick: Callable[[int], None] | None = None,
    key: str = "",
) -> None:
    """A bar for each candidate. `lit` and the keys of `marks` are token numbers; the likeliest is lit by default."""
    lit = max(candidates, key=lambda candidate: candidate.probability).id if lit is None else lit

    def figure(candidate: Candidate) -> str:
        if upright:
            return "★ " * (candidate.id == lit) + f"{candidate.probability:.0%}" * (candidate.probability >= 0.015)
        return f"{percent(candidate.probability)}  {(marks or {}).get(candidate.id, '')}"

    rows = [
        (symbol(each.token), each.probability, figure(each), ORANGE if each.id == lit else BLUE, order, each.id)
        for order, each in enumerate(candidates)
    ]
    data = pd.DataFrame(rows, columns=["label", "probability", "figure", "colour", "order", "pick"])
    draw(bars_spec(upright, bool(on_pick)), data, height, "Probabilities of the next token", on_pick, key)


def percent(probability: float) -> str:
    if probability < 0.001:
        return "<0.1%" if probability else "0%"
    return f"{probability:.0%}" if 0.1 <= probability < 0.99 else f"{probability:.1%}"


@built_once
def lines_spec(zoom: float, x_title: str, y_title: str, log_x: bool, log_y: bool, dashed: bool) -> Any:
    x_axis = alt.Axis(title=x_title, format=",d", tickMinStep=1, tickCount=6, grid=False)
    y_axis = alt.Axis(title=y_title or None, tickCount=5, format="~r" if log_y else alt.Undefined)
    x = alt.X(
        "x:Q",
        scale=alt.Scale(type="log", base=2, nice=False, padding=12) if log_x else alt.Scale(nice=False),
        axis=x_axis,
    )
    y = alt.Y(
        "y:Q", scale=alt.Scale(type="log", nice=False, padding=8) if log_y else alt.Scale(zero=False), axis=y_axis
    )
    order = alt.EncodingSortField("order", op="min")
    base = alt.Chart().encode(
        x, y, alt.Color("series:N", sort=order, legend=alt.Legend(symbolType="stroke", columns=2 if dashed else 6))
    )
    dash = {"strokeDash": alt.StrokeDash("kind:N", sort=order)} if dashed else {}
    tooltip = [
        alt.Tooltip("series:N"),
        alt.Tooltip("x:Q", title=x_title),
        alt.Tooltip("y:Q", title=y_title, format=".3f"),
    ]
    return alt.layer(
        base.mark_line(strokeWidth=2.5).encode(**dash),
        base.mark_circle(size=22, opacity=1, aria=False).encode(tooltip=tooltip),
        alt.Chart()
        .transform_filter("datum.here")
        .mark_point(size=260, strokeWidth=2.5, color=INK, opacity=1)
        .encode(x, y),
    )


def lines(
    rows: Sequence[tuple[Any, ...]],
    x_title: str,
    y_title: str,
    height: float = 260,
    log_x: bool = False,
    log_y: bool = False,
) -> None:
    """Rows are (series, x, y, whether to ring this point) and, for a second legend of dashes, a kind."""
    data = pd.DataFrame(rows, columns=["series", "x", "y", "here", "kind"][: len(rows[0])]).assign(
        order=range(len(rows))
    )
    draw(lines_spec(x_title, y_title, log_x, log_y, "kind" in data), data, height, f"{y_title or 'Loss'} by {x_title}")
