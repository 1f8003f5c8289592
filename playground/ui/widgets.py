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
from playground.ui.views import Mode

ENLARGED = 1.2  # charts, in presenter mode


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


def plot(chart: Callable[..., Any], table: pd.DataFrame, height: float, **options: Any) -> None:
    """Draw one of `figures.charts`. Its Vega-Lite is built once for these options, and a rerun only sends the table."""
    zoom = ENLARGED if state.linked(Mode).present else 1
    spec = _spec(chart, zoom, **options)
    st.vega_lite_chart(table, spec, height=round(height * zoom), width="stretch", theme=None)


@lru_cache(maxsize=128)
def _spec(chart: Callable[..., Any], zoom: float, **options: Any) -> dict[str, Any]:
    return charts.without_data(chart, zoom, **options)


def csv_button(label: str, file_name: str, make: Callable[[], pd.DataFrame]) -> None:
    st.download_button(label, lambda: to_csv(make()), file_name, "text/csv", on_click="ignore")
