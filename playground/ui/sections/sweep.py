"""In Train: the same run for several networks, sizes and seeds, and how they compare."""

from typing import Any

import streamlit as st

from playground.figures import charts, race_tables
from playground.model import Model
from playground.networks.architecture import NETWORKS, TRANSFORMER
from playground.tasks import Task
from playground.training import sweeps
from playground.training.jobs import Swept
from playground.training.trainer import Ticket
from playground.ui import state, widgets
from playground.ui.choosing import HIDDEN_STOPS
from playground.ui.theme import lesson, say, table
from playground.ui.views import MOST_SEEDS, TrainForm


def settings(form: TrainForm, task: Task, parent: Model | None) -> dict[str, Any]:
    """What the run is to be repeated for. Nothing, if it is one run."""
    with st.expander("Compare several"):
        say("Trains every combination, and compares them. No model is saved.")
        cells = [cell for cell in NETWORKS if not (task.has_pairs and cell == TRANSFORMER)]
        form.cells = tuple(cell for cell in form.cells if cell in cells and not parent)
        form.sizes = tuple(size for size in form.sizes if size in HIDDEN_STOPS and not parent)
        if not parent:
            _several(form, "cells", "Networks", cells, format_func=NETWORKS.__getitem__)
            _several(form, "sizes", "Hidden sizes", list(HIDDEN_STOPS))
        st.number_input("Seeds", 1, MOST_SEEDS, width=150, **state.bound(form, "seeds"))
    first = form.seed or 0
    several = {"cell": form.cells, "hidden_size": form.sizes, "seed": range(first, first + form.seeds)}
    if not form.cells and not form.sizes and form.seeds == 1:
        return {}
    return {name: values for name, values in several.items() if values}


def _several(form: TrainForm, name: str, label: str, options: list[Any], **look: Any) -> None:
    binding = state.bound(form, name, list(getattr(form, name)), lambda new: setattr(form, name, tuple(new)), options)
    st.pills(label, options, selection_mode="multi", **look, **binding)


def so_far(ticket: Ticket) -> None:
    lesson("Held-out loss", "A line for each network and size. With several seeds, its band is their range.")
    news = ticket.progress.runs if ticket.progress else ()
    histories = [(recipe, each.history) for recipe, each in zip(ticket.job.variants, news, strict=False) if each]
    curves = race_tables.held_out_losses(histories)
    widgets.plot(charts.runs, curves, 340, x_title="epoch", y_title="loss")


def results(ticket: Ticket, outcome: Swept) -> None:
    if not outcome.runs:
        return
    so_far(ticket)
    summary = sweeps.in_words(sweeps.summary_table(sweeps.results_table(outcome.runs)))
    table([name.replace("_", " ") for name in summary.columns], summary.itertuples(index=False))
    widgets.csv_button("Download the runs", "sweep.csv", lambda: sweeps.flat_table(outcome.runs))
