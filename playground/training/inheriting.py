"""What a model that is trained further takes over from its parent: the vocabulary and the weights, both grown."""

from dataclasses import replace

import numpy as np

from playground.corpora.dataset import Dataset
from playground.networks.arrays import Array, Weights
from playground.networks.build import weight_shapes
from playground.recipes.recipe import Recipe
from playground.tasks import task_named
from playground.text.growing import as_characters, grown, nearest_known
from playground.text.tokeniser import Tokeniser, Tokenisers
from playground.training.jobs import Job, Parent

LESS_LIKELY = 1.0  # how far a new token's logit starts below that of the token which it is modelled on


def dataset_for(job: Job) -> Dataset:
    """The job's data in tokens. A parent's vocabulary gains those of the training part, and not of the held-out."""
    task = task_named(job.recipe.task)
    recipe = job.recipe
    if not job.parent:
        return task.prepare(recipe, job.corpus)
    tokenisers = job.parent.tokenisers
    if recipe.tokens != tokenisers.target.kind:
        tokenisers = replace(tokenisers, target=as_characters(tokenisers.target))
    if job.parent.may_grow:
        tokenisers = _grown(recipe, task.split(recipe, job.corpus, tokenisers))
    dataset = task.prepare(recipe, job.corpus, tokenisers)
    if added := sum(tokenisers.sizes) - sum(job.parent.tokenisers.sizes):
        return replace(dataset, notes=(*dataset.notes, f"Added {added:,} to the vocabulary of {job.parent.name}."))
    return dataset


def _grown(recipe: Recipe, dataset: Dataset) -> Tokenisers:
    target, source = dataset.tokenisers.target, dataset.tokenisers.source
    outputs = [example.text for example in dataset.training]
    inputs = [example.source for example in dataset.training]
    return Tokenisers(grown(target, outputs, recipe.least_count), source and grown(source, inputs))


def inherited_weights(parent: Parent, recipe: Recipe, tokenisers: Tokenisers) -> Weights:
    """The parent's, with a row or column for each new token."""
    weights = {}
    for name, shape in weight_shapes(recipe.architecture(*tokenisers.sizes)).items():
        value = parent.weights[name]
        side = "source" if name.startswith("encoder") else "target"
        old, new = getattr(parent.tokenisers, side), getattr(tokenisers, side)
        if value.shape == shape:
            weights[name] = value
        elif name == "output.kernel":
            weights[name] = np.ascontiguousarray(_with_new_rows(value.T, old, new).T)
        else:
            weights[name] = _with_new_rows(value, old, new)
    weights["output.bias"] = weights["output.bias"].copy()
    weights["output.bias"][len(parent.tokenisers.target.vocabulary) :] -= LESS_LIKELY
    return weights


def _with_new_rows(rows: Array, old: Tokeniser, new: Tokeniser) -> Array:
    """A new token starts as the known one that it resembles, as “ does ", or else as the average token."""
    average = rows.mean(axis=0)
    models = (nearest_known(token, old) for token in new.vocabulary)
    return np.array([average if model is None else rows[model] for model in models], np.float32)
