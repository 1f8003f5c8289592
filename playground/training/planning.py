"""From what a user asks for to a job: which recipe, and which data."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from playground.corpora.corpus import Corpus
from playground.corpora.in_memory import gathered
from playground.errors import Refusal
from playground.model import Model
from playground.recipes.recipe import Recipe
from playground.tasks import Task
from playground.tasks.task import EFFORTS
from playground.text.pairs import NO_OPTIONS, TableOptions
from playground.training.jobs import Job, Parent


def choose_recipe(
    task: Task,
    settings: Mapping[str, Any],
    classic: bool = False,
    parent: Model | None = None,
    corpus: Corpus | None = None,
) -> Recipe:
    """`settings` are a recipe's, and `effort`. Given the corpus, the default recipe is the one that suits it."""
    settings = dict(settings)
    effort = settings.pop("effort", None) or "quick"
    if effort not in EFFORTS:
        raise Refusal(f"The effort must be {' or '.join(EFFORTS)}; got {effort!r}.")
    if classic and not task.classic:
        raise Refusal(f"The task {task.name} has no classic recipe.")
    if classic and effort != "quick":
        raise Refusal("A classic recipe has its own epochs, so effort would have no effect on it.")
    if parent:
        _check_parent(task, parent, classic)
        return task.further_recipe(parent.recipe, settings, effort)
    if classic:
        return task.recipe(settings, task.classic)
    return task.recipe(settings, task.suited(corpus, settings, effort) if corpus else task.default)


def _check_parent(task: Task, parent: Model, classic: bool) -> None:
    if parent.task is not task:
        raise Refusal(
            f"{parent.name} is a model for {parent.task.name}, and cannot be trained for {task.name}. "
            f"Train it further with the task {parent.task.name}."
        )
    if classic and not parent.recipe.classic:
        raise Refusal(f"A model that is trained further keeps its recipe, and {parent.name}'s is not the classic one.")


def choose_corpus(
    task: Task,
    data: Any,
    parent: Model | None = None,
    table: TableOptions = NO_OPTIONS,
    swap: bool = False,
    text: str | None = None,
) -> Corpus:
    """Without data: what the parent was trained on if it keeps that, or else the task's own corpus."""
    if swap and not task.has_pairs:
        raise Refusal(f"Only pairs can be swapped, and {task.name} trains on running text.")
    items, table = gathered(data, text, task.has_pairs, table)
    if not items:
        items = [(parent and parent.checkpoint.corpus()) or task.default_corpus()]
    corpus = task.corpus(items, table)
    return corpus.swapped() if swap else corpus


def plan_job(
    task: Task,
    data: Any,
    settings: Mapping[str, Any],
    *,
    classic: bool = False,
    parent: Model | None = None,
    table: TableOptions = NO_OPTIONS,
    swap: bool = False,
    text: str | None = None,
    out: Path | None = None,
) -> Job:
    task.default.changed(**dict(settings, effort=None))  # a value out of range is refused before any data is read
    began = time.perf_counter()
    corpus = choose_corpus(task, data, parent, table, swap, text)
    recipe = choose_recipe(task, settings, classic, parent, corpus)
    start = Parent.of(parent.name, parent.runner) if parent else None
    return Job(recipe, corpus, start, out=out, seconds_spent=time.perf_counter() - began)
