"""`playground.load` and `playground.train`. The commands go through these too."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from playground.checkpoints import folders, store
from playground.corpora import catalogue
from playground.corpora.corpus import Corpus
from playground.errors import Refusal
from playground.model import Model
from playground.recipes.recipe import recipe_for
from playground.training.availability import require_tensorflow
from playground.training.jobs import Job, Parent, Report, recipe_to_continue


def load(model: str | Path, hidden_size: int | None = None, epoch: int | None = None) -> Model:
    """A shipped or saved model by its name, or any model by its folder."""
    return Model.of(store.find(model), hidden_size, epoch)


def train(
    task: str,
    data: catalogue.Data | Sequence[catalogue.Data] = (),
    *,
    classic: bool = False,
    start_from: str | Path | Model | None = None,
    swap: bool = False,
    out: str | Path | None = None,
    report: Report = lambda progress: None,
    **settings: Any,
) -> Model:
    """Train a model and save it: in `out`, or else among the saved models.

    `data` is files, folders or names of corpora. `settings` are those of a recipe, such as
    hidden_size, epochs, cell and seed.
    """
    recipe, parent = recipe_for(task, classic), None
    if start_from is None:
        recipe = recipe.resized(settings.get("hidden_size")).changed(**settings)
    else:
        model = start_from if isinstance(start_from, Model) else load(start_from)
        if model.recipe.has_pairs != recipe.has_pairs:
            raise Refusal(f"{model.name} is a model for {model.recipe.task}, and cannot be trained for {task}.")
        recipe, parent = recipe_to_continue(model.recipe, settings), Parent.of(model.name, model.runner)
        data = data or model.checkpoint.corpus() or ()
    if swap and not recipe.has_pairs:
        raise Refusal(f"Only pairs can be swapped, and {task} trains on running text.")
    if out is not None:
        folders.check_destination(Path(out))
    require_tensorflow()
    began = time.perf_counter()
    items = [data] if isinstance(data, str | Path | Corpus) else list(data) or [catalogue.usual_for(recipe.task)]
    corpus = catalogue.resolve(items, recipe.has_pairs)
    fit_epochs, spent = settings.get("epochs") is None and not parent, time.perf_counter() - began
    job = Job(recipe, corpus.swapped() if swap else corpus, parent, fit_epochs=fit_epochs, seconds_spent=spent)

    from playground.training.engine.run import train_and_save  # takes seconds, so bad data is refused first

    return Model.of(train_and_save(job, None if out is None else Path(out), report))
