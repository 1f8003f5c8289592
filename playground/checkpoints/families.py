"""Which saved runs share a pair of sliders."""

import math
from dataclasses import replace

from playground.checkpoints.checkpoint import Checkpoint


def same_family(first: Checkpoint, second: Checkpoint) -> bool:
    """Whether two runs differ only in hidden size and epochs, and in a learning rate that follows the size."""
    if first.manifest.data.fingerprint != second.manifest.data.fingerprint:
        return False
    if first.manifest.parent != second.manifest.parent:
        return False
    ours, theirs = first.best.recipe, second.best.recipe
    resized = ours.resized(theirs.hidden_size)
    rates_agree = any(math.isclose(theirs.learning_rate, each.learning_rate) for each in (ours, resized))
    free = {"epochs": theirs.epochs, "learning_rate": theirs.learning_rate, "rate_falls_above": theirs.rate_falls_above}
    return rates_agree and replace(resized, **free) == theirs  # type: ignore[arg-type]
