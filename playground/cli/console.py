"""What the commands share: flags made from settings, results on standard output, notices on standard error."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from playground.analysis.scores import Scores
from playground.recipes import settings

Command = TypeVar("Command", bound=Callable[..., Any])

json_flag = click.option("--json", "as_json", is_flag=True, help="Print each result as one line of JSON.")


def setting_flags(holder: type, *names: str) -> Callable[[Command], Command]:
    """A flag for each setting. One that is not given arrives as None."""

    def decorate(command: Command) -> Command:
        for name in reversed(names or list(settings.declared(holder))):
            setting = settings.declared(holder)[name]
            flag = "hidden" if name == "hidden_size" else name.replace("_", "-")
            if setting.kind is bool:
                option = click.option(f"--{flag}/--no-{flag}", name, default=None, help=setting.help)
            else:
                kind = click.Choice(setting.choices, case_sensitive=False) if setting.choices else setting.kind
                limits = "" if setting.choices else f" {setting.least:,} to {setting.most:,}."
                option = click.option(f"--{flag}", name, type=kind, help=setting.help + limits)
            command = option(command)
        return command

    return decorate


def given(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def notice(message: str) -> None:
    click.echo(message, err=True)


def print_json(result: object) -> None:
    print(json.dumps(result, ensure_ascii=False))


def _fields(scores: Scores) -> dict[str, Any]:
    """A score that does not apply is left out, but a baseline without probabilities still has a loss of None."""
    values = vars(scores).items()
    return {k: v for k, v in values if k != "baseline" and (v is not None or k in ("loss", "perplexity"))}


def _cell(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:,}" if isinstance(value, int) else f"{value:,.3f}"


def print_scores(scores: Scores, as_json: bool, **more: object) -> None:
    if as_json:
        print_json(more | _fields(scores) | {"baseline": scores.baseline and _fields(scores.baseline)})
        return
    columns = {"network": _fields(scores)}
    if scores.baseline:
        columns["baseline"] = _fields(scores.baseline)
    print(" " * 12 + "".join(f"{title:>12}" for title in columns))
    for name in columns["network"]:
        print(f"{name:12}" + "".join(f"{_cell(column.get(name)):>12}" for column in columns.values()))


@contextmanager
def progress_bar() -> Iterator[Callable[[float, str], None]]:
    """Yields show(share done, words). Where there is no terminal, it prints a line for each tenth."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = BarColumn(bar_width=24), TaskProgressColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task, last_tenth = bar.add_task("", total=1), -1

        def show(done: float, words: str) -> None:
            nonlocal last_tenth
            bar.update(task, completed=done, description=words)
            if bar.disable and int(done * 10) != last_tenth:
                last_tenth = int(done * 10)
                notice(f"{done:4.0%}  {words}")

        yield show
