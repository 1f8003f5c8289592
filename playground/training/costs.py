"""How long a run will take and how much memory it needs, worked out before it starts."""

import math
import time
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import psutil
from threadpoolctl import threadpool_limits

from playground import limits
from playground.corpora.dataset import Dataset
from playground.errors import Refusal
from playground.networks.architecture import Architecture
from playground.networks.build import weight_count, weight_shapes
from playground.recipes.recipe import MOST_EPOCHS, Recipe
from playground.training.batches import BATCHES_OF_CASES, rows_in_batch
from playground.training.votes import VOTES

# Fitted to timed runs on two cores, on a machine where `_matrix_rate` gave REFERENCE_RATE.
REFERENCE_RATE = 85e9
OPERATIONS_A_SECOND = 110e9  # in matrix products
SECONDS_A_NUMBER = 3e-9  # for each gate, logit or weight that is worked on singly
SECONDS_AN_UPDATE = 2e-4
SECONDS_TO_BUILD = 0.7  # the Keras model and its optimiser
SECONDS_TO_COMPILE = {"muon": 1.8, "adam": 1.2, "rmsprop": 1.2, "sgd": 1.2}  # for each loop of each batch shape
SECONDS_TO_SAVE = 0.2
SECONDS_TO_READ_A_CHARACTER, SECONDS_TO_READ_ANOTHER_TOKEN = 2e-6, 12e-6
PADDING_OF_ONE_BUCKET = 0.8  # tokens of padding for each real one
CURVE_POINTS, TOKENS_A_CURVE_POINT = 40, 16_000

OPERATIONS_A_WEIGHT = 6  # for each token: a multiplication and an addition forwards, and two of each backwards
OPERATIONS_TO_ORTHOGONALISE = 20  # Muon's, for each row × row × column
BYTES_A_WEIGHT = 40  # with its gradient, the optimiser's averages and their copies
BYTES_A_VOTE = 12  # with its copies in the batches
BYTES_A_SNAPSHOT_WEIGHT, BYTES_A_TRAINING_TOKEN = 2, 24
NUMBERS_A_LOGIT, NUMBERS_A_UNIT, NUMBERS_AN_ATTENTION_WEIGHT = 4, 24, 3  # kept for the backward pass


@dataclass(frozen=True)
class Epoch:
    targets: float  # tokens, with their padding
    sources: float
    updates: int


