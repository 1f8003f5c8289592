"""Lab: five networks race on a puzzle, and the charts show why each wins or loses."""

from typing import get_args

import numpy as np
import streamlit as st

from playground import limits
from playground.corpora.puzzles import PUZZLES, Case
from playground.recipes.recipe import Recipe
from playground.training.availability import NO_TENSORFLOW
from playground.training.jobs import Failed, Job
from playground.training.trainer import Ticket
from playground.ui import access, frame, runs, state, widgets
from playground.ui.choosing import slider
from playground.ui.lab import races, results, sections
from playground.ui.pages import LAB
from playground.ui.text_box import text_box
from playground.ui.theme import refusals, say
from playground.ui.views import MOST_SEEDS, LabSection, LabView

STOPS = {
    "length": (2, 4, 8, 10, 12, 20, 26, 50, 100, 200),
    "hidden_size": (2, 4, 8, 16, 32, 64),
    "epochs": (1, 2, 4, 6, 10, 15, 20, 25, 40),
}
SECONDS_A_LOOK = 0.4

view = LAB.view


def choose_puzzle(name: str) -> None:
    state.become(view, LabView(puzzle=name, section=view.section, network=view.network))


def controls(job: Job) -> None:
    puzzle = PUZZLES[view.puzzle]
    for name, field in (("length", "length"), ("hidden_size", "hidden"), ("epochs", "epochs")):
        value = getattr(job.recipe, name)
        stops = sorted({*(stop for stop in STOPS[name] if name != "length" or stop <= puzzle.longest), value})
        slider(name, stops, **state.bound(view, field, value, among=stops))
    if not access.is_presenter():
        return
    if not runs.can_train():
        say(NO_TENSORFLOW, "notice")
        return
    is_going = bool(runs.going(LAB))
    st.button("Race them", type="primary", width="stretch", disabled=is_going, on_click=start_race)
    lstm = next(recipe for recipe in job.variants if recipe.cell == "lstm")
    with st.expander("More settings"):
        st.number_input(
            "Seeds", 1, MOST_SEEDS, help="Race this often, to see the spread.", **state.bound(view, "seeds")
        )
        for name, step in (("forget_bias", 1.0), ("recurrent_scale", 0.5), ("clip", 0.5)):
            widgets.setting(Recipe, view, name, getattr(lstm, name), step=step, format="%g")


def start_race() -> None:
    runs.submit(LAB, races.asked_for(view))


def racing(ticket: Ticket) -> None:
    if ticket.outcome:
        st.rerun()
    race = races.of_ticket(ticket)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        runs.progress_bar(ticket)
        runs.stop_button(ticket)
    say(race.puzzle.task.format(ticket.job.recipe.length), "lead")
    results.cards(race, None)
    results.three_charts(race, ticket.job.recipe.epochs, is_final=False)


def question(race: races.Race) -> Case | None:
    """The case that the user typed, or else one of the length of training."""
    puzzle = race.puzzle
    length = race.job.recipe.length
    with st.container(key="question", horizontal=True, vertical_alignment="center", gap="medium"):
        say(puzzle.task.format(length), "lead")
        text = text_box(view, "Type a case", {puzzle.question(length, np.random.default_rng(1)): ""})
    with refusals():
        limits.at_most(len(text), limits.LINE_CHARACTERS, "The case", "characters")
        return puzzle.typed(text)
    return None


def finished(job: Job) -> None:
    race = races.nearest(job)
    recipe = race.job.recipe
    if race.job.variants != job.variants:
        offer = " Press Race them." if access.is_presenter() else ""
        shown = f"length {recipe.length}, hidden size {recipe.hidden_size}, {recipe.epochs} epochs"
        say(f"No race has had those settings.{offer} Showing the nearest: {shown}.", "notice")
    case = question(race)
    results.cards(race, case)
    epoch = recipe.epochs if view.at is None else min(view.at, recipe.epochs)
    results.three_charts(race, epoch)
    with frame.rail():
        st.slider("The gradient at epoch", 0, recipe.epochs, **state.bound(view, "at", epoch, among=recipe.epochs))
    with st.container(key="section-row"), st.container(key="sections"):
        binding = state.bound(view, "section")
        st.segmented_control("Section", get_args(LabSection), label_visibility="collapsed", **binding)
    with st.container(key="section"):
        match view.section:
            case "Inside":
                sections.inside(view, race, case)
            case "State space":
                sections.state_space(view, race)
            case "Cost":
                sections.cost(race)
            case "About":
                sections.about(race)


ticket = runs.latest(LAB)
races.keep(ticket)
job = races.asked_for(view)
with frame.rail():
    controls(job)
binding = state.bound(view, "puzzle", change=choose_puzzle)
titles = {name: puzzle.title for name, puzzle in PUZZLES.items()}
st.pills("Puzzle", list(titles), format_func=titles.__getitem__, required=True, label_visibility="collapsed", **binding)
if ticket and not ticket.outcome:
    st.fragment(racing, run_every=SECONDS_A_LOOK)(ticket)
else:
    if ticket and isinstance(ticket.outcome, Failed):
        say(ticket.outcome.message, "problem")
    finished(job)
