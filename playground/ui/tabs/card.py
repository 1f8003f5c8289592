"""What a model is, how it learned, and how its family does."""

from collections.abc import Sequence

import streamlit as st

from playground import wording
from playground.analysis.scores import Scores, perplexity
from playground.checkpoints.checkpoint import Checkpoint
from playground.model import Model
from playground.networks.build import weight_count
from playground.networks.cells import CELLS
from playground.tasks.shipped import PLANS
from playground.ui import charts, library, widgets
from playground.ui.spreadsheets import curves_table
from playground.ui.theme import say


def curves(model: Model) -> None:
    """The loss by epoch and, for a family of several sizes, the ladder."""
    members, history = model.checkpoint.manifest.members, model.member.history
    columns = st.columns(2 if len(members) > 1 else 1, gap="medium")
    with columns[0]:
        say(
            "Loss is the model's surprise at the right answer, in nats. "
            "If it rises on held-out data, which is never trained on, the model is memorising."
        )
        rows = [("training", p.epoch, p.training_loss, False) for p in history]
        charts.lines(
            rows + [("held out", p.epoch, p.held_out_loss, p.epoch == model.epoch) for p in history], "epoch", "loss"
        )
    if len(members) > 1:
        with columns[1]:
            say(
                "Every model behind the sliders, on held-out data. "
                "The ring is the one that is answering: "
                "see what size buys, and what epochs do."
            )
            rungs = [
                (
                    "finished" if p.epoch == m.snapshots[-1] else f"epoch {p.epoch}",
                    m.recipe.hidden_size,
                    100 * p.held_out_accuracy,
                    m == model.member and p.epoch == model.epoch,
                )
                for m in members
                for p in reversed(m.history)
                if p.epoch in m.snapshots
            ]
            charts.lines(rungs, "hidden size", "tokens right, %", log_x=True)
    widgets.csv_button("Download the curves", "curves.csv", lambda: curves_table(members))


def perplexity_curves(families: Sequence[Checkpoint]) -> None:
    rows = [
        (family.name, point.epoch, perplexity(loss), False, kind)
        for family in families
        for point in family.best.history
        for kind, loss in (("held out", point.held_out_loss), ("training", point.training_loss))
    ]
    charts.lines(rows, "epoch", "perplexity", 330, log_y=True)


def _scores(scores: Scores) -> str:
    parts = [] if scores.loss is None else [f"loss {scores.loss:.3f}", f"perplexity {scores.perplexity:,.1f}"]
    parts += [f"{scores.accuracy:.1%} of tokens right"]
    if scores.chrf is not None:
        parts += [f"chrF {scores.chrf:.1f}", f"{scores.exact or 0:.1%} of outputs exactly right"]
    return ", ".join(parts)


def card(model: Model) -> None:
    recipe, member, manifest = model.recipe, model.member, model.checkpoint.manifest
    architecture, data = model.checkpoint.architecture(member), manifest.data
    extras = [name for name in ("bidirectional", "attention", "tied") if getattr(recipe, name)]
    rows = {
        "Data": " ".join([f"{data.name}: {data.training_tokens:,} training tokens; {data.split}.", *data.notes]),
        "Credit": data.credit,
        "Network": ", ".join(
            [
                f"{recipe.layers} × {CELLS[recipe.cell].title} of {recipe.hidden_size}",
                *extras,
                f"{weight_count(architecture):,} weights",
            ]
        ),
        "Tokens": f"{architecture.vocabulary_size:,} {recipe.tokens}",
        "Recipe": f"{'classic' if recipe.classic else 'modern'}: {recipe.optimizer} at {recipe.learning_rate:g}, "
        f"batches of {recipe.batch_size}, context {recipe.context}, dropout {recipe.dropout:g}, seed {recipe.seed}",
        "Training": f"{member.snapshots[-1]} epochs in {wording.duration(member.seconds)}"
        + ", then stopped" * member.stopped
        + f", starting from {manifest.parent}" * bool(manifest.parent),
    }
    if member.scores:
        rows["Held out, at the end"] = _scores(member.scores)
    if member.scores and member.scores.baseline:
        rows["Nearest training input" if model.task.has_pairs else "Kneser-Ney n-gram"] = _scores(
            member.scores.baseline
        )
    if library.is_shipped(model.name) and model.name in PLANS:
        rows["Training"] += f", on {PLANS[model.name].trained_on}"
        rows["What it gets wrong"] = PLANS[model.name].faults
        rows["Rebuild it"] = f"rnn-playground rebuild {model.name} --out checkpoints/{model.name}"
    widgets.table((), rows.items())
    say(
        "Perplexity is how many tokens the model is, in effect, choosing between."
        + " chrF is the overlap of characters with a right output, from 0 to 100." * model.task.has_pairs
    )