def _epoch(recipe: Recipe, dataset: Dataset) -> Epoch:
    if recipe.layout == "cases":
        longest = max(len(example.tokens) for example in dataset.held_out)
        return Epoch(BATCHES_OF_CASES * recipe.batch_size * longest, 0, BATCHES_OF_CASES)
    if recipe.layout != "examples":
        targets = dataset.training_tokens * (recipe.context if recipe.layout == "windows" else 1)
        rows = max(1, targets // recipe.context)
        return Epoch(targets, 0, math.ceil(rows / rows_in_batch(recipe, rows)))
    copies = 1 + recipe.typos
    rows = copies * len(dataset.training)
    stretch = copies * (1 + PADDING_OF_ONE_BUCKET / recipe.buckets)
    sources = sum(len(e.source_tokens) for e in dataset.training if e.source_tokens is not None)
    return Epoch(dataset.training_tokens * stretch, sources * stretch, math.ceil(rows / rows_in_batch(recipe, rows)))


def enough_epochs(recipe: Recipe, dataset: Dataset) -> int:
    """The recipe's epochs, or more where those would make too few updates, or leave time that it may fill.

    That time is reckoned for the reference machine, so that the same settings give the same model on any.
    """
    for_updates = math.ceil(recipe.least_updates / _epoch(recipe, dataset).updates)
    in_time = round(recipe.fill_seconds / seconds_an_epoch(recipe, dataset))
    return min(max(recipe.epochs, for_updates, min(in_time, recipe.fill_epochs)), MOST_EPOCHS)


def with_epochs_settled(recipe: Recipe, dataset: Dataset) -> Recipe:
    return replace(recipe, epochs=enough_epochs(recipe, dataset), least_updates=0, fill_seconds=0.0, fill_epochs=0)


@cache
def _matrix_rate() -> float:
    """Operations a second in a matrix product on one core: a quick measure of this machine."""
    size = 384
    best = math.inf
    matrix = np.ones((size, size), np.float32)
    with threadpool_limits(1):
        for _ in range(5):
            began = time.perf_counter()
            matrix @ matrix
            best = min(best, time.perf_counter() - began)
    return 2 * size**3 / best


def _is_lookup(name: str, architecture: Architecture) -> bool:
    """Whether tokens only pick rows from this matrix, which costs next to nothing."""
    if name.endswith("embedding"):
        return not (architecture.tied and name.startswith("decoder"))
    return ".0." in name and name.endswith(".kernel") and not architecture.embedding_size


def _self_attention(recipe: Recipe, dataset: Dataset, architecture: Architecture) -> int:
    """A Transformer's attention weights for each token. In a stream it looks at the last batch too."""
    if not architecture.cache_length:
        return 0
    seen = 2 * recipe.context if recipe.layout == "stream" else max(len(e.tokens) for e in dataset.training)
    return architecture.layers * architecture.heads * seen


def seconds_an_epoch(recipe: Recipe, dataset: Dataset) -> float:
    """On the reference machine."""
    architecture = recipe.architecture(*dataset.tokenisers.sizes)
    epoch = _epoch(recipe, dataset)
    operations = 0.0
    numbers = epoch.updates * weight_count(architecture) / 2
    for name, shape in weight_shapes(architecture).items():
        tokens = epoch.sources if name.startswith("encoder") else epoch.targets
        if name.endswith("bias"):  # one for each gate or logit
            numbers += tokens * shape[-1]
        elif not _is_lookup(name, architecture):
            operations += OPERATIONS_A_WEIGHT * math.prod(shape) * tokens
            if recipe.optimizer == "muon" and architecture.vocabulary_size not in shape:
                operations += epoch.updates * OPERATIONS_TO_ORTHOGONALISE * min(shape) ** 2 * max(shape)
    numbers += epoch.targets * NUMBERS_AN_ATTENTION_WEIGHT * _self_attention(recipe, dataset, architecture)
    return operations / OPERATIONS_A_SECOND + numbers * SECONDS_A_NUMBER + epoch.updates * SECONDS_AN_UPDATE


def seconds(recipe: Recipe, dataset: Dataset, compiled: bool = False) -> float:
    """From pressing Train to the saved model, with a worker that is already running."""
    epoch = _epoch(recipe, dataset)
    epochs = enough_epochs(recipe, dataset)
    an_epoch = seconds_an_epoch(recipe, dataset)
    slowness = min(2, max(0.5, REFERENCE_RATE / _matrix_rate()))
    # Scoring only goes forwards, which takes about half as long.
    measuring = min(epochs, CURVE_POINTS) * an_epoch * min(1, TOKENS_A_CURVE_POINT / epoch.targets) / 2
    loops = 1
    if dataset.tokenisers.source:
        loops = 2 + sum([recipe.attention, recipe.bidirectional])
    loops *= recipe.layers * min(recipe.buckets, epoch.updates)
    compiling = 0 if compiled else SECONDS_TO_BUILD + loops * SECONDS_TO_COMPILE[recipe.optimizer]
    is_plain = recipe.tokens in ("letters", "characters") and not dataset.tokenisers.source
    reading = dataset.training_tokens * (SECONDS_TO_READ_A_CHARACTER if is_plain else SECONDS_TO_READ_ANOTHER_TOKEN)
    return epochs * an_epoch * slowness + measuring + compiling + reading + SECONDS_TO_SAVE


def check_fits(recipe: Recipe, dataset: Dataset, snapshots: int) -> None:
    architecture = recipe.architecture(*dataset.tokenisers.sizes)
    weights = weight_count(architecture)
    epoch = _epoch(recipe, dataset)
    limits.at_most(weights, limits.WEIGHTS, "This network", "weights")
    length = recipe.context
    tokens = epoch.targets
    if recipe.layout == "examples":
        length = max(len(e.tokens) + (0 if e.source_tokens is None else len(e.source_tokens)) for e in dataset.training)
        tokens = len(dataset.training) * (1 + recipe.typos) * length
    a_token = NUMBERS_A_LOGIT * architecture.vocabulary_size + NUMBERS_A_UNIT * recipe.layers * recipe.hidden_size
    a_token += NUMBERS_AN_ATTENTION_WEIGHT * _self_attention(recipe, dataset, architecture)
    if recipe.attention:
        a_token += NUMBERS_AN_ATTENTION_WEIGHT * length
    needed = weights * (BYTES_A_WEIGHT + BYTES_A_SNAPSHOT_WEIGHT * snapshots) + BYTES_A_TRAINING_TOKEN * epoch.targets
    if recipe.ngram_share:
        needed += BYTES_A_VOTE * VOTES * epoch.targets
    needed += 4 * a_token * min(recipe.batch_size * length, tokens)
    free = _free_memory()
    if needed > free:
        raise Refusal(
            f"This run needs about {needed / 1e9:.1f} GB of memory, and {max(0, free) / 1e9:.1f} GB is free. "
            "Lower the hidden size, the context length or the batch size."
        )


def _free_memory() -> float:
    process = psutil.Process()
    free = psutil.virtual_memory().available
    if hasattr(psutil, "RLIMIT_AS") and (cap := process.rlimit(psutil.RLIMIT_AS)[0]) > 0:
        free = min(free, cap - process.memory_info().vms)
    return float(free)
