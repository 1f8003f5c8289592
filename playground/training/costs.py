"""How long a run will take and how much memory it needs, worked out before it starts."""

import math
import time
from functools import cache

import numpy as np
import psutil
from threadpoolctl import threadpool_limits

from playground import limits
from playground.corpora.dataset import Dataset
from playground.errors import Refusal
from playground.networks.cells import CELLS
from playground.recipes.recipe import Recipe

LEAST_UPDATES = 16  # an epoch of little data takes smaller batches, to still learn something
REFERENCE_RATE = 85e9  # what `_matrix_rate` gives on the machine where the constants below were fitted


def rows_in_batch(recipe: Recipe, examples: int) -> int:
    fitting = examples if recipe.classic else max(4, examples // LEAST_UPDATES)
    return max(1, min(recipe.batch_size, examples, fitting))


@cache
def _matrix_rate() -> float:
    """Operations a second in a matrix product on one core: a quick measure of this machine."""
    matrix, best = np.ones((384, 384), np.float32), math.inf
    with threadpool_limits(1):
        for _ in range(5):
            began = time.perf_counter()
            matrix @ matrix
            best = min(best, time.perf_counter() - began)
    return 2 * 384**3 / best


def _epoch(recipe: Recipe, dataset: Dataset) -> tuple[float, float, float]:
    """The target tokens, source tokens and updates of one epoch."""
    copies, examples = 1 + recipe.typos, len(dataset.training)
    targets = dataset.training_tokens * copies * (recipe.window or 1)
    sources = copies * sum(len(e.source_tokens) for e in dataset.training if e.source_tokens is not None)
    if recipe.whole_examples:
        padding = 1 + 0.8 / recipe.buckets
        return (
            targets * padding,
            sources * padding,
            math.ceil(examples * copies / rows_in_batch(recipe, examples * copies)),
        )
    rows = targets // recipe.context
    return targets, 0, math.ceil(rows / rows_in_batch(recipe, rows)) or 1


def enough_epochs(recipe: Recipe, dataset: Dataset) -> int:
    """The recipe's epochs, or more where a translator would otherwise get too few updates to learn anything."""
    if recipe.classic or recipe.task != "translate":
        return recipe.epochs
    return max(recipe.epochs, math.ceil(200 / _epoch(recipe, dataset)[2]))


def seconds(recipe: Recipe, dataset: Dataset, compiled: bool = False) -> float:
    """From pressing Train to the saved model, with a worker that is already running."""
    architecture = recipe.architecture(*dataset.tokenisers.sizes)
    targets, sources, updates = _epoch(recipe, dataset)
    operations, orthogonalising = 0.0, 0.0
    for name, shape in architecture.shapes().items():
        is_lookup = name == "encoder.embedding" or (
            ".0." in name and name.endswith(".kernel") and not recipe.embedding_size
        )
        if len(shape) == 2 and not is_lookup and (recipe.tied or name != "decoder.embedding"):
            operations += 6 * math.prod(shape) * (sources if name.startswith("encoder") else targets)
            orthogonalising += 20 * min(shape) ** 2 * max(shape) * (architecture.vocabulary_size not in shape)
    gates = (targets + sources) * recipe.layers * recipe.hidden_size * CELLS[recipe.cell].blocks
    numbers = gates + targets * architecture.vocabulary_size + updates * architecture.weight_count / 2
    operations += updates * orthogonalising * (recipe.optimizer == "muon")
    an_epoch = operations / 110e9 + numbers * 3e-9 + updates * 2e-4
    measuring = min(recipe.epochs, 40) * an_epoch * min(1, 16_000 / targets) / 2
    shapes = (
        min(recipe.buckets, updates)
        * recipe.layers
        * (2 + recipe.attention + recipe.bidirectional if recipe.has_pairs else 1)
    )
    compiling = 0 if compiled else 0.7 + shapes * (1.8 if recipe.optimizer == "muon" else 1.2)
    preparing = 0.2 + dataset.training_tokens * (12e-6 if recipe.has_pairs or recipe.tokens == "morphemes" else 2e-6)
    slowness = min(2, max(0.5, REFERENCE_RATE / _matrix_rate()))
    return recipe.epochs * an_epoch * slowness + measuring + compiling + preparing


def check_fits(recipe: Recipe, dataset: Dataset, snapshots: int) -> None:
    architecture = recipe.architecture(*dataset.tokenisers.sizes)
    limits.at_most(architecture.weight_count, limits.WEIGHTS, "This network", "weights")
    length = recipe.context
    if recipe.whole_examples:
        length = max(len(e.tokens) + (0 if e.source_tokens is None else len(e.source_tokens)) for e in dataset.training)
    a_token = 4 * architecture.vocabulary_size + 24 * recipe.layers * recipe.hidden_size + 3 * length * recipe.attention
    cells = min(
        recipe.batch_size * length,
        len(dataset.training) * (1 + recipe.typos) * length if recipe.whole_examples else _epoch(recipe, dataset)[0],
    )
    needed = architecture.weight_count * (40 + 2 * snapshots) + 4 * cells * a_token + 24 * _epoch(recipe, dataset)[0]
    free = _free_memory()
    if needed > free:
        raise Refusal(
            f"This run needs about {needed / 1e9:.1f} GB of memory, and {max(0, free) / 1e9:.1f} GB is free. "
            "Lower the hidden size, the context length or the batch size."
        )


def _free_memory() -> float:
    process, free = psutil.Process(), psutil.virtual_memory().available
    if hasattr(psutil, "RLIMIT_AS") and (cap := process.rlimit(psutil.RLIMIT_AS)[0]) > 0:
        free = min(free, cap - process.memory_info().vms)
    return float(free)
