"""Commands that need TensorFlow."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from playground import api
from playground.checkpoints import store
from playground.cli.console import Command, given, json_flag, notice, print_scores, progress_bar, setting_flags
from playground.cli.table_flags import table_flags
from playground.recipes.recipe import Recipe
from playground.tasks import TASKS
from playground.tasks.shipped import LAB, PLANS
from playground.tasks.task import EFFORTS
from playground.training.availability import importing_engine
from playground.training.jobs import Report
from playground.training.sweeps import gradient_ends


@contextmanager
def reporting() -> Iterator[Report]:
    try:
        with progress_bar() as show:
            yield lambda progress: show(progress.done, progress.in_words)
    except KeyboardInterrupt:
        notice("Interrupted. The same command carries on from the last epoch that was saved.")
        raise SystemExit(130) from None


def training_flags(repeatable: Sequence[str] = ()) -> Callable[[Command], Command]:
    """What `train` and `sweep` both take."""
    flags = [
        click.argument("task", type=click.Choice(list(TASKS), case_sensitive=False)),
        click.option("--classic", is_flag=True, help="Use the well-known tutorial's recipe."),
        click.option("--data", multiple=True, metavar="NAME", help="A file, corpus or puzzle. May be repeated."),
        click.option("--swap", is_flag=True, help="Swap the two columns of the pairs."),
        table_flags,
        click.option("--from", "start_from", metavar="MODEL", help="Start from this model's weights and vocabulary."),
        click.option("--effort", type=click.Choice(EFFORTS), help="quick takes a few seconds, and good about 30."),
        setting_flags(Recipe, repeatable=repeatable),
        json_flag,
    ]

    def decorate(command: Command) -> Command:
        for flag in reversed(flags):
            command = flag(command)
        return command

    return decorate


@click.command()
@training_flags()
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="Save here, and not among the saved models."
)
def train(task: str, as_json: bool, **options: Any) -> None:
    """Train a model, save it, and print its held-out scores."""
    job = api.job_for(task, **given(options))
    with importing_engine():  # takes seconds, so bad data is refused first
        from playground.training.engine.run import train_and_save

    with reporting() as report:
        folder = train_and_save(job, report)
    model = api.load(folder)
    data = model.checkpoint.manifest.data
    for message in (f"Trained on {data.name} ({data.credit}); {data.split}.", *data.notes):
        notice(message)
    name = store.name_to_load(folder)
    notice(f"Saved {name} in {folder} after {model.member.seconds:.1f} s.")
    assert model.scores
    facts = {"model": name, "folder": str(folder), "seconds": model.member.seconds}
    print_scores(model.scores, as_json, **facts, **gradient_ends(model.member.history))


@click.command()
@click.argument("name", type=click.Choice([*PLANS, LAB]), metavar="NAME")
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", required=True, help="Where to save it.")
def rebuild(name: str, out: Path) -> None:
    """Train the shipped model NAME again, with all its sizes and snapshots, or the races of the lab."""
    with importing_engine():
        from playground.training.engine.rebuild import rebuild, rebuild_races

    with reporting() as report:
        if name == LAB:
            return rebuild_races(out, report)
        scores = rebuild(PLANS[name], out, report).best.scores
    assert scores
    print_scores(scores, as_json=False)


@click.command()
@click.argument("model")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def export(model: str, folder: Path) -> None:
    """Write a model as a TensorFlow SavedModel, with its tokeniser beside it."""
    loaded = api.load(model)
    with importing_engine():
        from playground.training.engine.export import export

    export(loaded, folder)
    notice(f"Exported {loaded.name} to {folder}.")


COMMANDS = [train, rebuild, export]
