"""The flags of every command that reads pairs."""

import click

from playground.cli.console import Command


def table_flags(command: Command) -> Command:
    """Adds `columns` and `header`, for `TableOptions.of`. One that is not given arrives as None."""
    columns = click.option("--columns", metavar="A,B", help="The input and output columns: names, or numbers from 1.")
    header = click.option("--header/--no-header", default=None, help="Whether a table's first row names its columns.")
    return columns(header(command))
