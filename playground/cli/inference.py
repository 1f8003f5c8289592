"""Commands that ask a model something."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import click

from playground import limits, wording
from playground.api import load
from playground.checkpoints import store
from playground.cli.console import given, json_flag, notice, print_json, print_scores, setting_flags, writing
from playground.cli.table_flags import table_flags
from playground.decoding.options import DecodeOptions
from playground.decoding.sampling import Sampling
from playground.errors import Refusal
from playground.results import Generation, Result, Translation
from playground.text.files import File
from playground.text.pairs import TableOptions

LINES_AT_ONCE = 1024
SHOWN_CANDIDATES = 10

cell_flag = click.option("--cell", help="Which network, of a model that has several. The default is its best.")
html_flag = click.option(
    "--html", type=click.Path(path_type=Path), metavar="FILE", help="Write the figure, as one file that steps offline."
)
Answer = TypeVar("Answer", bound=Result)


def with_figure(results: list[Answer], html: Path | None) -> list[Answer]:
    if html and len(results) > 1:
        raise Refusal("--html draws one input, and standard input has several lines.")
    if html:
        with writing(html):
            html.write_text(results[0].figure().document(), "utf-8", errors="replace")
    return results


def batches_of_input(text: str | None, longest: int) -> Iterator[list[str]]:
    """The argument, or else each line of standard input, without its line end and with everything else."""
    if text is not None:
        yield [text]
    elif sys.stdin.isatty():
        yield from ([line.removesuffix("\n")] for line in sys.stdin)
    elif content := sys.stdin.buffer.read(limits.FILE_BYTES + 1):
        limits.at_most(len(content), limits.FILE_BYTES, "Standard input", "bytes or more")
        lines = File("Standard input", content).text().removesuffix("\n").split("\n")
        for number, line in enumerate(lines, 1):
            limits.at_most(len(line), longest, f"Line {number} of standard input", "characters")
        yield from (lines[start : start + LINES_AT_ONCE] for start in range(0, len(lines), LINES_AT_ONCE))


def print_result(result: Translation | Generation, as_json: bool, remark: str = "") -> None:
    if as_json:
        print_json(result.to_json())
    else:
        print(" ".join(result.text.splitlines()) + remark)


@click.command()
@json_flag
def models(as_json: bool) -> None:
    """List the shipped and the saved models."""
    for kind, folders in (("shipped", store.shipped()), ("saved", store.saved())):
        for name, folder in folders.items():
            try:
                checkpoint = store.find(folder)
            except Refusal as refusal:
                notice(str(refusal))
                continue
            best = checkpoint.best
            sizes = [member.recipe.hidden_size for member in checkpoint.manifest.members]
            cells = list(dict.fromkeys(member.recipe.cell for member in checkpoint.manifest.members))
            if as_json:
                facts = {
                    "name": name,
                    "kind": kind,
                    "task": checkpoint.task.name,
                    "cell": best.recipe.cell,
                    "data": checkpoint.manifest.data.name,
                    "cells": cells,
                    "hidden_sizes": sizes,
                    "epochs": best.snapshots,
                    "folder": str(folder),
                }
                print_json(facts)
            else:
                network = f"{cells[0]} {'/'.join(map(str, sizes))}" if len(cells) == 1 else f"{len(cells)} networks"
                print(f"{name:26} {kind:8} {checkpoint.task.name:10} {network:26} {checkpoint.headline}")


@click.command()
@click.argument("model")
@click.argument("text", required=False)
@cell_flag
@html_flag
@json_flag
def predict(model: str, text: str | None, cell: str | None, html: Path | None, as_json: bool) -> None:
    """Show what is likeliest to follow TEXT, or each line of standard input."""
    loaded = load(model, cell=cell)
    for batch in batches_of_input(text, limits.PROMPT_CHARACTERS):
        for prediction in with_figure(loaded.predict_all(batch), html):
            if prediction.unknown:
                notice(wording.unknown(prediction.unknown, loaded.tokeniser.kind))
            if as_json:
                print_json(prediction.to_json())
            else:
                likeliest = prediction.likeliest(SHOWN_CANDIDATES)
                print("  ".join(f"{wording.symbol(each.token)} {each.probability:.1%}" for each in likeliest))


@click.command()
@click.argument("model")
@click.argument("text", required=False)
@setting_flags(DecodeOptions, "beam")
@html_flag
@json_flag
def translate(model: str, text: str | None, html: Path | None, as_json: bool, **beam: Any) -> None:
    """Translate TEXT, or each line of standard input."""
    loaded = load(model)
    for batch in batches_of_input(text, limits.LINE_CHARACTERS):
        for translation in with_figure(loaded.translate_all(batch, **given(beam)), html):
            if translation.unknown:
                notice(wording.unknown(translation.unknown, "characters"))
            if not translation.finished:
                notice(wording.CUT_OFF)
            if text is not None and not translation.tokens:
                notice("The input is empty, so there is nothing to translate.")
            print_result(translation, as_json)


@click.command()
@click.argument("model")
@click.option("--start", default="", help="The word or text to start from.")
@setting_flags(DecodeOptions, "count", "length")
@setting_flags(Sampling)
@cell_flag
@html_flag
@json_flag
def generate(model: str, start: str, cell: str | None, html: Path | None, as_json: bool, **options: Any) -> None:
    """Let a language model write."""
    loaded = load(model, cell=cell)
    generations = loaded.generate(start, **given(options))
    with_figure(generations[:1], html)
    if generations[0].unknown:
        notice(wording.unknown(generations[0].unknown, loaded.tokeniser.kind))
    if not all(generation.finished for generation in generations):
        notice(wording.CUT_OFF)
    if loaded.recipe.is_list:
        print_items(generations, as_json)
    else:
        for generation in generations:
            print_result(generation, as_json)


def print_items(items: list[Generation], as_json: bool) -> None:
    """A terminal shows a mark beside each. A pipe or file gets the bare items, so the notice names the known ones."""
    is_terminal = sys.stdout.isatty()
    for item in items:
        mark = "\t(in the list)" if item.recited else "\t(new)"
        print_result(item, as_json, mark if is_terminal else "")
    sys.stdout.flush()
    known = [item.text for item in items if item.recited]
    summary = f"{len(items) - len(known):,} of {len(items):,} are new."
    if known and not is_terminal and not as_json:
        summary += f" In the list: {', '.join(dict.fromkeys(known))}"
    notice(summary)


@click.command()
@click.argument("model")
@click.argument("files", nargs=-1, required=True)
@setting_flags(DecodeOptions, "beam")
@table_flags
@cell_flag
@json_flag
def evaluate(
    model: str,
    files: tuple[str, ...],
    as_json: bool,
    columns: str | None,
    header: bool | None,
    cell: str | None,
    **beam: Any,
) -> None:
    """Score a model, and its non-neural baseline, on files or named corpora."""
    loaded = load(model, cell=cell)
    corpus = loaded.task.corpus(files, TableOptions.of(columns, header))
    scores = loaded.evaluate(corpus, **given(beam))
    for note in corpus.notes:
        notice(note)
    if not scores.baseline:
        notice(
            "The baseline needs the training data. Get it with: "
            f"rnn-playground download {loaded.checkpoint.manifest.data.corpus_name}"
        )
    print_scores(scores, as_json)


COMMANDS = [models, predict, translate, generate, evaluate]
