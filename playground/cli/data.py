"""Commands about data."""

from pathlib import Path

import click

from playground.cli.console import json_flag, notice, print_json, progress_bar
from playground.cli.table_flags import table_flags
from playground.corpora import download as downloads
from playground.corpora.catalogue import CATALOGUE
from playground.corpora.corpus import read_corpus
from playground.text.files import open_path
from playground.text.pairs import TableOptions


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--pairs", is_flag=True, help="Read them as pairs, and print those with a tab between.")
@table_flags
@json_flag
def read(files: tuple[Path, ...], pairs: bool, columns: str | None, header: bool | None, as_json: bool) -> None:
    """Print files as training reads them: decoded, and without markup."""
    opened = (file for path in files for file in open_path(path))
    corpus = read_corpus(opened, pairs, TableOptions.of(columns, header))
    for note in corpus.notes:
        notice(note)
    for source, target in corpus.pairs:
        if as_json:
            print_json({"source": source, "target": target})
        else:
            print(f"{source}\t{target}")
    for work in corpus.works:
        if as_json:
            print_json({"title": work.title, "text": work.text})
        else:
            print(work.text)


@click.command()
@click.argument("corpus", required=False)
def download(corpus: str | None) -> None:
    """Download a public corpus. Without a name, list the corpora."""
    if corpus is None:
        for name, entry in CATALOGUE.items():
            state = "built in"
            if entry.sources:
                state = "here" if entry.present else "absent"
            print(f"{name:20} {state:9} {entry.about} ({entry.credit})")
        return
    with progress_bar() as show:
        downloads.download(corpus, lambda done: show(done, corpus))
    notice(f"{corpus} is on this machine. Credit: {CATALOGUE[corpus].credit}")


COMMANDS = [read, download]
