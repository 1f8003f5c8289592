"""A model's card: what it is, what it read, and how it scores."""

from html import escape

from playground import wording
from playground.analysis.scores import Scores
from playground.checkpoints.checkpoint import CORPUS, Checkpoint
from playground.checkpoints.manifest import Member
from playground.networks.build import weight_count
from playground.tasks.shipped import PLANS


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}" if number == 1 else f"{number:,} {thing}s"


def card(checkpoint: Checkpoint, member: Member) -> dict[str, str]:
    recipe = member.recipe
    manifest = checkpoint.manifest
    data = manifest.data
    architecture = checkpoint.architecture(member)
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
    if member is checkpoint.best and checkpoint.headline:
        rows["Score"] = checkpoint.headline
    if member.scores:
        rows["Held out, at the end"] = scores_in_words(member.scores)
    if member.scores and member.scores.baseline:
        rows[checkpoint.task.baseline_name] = scores_in_words(member.scores.baseline)
    if checkpoint.name in PLANS and CORPUS not in manifest.files:
        rows["Training"] += f", on {PLANS[checkpoint.name].trained_on}"
        rows["What it gets wrong"] = PLANS[checkpoint.name].faults
        rows["Rebuild it"] = f"rnn-playground rebuild {checkpoint.name} --out checkpoints/{checkpoint.name}"
    return rows


def card_as_html(checkpoint: Checkpoint, member: Member, caption: str) -> str:
    rows = [
        f'<tr><th>{name}</th><td style="text-align: left">{escape(text)}</td></tr>'
        for name, text in card(checkpoint, member).items()
    ]
    return f"<table><caption>{escape(caption)}</caption>{''.join(rows)}</table>"


def scores_in_words(scores: Scores) -> str:
    parts = [] if scores.loss is None else [f"loss {scores.loss:.3f}", f"perplexity {scores.perplexity:,.1f}"]
    parts.append(f"{scores.accuracy:.1%} of tokens right")
    if scores.chrf is not None:
        parts += [f"chrF {scores.chrf:.1f}", f"{scores.exact or 0:.1%} of outputs exactly right"]
    if scores.unknown is not None:
        parts.append(f"{scores.unknown:.1%} of tokens unknown")
    return ", ".join(parts)
