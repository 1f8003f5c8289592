"""The command that writes the handout."""

from pathlib import Path

import click

from playground.cli.console import notice
from playground.errors import Refusal


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def handout(file: Path) -> None:
    """Write the tour and the Lab's results to FILE, as one HTML page that works offline."""
    from playground.ui.stage import handout as page

    try:
        if file.is_file() and not page.may_replace(file):
            raise Refusal(f"{file} exists, and is not a handout. Choose another name.")
        file.write_text(page.handout(), "utf-8")
    except OSError as error:
        raise Refusal(f"Cannot write to {file}: {error.strerror}.") from error
    notice(f"Wrote {file}. Open it in any browser.")


COMMANDS = [handout]
