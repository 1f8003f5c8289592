"""Rows of cells, from a workbook or from text with separators."""

import csv
import html
import io
import re
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice
from typing import Literal

from playground.errors import Refusal
from playground.text.files import File, tidy

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|"}  # the likelier, the earlier
ANKI_SETTING = re.compile(r"#([a-z ]+):(.*)")
COMMENT = re.compile(r"#( [^\t]*|[^\t,;]*)[\t,;]*|sep=.", re.I)


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


@dataclass(frozen=True)
class Table:
    rows: list[Row]  # none of them empty
    separator: str = "\t"


def read_table(file: File) -> Table:
    if file.is_workbook:
        return _workbook(file)
    lines = file.text().split("\n")
    anki = {}
    for number, line in enumerate(lines):
        if setting := ANKI_SETTING.fullmatch(line):
            anki[setting[1]] = setting[2]
        elif line.strip() and not COMMENT.fullmatch(line):
            break
        lines[number] = ""
    sample = list(islice(filter(str.strip, lines), 200))
    shares = {mark: sum(row.filled > 1 for row in _split(sample, mark, file.name)) for mark in SEPARATORS.values()}
    separator = next(mark for mark, share in shares.items() if share >= max(shares.values()) * 0.6)
    rows = _split(lines, SEPARATORS.get(anki.get("separator", "").lower(), separator), file.name)
    return Table(_without_anki_extras(rows, anki) if anki else rows, separator)


def _split(lines: list[str], separator: str, name: str) -> list[Row]:
    text = "\n".join(lines) + "\n"
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if separator != "\t" or _saved_with_quotes(text) else csv.QUOTE_NONE
    reader = csv.reader(io.StringIO(text), delimiter=separator, quoting=quoting, skipinitialspace=True)
    try:
        rows = [Row(reader.line_num, tuple(_one_line(cell) for cell in cells)) for cells in reader]
    except csv.Error as error:
        raise Refusal(f"{name}, line {reader.line_num}: a cell is far too long, or a quote is never closed.") from error
    return [row for row in rows if row.filled]


def _saved_with_quotes(text: str) -> bool:
    """Whether quotes wrap cells, as spreadsheets write them, or belong to the sentences, as in Tatoeba."""
    wrapped = re.compile(r'(?<![^\t\n])"(?:[^"]|"")*+"(?=[\t\n])')
    rest = wrapped.sub("", text)
    if '"' in rest:
        return False
    return not re.search(r"[^\s\d]", rest) or any(re.search('[",\t\n]', cell[1:-1]) for cell in wrapped.findall(text))


def _one_line(cell: str) -> str:
    return cell.strip().replace("\n", " ").replace("\t", " ")


def _without_anki_extras(rows: list[Row], settings: dict[str, str]) -> list[Row]:
    extras = {value.strip() for name, value in settings.items() if name.endswith(" column")}

    def plain(cell: str) -> str:
        cell = re.sub(r"\[sound:[^\]]*\]", "", cell)
        if settings.get("html") == "true":
            cell = html.unescape(re.sub(r"<[^<>]*>", "", re.sub(r"<(br|/?div)\b[^<>]*>", " ", cell)))
        return " ".join(cell.split())

    return [
        Row(row.line, tuple(plain(cell) for column, cell in enumerate(row.cells, 1) if str(column) not in extras))
        for row in rows
    ]


def _workbook(file: File) -> Table:
    import openpyxl  # slow to import, and seldom needed

    def shown(value: object) -> str:
        if isinstance(value, datetime) and value.time() == time():
            value = value.date()
        return "" if value is None else _one_line(tidy(str(value)))

    try:
        book = openpyxl.load_workbook(io.BytesIO(file.content), read_only=True, data_only=True)
        sheets = []
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # a declared size can be wrong, or enormous
            rows = (Row(line, tuple(map(shown, values))) for line, values in enumerate(sheet.values, 1))
            sheets.append([row for row in rows if row.filled])
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise Refusal(f"{file.name} is not a workbook that can be read ({error}).") from error
    tables = [rows for rows in sheets if any(row.filled > 1 for row in rows)]
    if len(tables) > 1:
        raise Refusal(f"{file.name} has {len(tables)} sheets that could hold pairs. Save the one you want by itself.")
    return Table((tables or sheets or [[]])[0])
