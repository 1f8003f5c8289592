"""From what a user asks for to a job: which recipe, and which data."""

import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from playground.corpora import catalogue
from playground.corpora.corpus import Corpus
from playground.errors import Refusal
from playground.model import Model
from playground.recipes.recipe import Recipe
from playground.tasks import Task
from playground.text.pairs import NO_OPTIONS, TableOptions
from playground.training.jobs import Job, Parent


def choose_recipe(
    task: Task,
    settings: Mapping[str, Any],
    classic: bool = False,
    parent: Model | None = None,
    corpus: Corpus | None = None,
) -> Recipe:
    """Given the corpus, the default recipe is the one that suits it."""
    if classic and not task.classic:
        raise Refusal(f"The task {task.name} has no classic recipe.")
    if parent is None and classic:
        return task.recipe(settings, task.classic)
    if parent is None:
        return task.recipe(settings, task.suited(corpus, dict(settings)) if corpus else task.default)
    if parent.task is not task:
        raise Refusal(
            f"{parent.name} is a model for {parent.task.name}, and cannot be trained for {task.name}. "
            f"Train it further with the task {parent.task.name}."
        )
    if classic and not parent.recipe.classic:
        raise Refusal(
            f"A model that is trained further keeps its recipe, and that of {parent.name} is not the classic one."
        )
    return task.further_recipe(parent.recipe, settings)


def choose_corpus(
    task: Task,
    data: catalogue.Data | Iterable[catalogue.Data],
    parent: Model | None = None,
    table: TableOptions = NO_OPTIONS,
    swap: bool = False,
) -> Corpus:
    """Without data: what the parent was trained on if it keeps that, or else the task's own corpus."""
    if swap and not task.has_pairs:
        raise Refusal(f"Only pairs can be swapped, and {task.name} trains on running text.")
    is_several = isinstance(data, Iterable) and not isinstance(data, str | Path | bytes)
    items: list[Any] = list(data) if is_several else [data]  # type: ignore[arg-type]
    if not items:
        items = [(parent and parent.checkpoint.corpus()) or task.default_corpus()]
    corpus = task.corpus(items, table)
    return corpus.swapped() if swap else corpus


def plan_job(
    task: Task,
    data: catalogue.Data | Iterable[catalogue.Data],
    settings: Mapping[str, Any],
    *,
    classic: bool = False,
    parent: Model | None = None,
    table: TableOptions = NO_OPTIONS,
    swap: bool = False,
    out: Path | None = None,
) -> Job:
    task.default.changed(**settings)  # a value out of range is refused before any data is read
    began = time.perf_counter()
    corpus = choose_corpus(task, data, parent, table, swap)
    recipe = choose_recipe(task, settings, classic, parent, corpus)
    start = Parent.of(parent.name, parent.runner) if parent else None
    return Job(recipe, corpus, start, out=out, seconds_spent=time.perf_counter() - began)
