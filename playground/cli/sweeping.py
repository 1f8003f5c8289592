"""The sweep command."""

from pathlib import Path
from typing import Any

import click

from playground import api
from playground.cli.console import given, notice, print_json, writing
from playground.cli.training import reporting, training_flags
from playground.training import sweeps
from playground.training.availability import importing_engine


@click.command()
@training_flags(repeatable=sweeps.SWEPT)
@click.option("--csv", "csv_file", type=click.Path(path_type=Path), metavar="FILE", help="Write a row for each run.")
def sweep(task: str, as_json: bool, csv_file: Path | None, **options: Any) -> None:
    """Train every combination of the --cell, --hidden and --seed given, and compare them. No model is saved."""
    from playground.spreadsheets import to_csv  # with pandas, which the other commands do without

    job = api.sweep_for(task, **given(options))
    if csv_file:
        with writing(csv_file):  # found out now, and not after the last run
            csv_file.touch()
    with importing_engine():
        from playground.training.engine.sweep import sweep

    with reporting() as report:
        runs = sweep(job, report).runs
    for message in (f"Trained on {job.corpus.name} ({job.corpus.credit}).", *job.corpus.notes):
        notice(message)
    if as_json:
        for run in runs:
            print_json(sweeps.as_row(run))
    else:
        print(sweeps.in_words(sweeps.summary_table(sweeps.results_table(runs))).to_string(index=False))
    if csv_file:
        with writing(csv_file):
            csv_file.write_bytes(to_csv(sweeps.flat_table(runs)))


COMMANDS = [sweep]
