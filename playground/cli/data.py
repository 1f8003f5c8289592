"""Commands about data."""

from pathlib import Path

import click

from playground.cli.console import json_flag, notice, print_json, progress_bar
from playground.corpora import download as downloads
from playground.corpora.catalogue import CATALOGUE
from playground.corpora.corpus import read_corpus
from playground.text.files import open_path


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--pairs", is_flag=True, help="Read it as pairs, and print them with a tab between.")
@json_flag
def read(file: Path, pairs: bool, as_json: bool) -> None:
    """Print a file as training reads it: decoded, and without markup."""
    corpus = read_corpus(open_path(file), pairs)
    for note in corpus.notes:
        notice(note)
    for source, target in corpus.pairs:
        print_json({"source": source, "target": target}) if as_json else print(f"{source}\t{target}")
    for work in corpus.works:
        print_json({"title": work.title, "text": work.text}) if as_json else print(work.text)


@click.command()
@click.argument("corpus", required=False)
def download(corpus: str | None) -> None:
    """Download a public corpus. Without a name, list the corpora."""
    if corpus is None:
        for name, entry in CATALOGUE.items():
            state = "built in" if not entry.sources else "here" if entry.present else "absent"
            print(f"{name:20} {state:9} {entry.about} ({entry.credit})")
        return
    with progress_bar() as show:
        downloads.download(corpus, lambda done: show(done, corpus))
    notice(f"{corpus} is on this machine. Credit: {CATALOGUE[corpus].credit}")


COMMANDS = [read, download]
