"""Lines with a separator between their cells: which one it is, and where quotes wrap a cell."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from playground import limits
from playground.errors import Refusal
from playground.text.rows import Row, plain_cell

SEPARATORS = {"tab": "\t", "pipe": "|", "semicolon": ";", "comma": ","}  # the rarer in sentences, the earlier
PUNCTUATION = (";", ",")
# How each mark looks where it cannot be punctuation: no space follows it, and it groups no digits.
TIGHT = {"\t": r"\t", "|": r"\|", ";": r";(?! )", ",": r",(?! )(?!(?<=\d,)\d{3}\b)"}
GLOSS_MARK = re.compile(r" (?:[-–—=→]|[-=]>) |: ")  # as in "gehen - to go, to walk"
QUOTED = r'"(?:[^"]|"")*+"'


def sample_of(lines: list[str]) -> list[str]:
    """The first lines, with each quoted cell reduced to one letter."""
    first = "\n".join(line[:10_000] for line in islice(filter(str.strip, lines), 200))
    reduced = re.sub(rf"(?<![^\n\t,;|]) *{QUOTED} *(?![^\n\t,;|])", "x", first)
    return [line for line in reduced.split("\n") if line.strip("\t,;| ")]


def lines_with(mark: str, sample: list[str]) -> int:
    return sum(mark in line.strip().strip(mark) for line in sample)


def is_spaced(mark: str, sample: list[str]) -> bool:
    """Whether the mark is mostly written as it would be inside a sentence."""
    return sum(bool(re.search(TIGHT[mark], line)) for line in sample) * 2 < sum(mark in line for line in sample)


def likely_separators(sample: list[str]) -> list[str]:
    """The separator, or all the marks that have an equal claim to be it."""
    counts = {mark: lines_with(mark, sample) for mark in SEPARATORS.values()}
    common = [mark for mark, count in counts.items() if count >= max(counts.values()) * 0.6]
    if "\t" in common:
        return ["\t"]
    tight = [mark for mark in common if not is_spaced(mark, sample)]
    if tight:
        return [max(tight, key=lambda mark: _lines_alike(mark, sample))]
    counts = {mark: counts[mark] for mark in common}
    counts |= Counter(mark.strip() for line in sample for mark in dict.fromkeys(GLOSS_MARK.findall(line)))
    return [mark for mark, count in counts.items() if count == max(counts.values())]


def _lines_alike(mark: str, sample: list[str]) -> int:
    """The most lines that the mark cuts into one and the same number of cells."""
    return max(Counter(line.count(mark) for line in sample if mark in line).values())


def split_rows(lines: list[str], separator: str, name: str) -> list[Row]:
    if separator in PUNCTUATION or _saved_with_quotes("\n".join(lines) + "\n", separator):
        records = _quoted_records(lines, separator, name)
    else:
        records = ((number, line.split(separator)) for number, line in enumerate(lines, 1))
    rows = (Row(number, tuple(map(plain_cell, cells))) for number, cells in records)
    return [row for row in rows if any(row.cells)]


def _saved_with_quotes(text: str, separator: str) -> bool:
    """Whether quotes wrap cells, as spreadsheets write them, or belong to the sentences, as in Tatoeba."""
    if '"' not in text:
        return False
    wrapped = re.compile(rf"(?<![^{separator}\n]){QUOTED}(?=[{separator}\n])")
    rest = wrapped.sub("", text)
    cells = [cell[1:-1] for cell in wrapped.findall(text)] if '"' not in rest else []
    if not cells or any(separator in cell and "\n" in cell for cell in cells):  # such a cell would swallow rows
        return False
    all_quoted = not re.search(rf"[^\s\d{separator}]", rest)
    return all_quoted or any(re.search(f'[",{separator}\n]', cell) for cell in cells)


def _quoted_records(lines: list[str], separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    """Each record's first line and its cells."""
    cell = rf' *+{QUOTED} *|(?! *")[^{separator}\n]*+'
    well_quoted = re.compile(rf"(?:{cell})(?:[{separator}](?:{cell}))*+")
    csv.field_size_limit(limits.UNPACKED_BYTES)  # a long cell costs its row, and not the file
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = 0
    for cells in reader:
        own_lines = lines[start : reader.line_num]
        record = "\n".join(own_lines)
        if '"' in record and (not well_quoted.fullmatch(record) or _are_rows(own_lines, separator, len(cells))):
            raise Refusal(
                f"{name}, line {start + 1}: a quote opens a cell and is not closed at that cell's end. "
                'Close it, or wrap the cell in quotes and write each quote inside it as "".'
            )
        yield start + 1, cells
        start = reader.line_num


def _are_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether the lines of one record are whole rows, which two stray quotes have joined."""
    lines = list(filter(str.strip, lines))
    return len(lines) > 1 and all(len(re.findall(TIGHT[separator], line)) >= max(1, width - 1) for line in lines)
