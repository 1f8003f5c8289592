"""Running text, painted with a number for each token."""

from collections.abc import Sequence

import numpy as np

from playground.analysis.units import Unit
from playground.decoding.trace import Trace
from playground.figures.figure import Figure, compose
from playground.figures.markup import Element, element
from playground.figures.shapes import in_running_text, painted_text, percent
from playground.networks.arrays import Array
from playground.wording import symbol

MOST_SURPRISE = 6  # nats: a probability of about 1 in 400
MOST_TOKENS = 400


def unit_figure(trace: Trace, unit: Unit) -> Figure:
    """One unit's value after each token that was read."""
    tokens = [trace.vocabulary[token_id] for token_id in trace.fed[1:]]
    return compose("A unit over a passage", painted_text(tokens, unit.values(trace)[1:], unit.part))


def surprise_figure(trace: Trace) -> Figure:
    """The last few hundred tokens. A click on one is reported with the step at which it came."""
    spans: list[Element] = []
    for time, probability in list(enumerate(trace.chosen_probabilities.tolist()))[-MOST_TOKENS:]:
        token = trace.vocabulary[trace.chosen[time]]
        tip = f"“{symbol(token)}” had a chance of {percent(probability)}\nsurprise in nats = "
        spans += _spans(token, -np.log(probability + 1e-12), data_tip=tip, data_click="token", data_detail=time + 1)
    return compose("The text, coloured by surprise", element("div", "painted", *spans, var_extent=MOST_SURPRISE))


def influence_figure(trace: Trace, time: int, moved: Array) -> Figure:
    """`moved` has a share for each of the last tokens that were read by `time`."""
    spans: list[Element] = []
    for token_id, share in zip(trace.fed[time + 1 - len(moved) : time + 1], moved.tolist(), strict=True):
        token = trace.vocabulary[token_id]
        spans += _spans(token, share, data_tip=f"With “{symbol(token)}” replaced\nshare that moves = ", var_spread=0.5)
    return compose("How much each token mattered", element("div", "painted", *spans, style="font-size: 1.7em"))


def _spans(token: str, value: float, **attributes: str | float) -> Sequence[Element]:
    span = element("span", "paint", in_running_text(token), data_value=round(float(value), 2), **attributes)
    return [span, element("span", "line-end")] if token.endswith("\n") else [span]
