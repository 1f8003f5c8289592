"""`playground.load`, `playground.train` and `playground.sweep`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from playground.checkpoints import folders, store
from playground.errors import Refusal
from playground.model import Model
from playground.tasks import task_named
from playground.text.pairs import TableOptions
from playground.training import notebook
from playground.training.availability import require_tensorflow
from playground.training.jobs import Failed, Job, Report, Saved, Swept
from playground.training.planning import choose_recipe, plan_job
from playground.training.sweeps import as_sweep, results_table
from playground.training.trainer import Trainer

if TYPE_CHECKING:
    import pandas as pd

# Training sets up Keras, TensorFlow and the C library to suit itself, so it gets a process of its own.
_TRAINER = Trainer()


def load(model: str | Path, hidden_size: int | None = None, epoch: int | None = None, cell: str | None = None) -> Model:
    """A shipped or saved model by its name, or any model by its folder."""
    if not isinstance(model, str | Path):
        raise Refusal(f"Give a model's name or folder; got {type(model).__name__}.")
    return Model.of(store.find(model), hidden_size, epoch, cell)


def train(task: str, data: Any = (), *, report: Report | None = None, **options: Any) -> Model:
    """Train a model and save it: in `out`, or else among the saved models.

    `data` is files, folders or names of corpora, or else a list of strings or of pairs, or a DataFrame.
    `options` are text, classic, effort, start_from, swap, columns, header and out, and the settings
    of a recipe, such as hidden_size, epochs, cell and seed.
    """
    outcome = _carried_out(job_for(task, data, **options), report)
    assert isinstance(outcome, Saved)
    return load(outcome.folder)


def sweep(task: str, data: Any = (), *, report: Report | None = None, **options: Any) -> "pd.DataFrame":
    """Train every combination of the cells, hidden sizes and seeds given as lists. Returns a row for each run.

    It takes what `train` takes, but for `out`: no model is saved.
    """
    outcome = _carried_out(sweep_for(task, data, **options), report)
    assert isinstance(outcome, Swept)
    return results_table(outcome.runs)


def _carried_out(job: Job, report: Report | None) -> Saved | Swept:
    outcome = _TRAINER.run(job, report or notebook.progress_bar())
    if isinstance(outcome, Failed):
        raise Refusal(outcome.message)
    return outcome


def job_for(
    task: str,
    data: Any = (),
    *,
    classic: bool = False,
    start_from: str | Path | Model | None = None,
    swap: bool = False,
    text: str | None = None,
    columns: Any = None,
    header: bool | None = None,
    out: str | Path | None = None,
    **settings: Any,
) -> Job:
    """What `train` and the command of that name are asked to do."""
    folder = None if out is None else Path(out).expanduser().absolute()
    if folder:
        folders.check_destination(folder)
    require_tensorflow()
    table = TableOptions.of(columns, header)
    parent = _parent(start_from)
    return plan_job(
        task_named(task), data, settings, classic=classic, parent=parent, table=table, swap=swap, text=text, out=folder
    )


def sweep_for(
    task: str,
    data: Any = (),
    *,
    classic: bool = False,
    start_from: str | Path | Model | None = None,
    **options: Any,
) -> Job:
    """The same for `sweep`."""
    reading = {name: options.pop(name) for name in ("swap", "text", "columns", "header") if name in options}
    parent = _parent(start_from)
    job = job_for(task, data, classic=classic, start_from=parent, **reading)
    return as_sweep(
        job, options, partial(choose_recipe, task_named(task), classic=classic, parent=parent, corpus=job.corpus)
    )


def _parent(start_from: str | Path | Model | None) -> Model | None:
    return start_from if start_from is None or isinstance(start_from, Model) else load(start_from)
