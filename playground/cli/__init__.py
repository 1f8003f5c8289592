"""The rnn-playground command."""

import sys
from typing import Any

import click

from playground.cli import data, handout, inference, sweeping, training
from playground.errors import Refusal


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
        try:
            return super().invoke(context)
        except (Refusal, MemoryError) as error:
            cause = error if isinstance(error, Refusal) else "There is not enough memory for this."
            click.echo(f"Error: {cause}", err=True)
            context.exit(2)


@click.group(
    cls=Commands,
    invoke_without_command=True,
    commands=[*inference.COMMANDS, *training.COMMANDS, *sweeping.COMMANDS, *data.COMMANDS, *handout.COMMANDS],
)
@click.option("--port", type=click.IntRange(1, 65535), default=8501, show_default=True, help="The port to serve on.")
@click.option("--share", is_flag=True, help="Let the local network in, as visitors, and show a QR code.")
@click.pass_context
def main(context: click.Context, port: int, share: bool) -> None:
    """Watch small recurrent networks think. Without a command, open the app."""
    if context.invoked_subcommand is None:
        from playground.cli.launch import launch

        launch(port, share)
