"""Pairs from tables or from two parallel files, with notes on how they were read."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from playground import limits
from playground.errors import Refusal
from playground.text.columns import choose_columns, find_header, shortened
from playground.text.files import File
from playground.text.parallel import read_parallel
from playground.text.rows import Row, Table
from playground.text.table_options import NO_OPTIONS, TableOptions, WhichColumns
from playground.text.tables import read_table

__all__ = ["NO_OPTIONS", "Pair", "Pairs", "TableOptions", "WhichColumns", "read_pairs"]

Pair = tuple[str, str]

EXPECTED = "Each line needs an input and an output, with a tab, comma or semicolon between them."
EMPTY_SIDE = "with an empty side"
TOO_LONG = f"with a side of more than {limits.LINE_CHARACTERS:,} characters"
TITLE = "above the table"
REPEATED_HEADER = "with the header again"
MOST_LAYOUTS = 5  # that the notes describe


@dataclass(frozen=True)
class Pairs:
    pairs: list[Pair]
    notes: list[str]  # what was left out, and then which columns and header were used


@dataclass(frozen=True)
class Reading:
    """What came of one table."""

    name: str
    pairs: list[Pair]
    layout: str  # its columns and header, in words
    left_out: dict[str, list[int]]  # the lines, for each reason


def read_pairs(files: Sequence[File], options: TableOptions = NO_OPTIONS) -> Pairs:
    parallel = read_parallel(*files) if len(files) == 2 else None
    tables = [parallel] if parallel else map(read_table, files)
    readings = [_read(table, options) for table in tables]
    pairs = [pair for reading in readings for pair in reading.pairs]
    return Pairs(pairs, _left_out_notes(readings) + _layout_notes(readings))


def _read(table: Table, options: TableOptions) -> Reading:
    if not table.rows:
        raise Refusal(f"{table.name} is empty. {EXPECTED}")
    header, rows = find_header(table, options)
    if header and not rows:
        raise Refusal(f"{table.name} has only a header, at line {header.line}. If that is a pair, use --no-header.")
    names = header.cells if header else table.names
    _check_shape(table, names, rows)
    source, target = choose_columns(table, names, rows, options)
    pairs = []
    left_out = defaultdict(list)
    top = header or rows[0]
    for row in table.rows[: table.rows.index(top)]:
        left_out[TITLE].append(row.line)
    for row in rows:
        pair = (row.cell(source), row.cell(target))
        if not all(pair):
            left_out[EMPTY_SIDE].append(row.line)
        elif len(pair[0]) > limits.LINE_CHARACTERS or len(pair[1]) > limits.LINE_CHARACTERS:
            left_out[TOO_LONG].append(row.line)
        elif header and row.cells == names:
            left_out[REPEATED_HEADER].append(row.line)
        else:
            pairs.append(pair)
    if not pairs and TOO_LONG in left_out:
        line = left_out[TOO_LONG][0]
        raise Refusal(
            f"{table.name}, line {line}: too long. The limit is {limits.LINE_CHARACTERS:,} characters a side."
        )
    if not pairs:
        raise Refusal(f"{table.name} has no row with text in both column {source + 1} and column {target + 1}.")
    layout = f"{_column(source, names)} is the input and {_column(target, names)} the output."
    return Reading(table.name, pairs, layout + _about_header(table, header, top, options), left_out)


def _check_shape(table: Table, names: tuple[str, ...], rows: list[Row]) -> None:
    """Refuses prose, and rows that a separator inside a sentence has cut into too many cells."""
    short = [row for row in rows if row.filled < 2]
    uncut = [row for row in short if len(row.cells) < 2]
    if table.spaced and len(uncut) * 10 > len(rows):
        raise Refusal(f"{table.name}, line {uncut[0].line}: found no pair there. {EXPECTED}")
    if len(short) * 2 >= len(rows):
        raise Refusal(f"{table.name}, line {short[0].line}: found no pair there. {EXPECTED}")
    if not table.separator:
        return
    width = len(names) or Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for row in rows:
        if any(row.cells[width:]):
            raise Refusal(
                f"{table.name}, line {row.line}: {len(row.cells)} cells where other lines have {width}. "
                f'Put double quotes around text that contains "{table.separator}".'
            )


def _column(column: int, names: tuple[str, ...]) -> str:
    name = Row(0, names).cell(column)
    return f"column {column + 1} ({shortened(name)})" if name else f"column {column + 1}"


def _about_header(table: Table, header: Row | None, top: Row, options: TableOptions) -> str:
    if header and options.header:
        return f" Line {top.line} is the header."
    if header:
        return f" Line {top.line} was taken as the header; --no-header keeps it as a pair."
    if table.names or table.header is False or options.header is False:
        return " No line was taken as a header."
    return f" No header was found; if line {top.line} is one, use --header."


def _left_out_notes(readings: list[Reading]) -> list[str]:
    notes = []
    for reason in (EMPTY_SIDE, TOO_LONG, REPEATED_HEADER, TITLE):
        if having := [reading for reading in readings if reason in reading.left_out]:
            count = sum(len(reading.left_out[reason]) for reading in having)
            line = having[0].left_out[reason][0]
            notes.append(f"{_listed(having)}: left out {count:,} {reason}, first at line {line}.")
    return notes


def _layout_notes(readings: list[Reading]) -> list[str]:
    alike = defaultdict(list)
    for reading in readings:
        alike[reading.layout].append(reading)
    notes = [f"{_listed(group)}: {layout}" for layout, group in alike.items()]
    if len(notes) > MOST_LAYOUTS:
        more = len(notes) - MOST_LAYOUTS
        return [*notes[:MOST_LAYOUTS], f"Other files have {more:,} more layouts. Read one by itself to see its own."]
    return notes


def _listed(readings: list[Reading]) -> str:
    return readings[0].name if len(readings) == 1 else f"{readings[0].name} and {len(readings) - 1:,} more"
