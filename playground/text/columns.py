"""Which row of a table is its header, and which two columns hold the pairs."""

import re
from collections import Counter

from playground.errors import Refusal
from playground.text.column_names import INPUTS, LANGUAGES, NUMBERING, OUTPUTS, meaning, names_columns
from playground.text.files import tidy
from playground.text.rows import Row, Table
from playground.text.table_options import Column, TableOptions, WhichColumns

TITLE_ROWS = 5  # how far down a header is looked for
MOST_LISTED = 12


def find_header(table: Table, options: TableOptions) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows below it and below any title."""
    rows = table.rows
    if table.names and options.header is False:
        raise Refusal(f"{table.name} names its columns itself, and has no header row to keep. Leave out --no-header.")
    if table.names:
        return None, rows
    has_header = table.header if options.header is None else options.header
    if table.header is not None:  # the format has no place for a title
        return (rows[0], rows[1:]) if has_header else (None, rows)
    usual = Counter(row.filled for row in rows[:200]).most_common(1)[0][0]
    first = next(number for number, row in enumerate(rows) if row.filled > 1 or usual < 2)
    if has_header is False:
        return None, rows[first:]
    wanted = {_key(column) for column in options.columns or () if isinstance(column, str)}
    # A title can fill two cells, so look a little further, as long as the table has not plainly begun.
    for number, row in enumerate(rows[first : first + TITLE_ROWS], first):
        set_apart = number == first or row.line > rows[number - 1].line + 1
        found = wanted & set(map(_key, row.cells))
        is_wanted = found and (found == wanted or number == first)
        if is_wanted or (set_apart and names_columns(row.cells)):
            return row, rows[number + 1 :]
    if has_header or _heads_numbers(rows[first], rows[first + 1 : first + 200]):
        return rows[first], rows[first + 1 :]
    return None, rows[first:]


def _heads_numbers(row: Row, below: list[Row]) -> bool:
    """Whether the row begins with "No." or "id", above a column of numbers and beside two more."""
    return row.filled > 2 and meaning(row.cell(0)) == NUMBERING and _are_numbers(below, 0)


def choose_columns(table: Table, names: tuple[str, ...], rows: list[Row], options: TableOptions) -> tuple[int, int]:
    """The input's column and the output's, from 0."""
    examples: dict[int, str] = {}  # the first cell of each column that has any
    for row in rows:
        for column, cell in enumerate(row.cells):
            if cell and column not in examples:
                examples[column] = cell
    used = sorted({*examples, *(column for column, name in enumerate(names) if name)})
    header = Row(0, names)
    labels = tuple(shortened(header.cell(column) or examples.get(column, "")) for column in range(used[-1] + 1))
    if options.columns:
        source, target = (_place(column, names, labels, table.name) for column in options.columns)
        if source == target:
            raise _question(f"{table.name}: the input and the output are both column {source + 1}.", labels)
        return source, target
    sample = [row for row in rows[:1000] if row.filled > 1]
    if used == [0, 1, 2] and _is_one_language(sample):
        raise Refusal(
            f"{table.name} is Tatoeba's list of sentences, with one language on each line. "
            'It holds no pairs: export "Sentence pairs" instead.'
        )
    for found in (table.columns, used, _named(header, used), _known_export(sample, used)):
        if found and len(found) == 2:
            return found[0], found[1]
    raise _question(f"{table.name} has {len(used)} columns, and does not say which two hold the pairs.", labels)


def _named(header: Row, used: list[int]) -> list[int]:
    """The two columns that the header singles out, if it does."""
    meanings = {column: meaning(header.cell(column)) for column in used}
    languages = [column for column in used if meanings[column] in LANGUAGES]
    inputs = [column for column in used if meanings[column] in INPUTS]
    outputs = [column for column in used if meanings[column] in OUTPUTS]
    if len(languages) > 1:
        return languages
    if len(inputs) == len(outputs) == 1 and not languages:
        return sorted(inputs + outputs)
    if header.filled and not header.cell(0):  # pandas leaves its row numbers without a name
        meanings[0] = NUMBERING
    return [column for column in used if meanings[column] != NUMBERING]


def _known_export(sample: list[Row], used: list[int]) -> list[int]:
    if used not in ([0, 1, 2], [0, 1, 2, 3]):
        return []
    numbers = [column for column in used if _are_numbers(sample, column)]
    credits = [row.cell(2) for row in sample if row.cell(2)]
    if len(used) == 4 and numbers == [0, 2]:  # Tatoeba's sentence pairs, each sentence after its id
        return [1, 3]
    if len(used) == 3 and numbers == [2] and _are_sentences(sample, 0) and _are_sentences(sample, 1):
        # Tatoeba's pairs with one id, at the end
        return [0, 1]
    if len(used) == 3 and credits and all(credit.startswith("CC-BY") for credit in credits):  # manythings.org
        return [0, 1]
    return []


def _is_one_language(sample: list[Row]) -> bool:
    """Whether the rows hold an id, a language's code and a sentence."""
    codes = [row.cell(1) for row in sample]
    repeated = len(set(codes)) * 2 <= len(codes)
    return repeated and _are_numbers(sample, 0) and all(re.fullmatch("[a-z]{3}", code) for code in codes)


def _are_numbers(rows: list[Row], column: int) -> bool:
    return "".join(row.cell(column) for row in rows).isdigit()


def _are_sentences(rows: list[Row], column: int) -> bool:
    return sum(row.cell(column).endswith(tuple(".!?。！？।؟")) for row in rows) * 2 > len(rows)


def _place(column: Column, names: tuple[str, ...], labels: tuple[str, ...], file_name: str) -> int:
    if isinstance(column, int):
        if column > len(labels):
            raise _question(f"{file_name} has no column {column}.", labels)
        return column - 1
    places = [place for place, name in enumerate(names) if _key(name) == _key(column)]
    if len(places) != 1:
        raise _question(f'{file_name} has {"more than one" if places else "no"} column named "{column}".', labels)
    return places[0]


def _key(name: str) -> str:
    return tidy(name).strip().casefold()


def shortened(cell: str) -> str:
    return cell if len(cell) <= 30 else cell[:29] + "…"


def _question(cause: str, labels: tuple[str, ...]) -> WhichColumns:
    listed = [f'{number} "{label}"' for number, label in enumerate(labels[:MOST_LISTED], 1)]
    if len(labels) > MOST_LISTED:
        listed.append(f"and {len(labels) - MOST_LISTED:,} more")
    return WhichColumns(
        f"{cause} Its columns are {', '.join(listed)}. "
        "Choose the input and the output by name or number, as in --columns 1,2.",
        labels,
    )
