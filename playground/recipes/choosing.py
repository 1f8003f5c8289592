"""A recipe with the settings that a user asks for. Each one takes effect, or is refused with the reason."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from playground.errors import Refusal
from playground.networks.architecture import TRANSFORMER
from playground.networks.cells import CELLS
from playground.recipes.recipe import LEAST_RATE, Recipe

# A setting that the user gives switches off the rule that would otherwise adjust it.
OVERRULED_BY = {
    "least_updates": "epochs",
    "fill_seconds": "epochs",
    "least_batches": "batch_size",
    "rate_falls_above": "learning_rate",
}
FIXED_BY_WEIGHTS = (
    "hidden_size", "cell", "layers", "attention", "bidirectional", "embedding_size", "embedding_scale", "tied",
    "is_list", "vocabulary_size", "least_count", "fully_known_works", "forget_bias", "update_bias",
    "recurrent_scale",
)  # fmt: skip
GOOD_SECONDS = 22.0  # of updates, which with compiling and scoring makes about 30
FURTHER_SLOWING, FURTHER_MOST_RATE = 5, 0.002
LARGE = 512  # from this hidden size, Muon's own work takes a fifth of a short run, and Adam tunes as well


class IdleSetting(Refusal):
    def __init__(self, name: str, reason: str) -> None:
        super().__init__(f"The setting {name} would have no effect {reason}.")
        self.name = name


def with_settings(base: Recipe, given: Mapping[str, Any], inapplicable: Iterable[str] = ()) -> Recipe:
    """`inapplicable` names the settings that mean nothing to the task."""
    given = {name: value for name, value in given.items() if value is not None}
    rules_off = {rule: 0 for rule, name in OVERRULED_BY.items() if name in given}
    recipe = base.resized(given.get("hidden_size")).changed(**rules_off | given)
    reasons = _idle(recipe) | dict.fromkeys(("task", "classic", *inapplicable), f"on the task {base.task}")
    for name in given:
        if name in reasons and getattr(recipe, name) != getattr(base, name):
            raise IdleSetting(name, reasons[name])
    if recipe.cell == TRANSFORMER and recipe.layout == "windows":
        raise Refusal("A Transformer has a window of its own, and does not fit the classic recipe of this task.")
    if recipe.tied and not recipe.embedding_size:
        raise Refusal("A tied network needs an embedding: give an embedding_size, or set tied to False.")
    return recipe


def for_further_training(parent: Recipe, given: Mapping[str, Any], effort: str) -> Recipe:
    """The base for the `given` settings: the parent's own network. A rate that had decayed starts again gently."""
    rate = parent.learning_rate
    if parent.schedule == "decay":
        rate = max(LEAST_RATE, min(rate / FURTHER_SLOWING, FURTHER_MOST_RATE))
    asked = parent.changed(**given)
    # The 27 letters can grow into any characters. The tutorial's window model stays as the tutorial has it.
    can_grow = parent.tokens == "letters" and parent.layout == "stream"
    tokens = "characters" if can_grow else parent.tokens
    if asked.tokens not in (parent.tokens, tokens):
        raise Refusal(f"A model that is trained further keeps its tokens: {parent.tokens}.")
    for name in FIXED_BY_WEIGHTS:
        if getattr(asked, name) != getattr(parent, name):
            raise Refusal(
                f"A model that is trained further keeps its {name.replace('_', ' ')}: {getattr(parent, name)}."
            )
    epochs = parent.further_epochs or parent.epochs
    base = replace(parent, tokens=tokens, learning_rate=rate, rate_falls_above=0, epochs=epochs)
    if effort == "quick":
        return base
    if parent.optimizer == "muon" and parent.hidden_size >= LARGE:
        base = replace(base, optimizer="adam", learning_rate=rate / 2)
    return replace(base, epochs=1, fill_seconds=GOOD_SECONDS, fill_epochs=2 * epochs)


def _idle(recipe: Recipe) -> dict[str, str]:
    """The settings that others switch off, each with the reason."""
    reasons = {}
    gates = CELLS[recipe.cell].gate_names if recipe.cell in CELLS else ()
    if "forget" not in gates:
        reasons["forget_bias"] = "on a network with no forget gate"
    if "update" not in gates and "input" not in gates:
        reasons["update_bias"] = "on a network with no update or input gate"
    if recipe.cell not in CELLS or "recurrent_kernel" not in CELLS[recipe.cell].shapes(1, 1):
        reasons["recurrent_scale"] = "on a network with no recurrent weights"
    if recipe.cell == TRANSFORMER:
        reasons["embedding_size"] = "on a Transformer, whose embedding has the hidden size"
    if recipe.layout != "cases":
        reasons["length"] = "except on a puzzle"
    if not recipe.embedding_size:
        reasons["embedding_scale"] = "without an embedding"
    if recipe.embedding_size > recipe.hidden_size:
        reasons["embedding_size"] = f"above the hidden size of {recipe.hidden_size}"
    if not recipe.dropout:
        reasons |= dict.fromkeys(("dropout_sites", "dropout_each_step"), "without dropout")
    elif not set(recipe.dropout_sites) - (set() if recipe.embedding_size else {"embedding"}):
        reasons |= dict.fromkeys(("dropout", "dropout_sites"), "unless dropout_sites names a layer that is there")
    if recipe.optimizer in ("sgd", "rmsprop"):
        reasons["adam_betas"] = f"with {recipe.optimizer}"
    if recipe.layout != "stream":
        reasons["ngram_share"] = "unless the layout is stream"
    if recipe.layout != "examples":
        reasons["buckets"] = "unless the layout is examples"
    if recipe.tokens == "letters":
        reasons |= dict.fromkeys(("vocabulary_size", "least_count"), "on the 27 letters")
    if recipe.tokens == "subwords":
        reasons["least_count"] = "on subwords"
    return reasons
