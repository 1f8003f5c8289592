"""About: what a model is, how it learned, and how its other sizes do."""

from collections.abc import Sequence

import streamlit as st

from playground.checkpoints.card import card
from playground.checkpoints.checkpoint import Checkpoint
from playground.figures import charts, tables
from playground.model import Model
from playground.spreadsheets import curves_table
from playground.ui import widgets
from playground.ui.theme import lesson, table


def section(model: Model) -> None:
    members = model.checkpoint.manifest.members
    columns = st.columns(2 if len(members) > 1 else 1, gap="medium")
    with columns[0]:
        lesson(
            "Learning", "Loss is surprise at the right answer. If it rises on held-out data, the model is memorising."
        )
        widgets.plot(
            charts.lines, tables.losses(model.member.history, model.epoch), 260, x_title="epoch", y_title="loss"
        )
    if len({member.recipe.cell for member in members}) > 1:
        with columns[1]:
            lesson("The networks", "Each with about as many weights, and trained alike. Lower is better.")
            widgets.plot(charts.scores, tables.final_losses(members), 260, title="Held-out loss", form=".3f")
    elif len(members) > 1:
        with columns[1]:
            lesson("The ladder", "Every model behind the sliders, on held-out data. The ring is the one that answers.")
            ladder = tables.ladder(members, model.recipe.hidden_size, model.epoch)
            widgets.plot(charts.lines, ladder, 260, x_title="hidden size", y_title="tokens right, %", log_x=True)
    terms = "Perplexity is how many tokens the model is, in effect, choosing between."
    if model.task.has_pairs:
        terms += " chrF is the overlap of characters with a right output, from 0 to 100."
    lesson(model.name, terms)
    table((), card(model.checkpoint, model.member).items())
    widgets.csv_button("Download the curves", "curves.csv", lambda: curves_table(members))


def perplexity_curves(families: Sequence[Checkpoint]) -> None:
    curves = tables.perplexities({family.name: family.best.history for family in families})
    widgets.plot(charts.lines, curves, 340, x_title="epoch", y_title="perplexity", log_y=True, dashes=True)
