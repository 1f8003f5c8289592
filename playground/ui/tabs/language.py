"""Questions for a language model about a text: surprise, memory, single units, sampling, and the n-gram."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from playground import wording
from playground.analysis.probes import influence
from playground.analysis.units import features_of, find_units
from playground.decoding.sampling import Sampling
from playground.decoding.trace import Trace, ranked
from playground.model import Model
from playground.ui import charts, library, pictures, samples, widgets
from playground.ui.tabs import data
from playground.ui.tasks import TaskPage
from playground.ui.theme import say

PAINTED, MEMORY_SPAN, BARS = 240, 30, 8
MOST_SURPRISE = 6  # nats: a probability of about 1 in 400


def _texts(trace: Trace, numbers: Sequence[int]) -> list[str]:
    return [trace.vocabulary[number] for number in numbers]


def surprise(page: TaskPage, trace: Trace) -> None:
    say("The more orange a token, the less the model expected it. Click one to see what it expected there.")
    if not trace.chosen:
        say("Type something first.", "notice")
        return
    first, nats = max(0, len(trace.chosen) - PAINTED), -np.log(trace.chosen_probabilities + 1e-12)
    place = page.get("place", -1) if first <= page.get("place", -1) < len(nats) else first + int(nats[first:].argmax())
    text, bars = st.columns([3, 2], gap="medium")
    with text:
        pictures.painted_text(
            _texts(trace, trace.chosen[first:]),
            nats[first:] / MOST_SURPRISE,
            "The text, coloured by surprise",
            place - first,
            lambda number: page.set(place=first + number),
            page.key("surprise"),
            width=520,
        )
    with bars:
        came, shown = trace.candidate(place, trace.chosen[place]), trace.candidates(place, 6)
        say(f"At token {place + 1} it gave {wording.symbol(came.token)} {charts.percent(came.probability)}", "label")
        charts.bars(shown if came in shown else [*shown[:-1], came], 180, marks={came.id: "came"}, lit=came.id)


def memory(model: Model, trace: Trace, time: int) -> None:
    say("Each earlier token is replaced in turn. The more orange it is, the more that changed this prediction.")
    tokens = trace.fed[1 : time + 1]
    if not tokens:
        say("There is no earlier token yet.", "notice")
        return
    moved = influence(model.runner, tokens, MEMORY_SPAN)
    pictures.painted_text(_texts(trace, tokens[-len(moved) :]), np.sqrt(moved), "How much each token mattered", size=24)
    charts.lines(
        [("probability that moves", n, float(value), False) for n, value in enumerate(moved[::-1], 1)],
        "tokens back",
        "share",
        190,
    )
    reach = len(moved) - int(np.argmax(moved >= 0.02))
    say(
        f"Of the last {len(moved)}, the farthest that moves 2% or more is {reach} back."
        if moved.max() >= 0.02
        else "No single token moves as much as 2%.",
        "label",
    )


def units(page: TaskPage, model: Model, trace: Trace) -> None:
    say("One unit's value after each token: orange is positive and blue negative. Nobody told it what to track.")
    passage = model.predict(samples.passage_for(model)).trace
    tokens = _texts(passage, passage.fed[1:])
    features = features_of(passage)
    wanted = st.selectbox("Search for a unit that tracks", list(features), **page.kept("feature"))
    if not wanted:
        return
    unit, correlation = find_units(passage, features[wanted])[0]
    say(f"The best match is unit {unit.number} of {unit.part} in layer {unit.layer + 1} ({correlation:+.2f})", "label")
    values = pictures.squashed(unit.part, unit.values(passage)[1:])
    own = pictures.squashed(unit.part, unit.values(trace)[1:])[-60:]
    scale = max(float(np.abs(np.append(values, own)).max()), 1e-6)
    if len(own):
        pictures.painted_text(_texts(trace, trace.fed[-len(own) :]), own / scale, "The unit over your text", size=17)
    pictures.painted_text(tokens, values / scale, "The unit over a longer passage", size=14)


def dice(page: TaskPage) -> Sampling:
    """The page's sampling settings, whether or not their sliders are on show."""
    return Sampling(
        **{name: page.get(name) for name in ("temperature", "top_k", "top_p", "seed") if page.get(name) is not None}
    )


def temperature(page: TaskPage, **more: object) -> None:
    widgets.linked_setting(page, Sampling, "temperature", most=2, step=0.05, **more)


def sampling(page: TaskPage, trace: Trace, time: int) -> None:
    say(
        "Temperature (above) sharpens or flattens the bars; top-k and top-p cut off the tail. "
        "The dice are rolled on the right-hand ones."
    )
    left, right = st.columns(2, gap="medium")
    with left:
        widgets.linked_setting(page, Sampling, "top_k", most=30)
        say("As the model gives them", "label")
        shown = trace.candidates(time, BARS)
        charts.bars(shown, 230)
    with right:
        widgets.linked_setting(page, Sampling, "top_p", most=1, step=0.01)
        say(f"Reshaped, at temperature {dice(page).temperature:g}", "label")
        reshaped = dice(page).reshape(trace.writable_logits(time))
        charts.bars([type(each)(each.token, float(reshaped[each.id]), each.id) for each in shown], 230)


def baseline(model: Model, trace: Trace, time: int) -> None:
    if not (ngram := library.ngram(model.checkpoint)):
        say("The n-gram counts the training text, which is not on this machine.", "notice")
        data.download_button(model.checkpoint.manifest.data.name)
        return
    say(
        f"The n-gram only counts what followed the last {ngram.order - 1} tokens in training. "
        "Look for a text where the network knows better."
    )
    left, right = st.columns(2, gap="medium")
    with left:
        say("The network", "label")
        charts.bars(trace.candidates(time, BARS), 230)
    with right:
        say(f"Kneser-Ney {ngram.order}-gram", "label")
        charts.bars(ranked(ngram.after(np.array(trace.fed[1 : time + 1], np.int32)), trace.vocabulary, BARS), 230)
