"""Below a race: one network's inside, its state space, what a token costs, and each network's settings."""

from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from playground.analysis.state_space import state_paths
from playground.analysis.step_cost import StepCost, step_costs
from playground.analysis.units import features_of, find_units
from playground.corpora.puzzles import Case
from playground.figures import charts, race_tables
from playground.model import Model
from playground.networks.architecture import NETWORKS
from playground.tasks.shipped import RACES
from playground.training.batches import BATCHES_OF_CASES
from playground.training.sweeps import flat_table
from playground.ui import answers, choosing, state, task_page, widgets
from playground.ui.lab.races import Race
from playground.ui.theme import lesson, say, table
from playground.ui.views import LabView

PATHS = 6  # cases in the state space
LONGEST_PATH = 100


def _chosen(view: LabView, race: Race) -> Model | None:
    def choose(cell: str) -> None:
        view.network = cell
        view.open(None)

    binding = state.bound(view, "network", change=choose)
    st.segmented_control("Network", list(NETWORKS), format_func=NETWORKS.__getitem__, required=True, **binding)
    if view.network not in race.models:
        say("That network has no finished run in this race.", "notice")
    return race.models.get(view.network)


def inside(view: LabView, race: Race, case: Case | None) -> None:
    lesson("Inside", "One network reading your case. Click a square to open its cell, and see what that unit holds.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        model = _chosen(view, race)
        if not (model and case):
            return
        prediction = answers.prediction(model, case.text)
        if (depth := features_of(prediction.trace).get("brackets")) is not None:
            ((counter, _),) = find_units(prediction.trace, depth, count=1)
            st.button("Open the unit that follows the depth best", type="tertiary", on_click=view.open, args=(counter,))
    choosing.forget_what_does_not_fit(view, model)
    download = task_page.network(view, task_page.Answer(prediction, lambda step, token_id: None, {}))
    download()


def state_space(view: LabView, race: Race) -> None:
    how = "The axes are its two units."
    if race.job.recipe.hidden_size > 2:
        how = "Its state is projected onto the two axes along which it moves most."
    lesson("State space", f"The state's path through {PATHS} cases, coloured by the answer that is due. {how}")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        model = _chosen(view, race)
        puzzle, settings = RACES["flip-two-units"]
        example = LabView(puzzle=puzzle, hidden=settings["hidden_size"], epochs=settings["epochs"])
        example.section = "State space"
        example.network = "gru"
        st.button("Example: a GRU of two units on Flip", type="tertiary", on_click=state.become, args=(view, example))
    if model:
        epochs = model.member.snapshots
        for column, epoch in zip(st.columns(len(epochs), gap="small"), epochs, strict=True):
            with column:
                say(f"Epoch {epoch}", "label")
                widgets.plot(charts.state_paths, _paths(race, model, epoch), 230)


@lru_cache(maxsize=32)
def _paths(race: Race, model: Model, epoch: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    cases = [race.puzzle.training_case(min(model.recipe.length, LONGEST_PATH), random) for _ in range(PATHS)]
    return pd.DataFrame(map(vars, state_paths(Model.of(model.checkpoint, epoch=epoch).runner, cases)))


def cost(race: Race) -> None:
    lesson(
        "Cost",
        "One more token, after reading many, as measured on this machine. A recurrent network keeps a state of one "
        "size. A Transformer keeps a key and a value for every token, and looks at them all.",
    )
    costs = _costs(race)
    time, memory = st.columns(2, gap="medium")
    look: dict[str, Any] = {"x_title": "tokens read", "has_legend": True}
    with time:
        widgets.plot(charts.networks, race_tables.microseconds(costs), 280, y_title="µs", y_scale="linear", **look)
    with memory:
        widgets.plot(charts.networks, race_tables.kilobytes(costs), 280, y_title="KB kept", y_scale="linear", **look)


@lru_cache(maxsize=8)
def _costs(race: Race) -> dict[str, list[StepCost]]:
    return {NETWORKS[cell]: step_costs(model.runner) for cell, model in race.models.items()}


def about(race: Race) -> None:
    recipe = race.job.recipe
    lesson(
        "A fair race",
        f"Each network has the learning rate and starting values that did best on this puzzle. An epoch is "
        f"{BATCHES_OF_CASES} updates of {recipe.batch_size} fresh cases, and accuracy is on other fresh cases. The "
        "gradient is that of the last right answer's logit at each input, by backpropagation.",
    )
    rows = []
    for lane in race.lanes:
        own = lane.recipe
        forget_bias = own.forget_bias if own.cell == "lstm" else ""
        biases = forget_bias, own.update_bias or ""
        rows.append((lane.title, own.layers, f"{lane.weights:,}", own.learning_rate, own.embedding_scale, *biases))
    table(("Network", "Layers", "Weights", "Learning rate", "Embedding scale", "Forget bias", "Update bias"), rows)
    widgets.csv_button("Download the results", "race.csv", lambda: flat_table(race.runs))
