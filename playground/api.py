"""`playground.load` and `playground.train`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from playground.checkpoints import folders, store
from playground.corpora import catalogue
from playground.errors import Refusal
from playground.model import Model
from playground.tasks import task_named
from playground.text.pairs import TableOptions
from playground.training.availability import require_tensorflow
from playground.training.jobs import Failed, Job, Report
from playground.training.planning import plan_job
from playground.training.trainer import Trainer

# Training sets up Keras, TensorFlow and the C library to suit itself, so it gets a process of its own.
_TRAINER = Trainer()


def load(model: str | Path, hidden_size: int | None = None, epoch: int | None = None) -> Model:
    """A shipped or saved model by its name, or any model by its folder."""
    if not isinstance(model, str | Path):
        raise Refusal(f"Give a model's name or folder; got {type(model).__name__}.")
    return Model.of(store.find(model), hidden_size, epoch)


def train(
    task: str,
    data: catalogue.Data | Iterable[catalogue.Data] = (),
    *,
    report: Report = lambda progress: None,
    **options: Any,
) -> Model:
    """Train a model and save it: in `out`, or else among the saved models.

    `data` is files, folders or names of corpora. `options` are classic, start_from, swap, columns, header and out,
    and the settings of a recipe, such as hidden_size, epochs, cell and seed.
    """
    outcome = _TRAINER.run(job_for(task, data, **options), report)
    if isinstance(outcome, Failed):
        raise Refusal(outcome.message)
    return load(outcome.folder)


def job_for(
    task: str,
    data: catalogue.Data | Iterable[catalogue.Data] = (),
    *,
    classic: bool = False,
    start_from: str | Path | Model | None = None,
    swap: bool = False,
    columns: Any = None,
    header: bool | None = None,
    out: str | Path | None = None,
    **settings: Any,
) -> Job:
    """What `train` and the command of that name are asked to do."""
    parent = start_from if start_from is None or isinstance(start_from, Model) else load(start_from)
    folder = None if out is None else Path(out).expanduser().absolute()
    if folder:
        folders.check_destination(folder)
    require_tensorflow()
    table = TableOptions.of(columns, header)
    return plan_job(
        task_named(task), data, settings, classic=classic, parent=parent, table=table, swap=swap, out=folder
    )
