"""Two files that hold the two sides of each pair on the same line."""

from pathlib import PurePosixPath

from playground.errors import Refusal
from playground.text import separated
from playground.text.files import File
from playground.text.json_rows import is_json
from playground.text.rows import Row, Table, plain_cell

TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".json", ".md")


def read_parallel(first: File, second: File) -> Table | None:
    """The two files as the columns of one table, or None if they are tables themselves."""
    files = (first, second)
    paths = [PurePosixPath(file.name.lower()) for file in files]
    if any(file.is_workbook for file in files) or any(path.suffix in TABLE_SUFFIXES for path in paths):
        return None
    texts = [file.text() for file in files]
    if any(map(is_json, texts)):
        return None
    inputs, outputs = (text.removesuffix("\n").split("\n") for text in texts)
    samples = [separated.sample_of(lines) for lines in (inputs, outputs)]
    if any(separated.lines_with("\t", sample) * 2 > len(sample) for sample in samples):
        return None
    if all(map(_is_plainly_a_table, samples)):
        return None
    named_by_language = paths[0].stem == paths[1].stem and paths[0].suffix != paths[1].suffix  # as a.en and a.fr are
    lengths = [_length(inputs), _length(outputs)]
    if all(map(_could_be_a_table, samples)) and not named_by_language:
        if lengths[0] != lengths[1]:
            return None
        raise Refusal(
            f"{first.name} and {second.name} could be two tables, or the two sides of the same pairs. "
            "End the names of tables in .csv, or name two sides as in words.en and words.fr."
        )
    # Empty lines at the end may be empty sides, or may be padding.
    if len(inputs) != len(outputs) and lengths[0] != lengths[1]:
        raise Refusal(
            f"{first.name} has {lengths[0]:,} lines and {second.name} has {lengths[1]:,}. "
            "Two files without columns are matched line by line, so they need the same number."
        )
    pairs = zip(map(plain_cell, inputs), map(plain_cell, outputs), strict=False)
    rows = [Row(line, pair) for line, pair in enumerate(pairs, 1) if any(pair)]
    return Table(f"{first.name} beside {second.name}", rows, header=False, columns=(0, 1))


def _is_plainly_a_table(sample: list[str]) -> bool:
    """Whether most lines hold a separator that is not written as punctuation is."""
    return any(
        separated.lines_with(mark, sample) * 2 > len(sample) and not separated.is_spaced(mark, sample)
        for mark in separated.SEPARATORS.values()
    )


def _could_be_a_table(sample: list[str]) -> bool:
    """Whether nearly every line holds one and the same mark."""
    marks = separated.likely_separators(sample)
    return _is_plainly_a_table(sample) or separated.lines_with(marks[0], sample) > len(sample) * 0.9


def _length(lines: list[str]) -> int:
    """The number of the last line that is not empty."""
    return next((number for number in range(len(lines), 0, -1) if lines[number - 1].strip()), 0)
