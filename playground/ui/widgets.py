"""Widgets that several pages use."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import pandas as pd
import streamlit as st

from playground.figures import charts
from playground.recipes import settings
from playground.spreadsheets import to_csv
from playground.ui import state

ENLARGED = 1.2
FIT = {"type": "fit", "contains": "padding"}


def setting(
    holder: type,
    owner: object,
    name: str,
    shown: Any = None,
    then: Callable[[], None] = lambda: None,
    most: float | None = None,
    **more: Any,
) -> None:
    """The widget for a setting that `holder` declares, bound to the field of that name in `owner`.

    `shown` stands in while the field is None. With `most` it is a slider, over the part of the range that is useful.
    """
    declared = settings.declared(holder)[name]
    value = shown if getattr(owner, name) is None else getattr(owner, name)

    def change(new: Any) -> None:
        setattr(owner, name, new)
        then()

    highest = max(most, value) if most else declared.most
    more |= state.bound(owner, name, value, change, among=highest) | {"help": declared.help}
    if declared.choices:
        st.selectbox(declared.title, declared.choices, **more)
    elif declared.kind is bool:
        st.toggle(declared.title, **more)
    else:
        widget: Any = st.slider if most else st.number_input
        widget(declared.title, declared.kind(declared.least), declared.kind(highest), **more)


def plot(chart: Callable[..., Any], table: pd.DataFrame, height: int, width: int | None = None, **options: Any) -> None:
    """Draw one of `figures.charts`. Its Vega-Lite is built once for these options, and a rerun only sends the table.

    With a `width` it is drawn at that size with larger type, and the stage scales it to the screen.
    """
    if width:
        spec = _spec(chart, ENLARGED, **options) | {"width": width, "height": height, "autosize": FIT}
        st.vega_lite_chart(table, spec, width="content", theme=None)
    else:
        st.vega_lite_chart(table, _spec(chart, 1, **options), height=height, width="stretch", theme=None)


@lru_cache(maxsize=128)
def _spec(chart: Callable[..., Any], zoom: float, **options: Any) -> dict[str, Any]:
    return charts.without_data(chart, zoom, **options)


def csv_button(label: str, file_name: str, make: Callable[[], pd.DataFrame]) -> None:
    st.download_button(label, lambda: to_csv(make()), file_name, "text/csv", on_click="ignore")
