"""Shows a figure on a page, and tells the page what the viewer did to it.

    def on_event(event: Event) -> None:
        match event:
            case Stepped(step): state.step = step
            case Picked(step, token_id): state.beginning = [*trace.chosen[: step - 1], token_id]
            case Opened(unit): state.unit = unit
            case Unfolded(all_units): state.all_units = all_units

    show(network_figure(trace, model.name, opened=state.unit), "figure", state.step, on_event)

Stepping happens in the browser. Half a second after it pauses, `Stepped` is reported. Nothing is reported while the
figure plays.
"""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import msgspec
import streamlit as st

from playground.figures.events import Event, Stepped, event
from playground.figures.figure import SCRIPT, STYLE, Figure

_component = st.components.v2.component(
    "figure", css=STYLE, js=SCRIPT + Path(__file__).with_name("figure.js").read_text("utf-8")
)


@dataclass
class _Exchange:
    """What has passed between Python and one figure in the browser."""

    step: int | None = None  # the last that the page gave
    reported: int | None = None  # what the browser has reported since then
    jumps: int = 0  # how often the page has moved the figure
    heard: int = 0  # the number of the last report that was passed on


def show(
    figure: Figure,
    key: str,
    step: int | None = None,
    on_event: Callable[[Event], None] | None = None,
) -> None:
    """The figure goes to `step` when it has a new subject, or when the page changes `step`; otherwise it stays put.

    Steps count from 1. None is the figure's own opening: the first step that was not given, or a prediction's last.
    `on_event` runs before the page does, like a widget's callback, once for each event and in their order.
    """
    exchange: _Exchange = st.session_state.setdefault(f"{key}.exchange", _Exchange())
    is_echo = exchange.reported is not None and step == exchange.reported
    if not is_echo and step != exchange.step:
        exchange.jumps += 1
    exchange.step = step
    exchange.reported = None

    def pass_on() -> None:
        for report in st.session_state[key]["reports"] or []:
            if report["number"] <= exchange.heard:
                continue
            exchange.heard = report["number"]
            happened = event(report["name"], report["detail"], report["step"])
            if isinstance(happened, Stepped):
                if report["subject"] != figure.subject:
                    continue
                exchange.reported = happened.step
            if on_event:
                on_event(happened)

    drawing = figure.drawing.encode()
    message = {
        "drawing": msgspec.Raw(drawing),
        "version": zlib.crc32(drawing),
        "subject": figure.subject,
        "step": step,
        "jump": exchange.jumps,
    }
    # As bytes, which Streamlit passes on without reading them.
    _component(key=key, data=msgspec.json.encode(message), on_reports_change=pass_on)
