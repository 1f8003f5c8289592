"""A race's results: a card for each network, and the three charts."""

from html import escape
from statistics import median

import streamlit as st

from playground.analysis import cases
from playground.analysis import race as captions
from playground.analysis.race import SOLVED, Lane
from playground.corpora.puzzles import UNSCORED, Case
from playground.figures import charts, race_tables
from playground.figures.palette import NETWORK_COLOURS
from playground.ui import widgets
from playground.ui.lab.races import Race
from playground.ui.theme import say

HEIGHT = 255
SHOWN_ANSWERS = 12  # the last ones of a long case


def cards(race: Race, case: Case | None) -> None:
    html = ""
    for lane in race.lanes:
        model = race.models.get(lane.recipe.cell)
        said = _verdict(cases.answer(model.runner, case), case) if model and case else ""
        accuracy = f"{median(lane.accuracies):.0%}" if lane.accuracies else "…"
        html += (
            f'<div class="lane" style="--colour: {NETWORK_COLOURS[lane.title]}"><h3>{lane.title}</h3>'
            f'<b>{accuracy}</b><span class="said">{said}</span><small>{_small_print(lane)}</small></div>'
        )
    st.html(f'<div class="lanes">{html}</div>')


def _verdict(said: str, case: Case) -> str:
    shown = said if len(said) <= SHOWN_ANSWERS else f"…{said[-SHOWN_ANSWERS:]}"
    return f"{escape(shown)} {'✓' if said == case.answers.replace(UNSCORED, '') else '✗'}"


def _small_print(lane: Lane) -> str:
    words = f"{lane.weights:,} weights"
    if lane.diverged:
        return f"{words}; {lane.diverged} of {len(lane.histories)} diverged"
    if len(lane.histories) > 1:
        return f"{words}; {sum(each >= SOLVED for each in lane.accuracies)} of {len(lane.histories)} solve it"
    return words


def three_charts(race: Race, epoch: int, is_final: bool = True) -> None:
    """With several seeds a line is their median, and its band their range."""
    lanes = race.lanes
    recipe = race.job.recipe
    learning, gradient, longer = st.columns(3, gap="medium")
    with learning:
        say("Who learns it?", "label")
        table = race_tables.learning(lanes)
        widgets.plot(charts.networks, table, HEIGHT, x_title="epoch", y_title="accuracy", x_end=recipe.epochs)
        if is_final:
            say(captions.who_learns(lanes))
    with gradient:
        say("How far back does the gradient reach?", "label")
        table = race_tables.gradients(lanes, epoch)
        widgets.plot(charts.networks, table, HEIGHT, x_title="steps back", y_title="gradient", y_scale="log")
        if is_final:
            say(captions.how_far_back(lanes, epoch))
    with longer:
        say("Does it work on longer cases?", "label")
        table = race_tables.longer(lanes)
        widgets.plot(charts.networks, table, HEIGHT, x_title="length", y_title="accuracy", trained=recipe.length)
        if is_final:
            say(captions.on_longer_cases(lanes))
