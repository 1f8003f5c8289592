"""What the commands share: flags made from settings, results on standard output, notices on standard error."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from playground.analysis.scores import Scores, scores_as_json
from playground.errors import Refusal
from playground.recipes import settings

Command = TypeVar("Command", bound=Callable[..., Any])

FLAGS = {"hidden_size": "hidden", "is_list": "list"}  # where a flag is not its setting's name

json_flag = click.option("--json", "as_json", is_flag=True, help="Print each result as one line of JSON.")


def setting_flags(holder: type, *names: str, repeatable: Sequence[str] = ()) -> Callable[[Command], Command]:
    """A flag for each setting. One that is not given arrives as None."""

    def decorate(command: Command) -> Command:
        for name in reversed(names or list(settings.declared(holder))):
            setting = settings.declared(holder)[name]
            flag = FLAGS.get(name, name.replace("_", "-"))
            if setting.kind is bool:
                option = click.option(f"--{flag}/--no-{flag}", name, default=None, help=setting.help)
            else:
                kind = click.Choice(setting.choices, case_sensitive=False) if setting.choices else setting.kind
                limits = "" if setting.choices else f" {setting.least:,} to {setting.most:,}."
                again = " May be repeated." if name in repeatable else ""
                option = click.option(
                    f"--{flag}", name, type=kind, multiple=bool(again), help=setting.help + limits + again
                )
            command = option(command)
        return command

    return decorate


def given(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def notice(message: str) -> None:
    click.echo(message, err=True)


def print_json(result: object) -> None:
    print(json.dumps(result, ensure_ascii=False))


def _cell(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:,}" if isinstance(value, int) else f"{value:,.3f}"


def print_scores(scores: Scores, as_json: bool, **more: object) -> None:
    fields = scores_as_json(scores)
    if as_json:
        print_json(more | fields)
        return
    baseline = fields.pop("baseline")
    by_length = fields.pop("by_length", ())
    columns = {"network": fields, "baseline": baseline} if baseline else {"network": fields}
    print(" " * 12 + "".join(f"{title:>12}" for title in columns))
    for name in fields:
        print(f"{name:12}" + "".join(f"{_cell(column.get(name)):>12}" for column in columns.values()))
    if by_length:
        print("accuracy by length: " + ", ".join(f"{each['length']}: {each['accuracy']:.0%}" for each in by_length))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot write to {path}: {error.strerror}.") from error


@contextmanager
def progress_bar() -> Iterator[Callable[[float, str], None]]:
    """Yields show(share done, words). Where there is no terminal, it prints a line for each tenth."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = BarColumn(bar_width=24), TaskProgressColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("", total=1)
        last_tenth = -1

        def show(done: float, words: str) -> None:
            nonlocal last_tenth
            bar.update(task, completed=done, description=words)
            if bar.disable and int(done * 10) != last_tenth:
                last_tenth = int(done * 10)
                notice(f"{done:4.0%}  {words}")

        yield show
