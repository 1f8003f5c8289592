"""About: what a model is, how it learned, and how its family does."""

from collections.abc import Sequence

import streamlit as st

from playground import wording
from playground.analysis.scores import Scores
from playground.checkpoints.checkpoint import Checkpoint
from playground.figures import charts, tables
from playground.model import Model
from playground.networks.build import weight_count
from playground.tasks.shipped import PLANS
from playground.ui import library, widgets
from playground.ui.spreadsheets import curves_table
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
    if len(members) > 1:
        with columns[1]:
            lesson("The family", "Every model behind the sliders, on held-out data. The ring is the one that answers.")
            ladder = tables.ladder(members, model.recipe.hidden_size, model.epoch)
            widgets.plot(charts.lines, ladder, 260, x_title="hidden size", y_title="tokens right, %", log_x=True)
    terms = "Perplexity is how many tokens the model is, in effect, choosing between."
    if model.task.has_pairs:
        terms += " chrF is the overlap of characters with a right output, from 0 to 100."
    lesson(model.name, terms)
    table((), _card(model).items())
    widgets.csv_button("Download the curves", "curves.csv", lambda: curves_table(members))


def perplexity_curves(families: Sequence[Checkpoint]) -> None:
    curves = tables.perplexities({family.name: family.best.history for family in families})
    widgets.plot(charts.lines, curves, 340, x_title="epoch", y_title="perplexity", log_y=True, dashes=True)


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}" if number == 1 else f"{number:,} {thing}s"


def _card(model: Model) -> dict[str, str]:
    recipe = model.recipe
    member = model.member
    manifest = model.checkpoint.manifest
    data = manifest.data
    architecture = model.checkpoint.architecture(member)
    extras = [name for name in ("bidirectional", "attention", "tied") if getattr(recipe, name)]
    network = [f"{architecture.title} of {recipe.hidden_size}", *extras, f"{weight_count(architecture):,} weights"]
    training = [f"{counted(member.snapshots[-1], 'epoch')} in {wording.duration(member.seconds)}"]
    if member.stopped:
        training.append("then stopped")
    if manifest.parent:
        training.append(f"starting from {manifest.parent}")
    rows = {
        "Data": " ".join([f"{data.name}: {data.training_tokens:,} training tokens; {data.split}.", *data.notes]),
        "Credit": data.credit,
        "Network": ", ".join(network),
        "Tokens": f"{architecture.vocabulary_size:,} {recipe.tokens}",
        "Recipe": f"{'classic' if recipe.classic else 'modern'}: {recipe.optimizer} at {recipe.learning_rate:g}, "
        f"batches of {recipe.batch_size}, context {recipe.context}, dropout {recipe.dropout:g}, seed {recipe.seed}",
        "Training": ", ".join(training),
    }
    if member is model.checkpoint.best and model.checkpoint.headline:
        rows["Score"] = model.checkpoint.headline
    if member.scores:
        rows["Held out, at the end"] = scores_in_words(member.scores)
    if member.scores and member.scores.baseline:
        baseline = "Nearest training input" if model.task.has_pairs else "Kneser-Ney n-gram"
        rows[baseline] = scores_in_words(member.scores.baseline)
    if library.is_shipped(model.name) and model.name in PLANS:
        rows["Training"] += f", on {PLANS[model.name].trained_on}"
        rows["What it gets wrong"] = PLANS[model.name].faults
        rows["Rebuild it"] = f"rnn-playground rebuild {model.name} --out checkpoints/{model.name}"
    return rows


def scores_in_words(scores: Scores) -> str:
    parts = [] if scores.loss is None else [f"loss {scores.loss:.3f}", f"perplexity {scores.perplexity:,.1f}"]
    parts.append(f"{scores.accuracy:.1%} of tokens right")
    if scores.chrf is not None:
        parts += [f"chrF {scores.chrf:.1f}", f"{scores.exact or 0:.1%} of outputs exactly right"]
    if scores.unknown is not None:
        parts.append(f"{scores.unknown:.1%} of tokens unknown")
    return ", ".join(parts)
