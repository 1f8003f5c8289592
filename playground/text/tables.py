"""Rows of cells from one file, in whichever format it has."""

import html
import io
import re
from datetime import datetime, time

from playground.errors import Refusal
from playground.text import separated
from playground.text.files import File, tidy
from playground.text.json_rows import is_json, read_json
from playground.text.rows import Row, Table, plain_cell

ANKI_SETTING = re.compile(r"#(separator|html|tags|columns|notetype|deck|(?:notetype|deck|tags|guid) column):(.*)")
COMMENT = re.compile(r"#( [^\t]*|[^\t,;]*)[\t,;]*+|#[a-z ]+:.*", re.I)
EXCEL_SETTING = re.compile(r"sep=(.)[\t,;]*", re.I)
MARKDOWN_RULE = re.compile(r" *+\|? *+:?-++:? *+(?:\| *+:?-++:? *+)+\|?\s*")


def read_table(file: File) -> Table:
    if file.is_workbook:
        return _workbook(file)
    text = file.text()
    if is_json(text):
        return read_json(text, file.name)
    lines = text.split("\n")
    if any(map(MARKDOWN_RULE.fullmatch, lines[:200])):
        return _markdown(lines, file.name)
    anki = {}
    stated = ""
    for number, line in enumerate(lines):
        if setting := ANKI_SETTING.fullmatch(line):
            anki[setting[1]] = setting[2]
        elif setting := EXCEL_SETTING.fullmatch(line):
            stated = setting[1]
        elif line.strip() and not COMMENT.fullmatch(line):
            break
        lines[number] = ""
    stated = anki.get("separator", stated)
    separator = separated.SEPARATORS.get(stated.strip().lower(), stated)
    sample = separated.sample_of(lines)
    if separator not in separated.SEPARATORS.values():
        separator = _only_separator(sample, file.name)
    rows = separated.split_rows(lines, separator, file.name)
    if anki:
        return _anki(rows, anki, separator, file.name)
    if separator == "\t":
        return Table(file.name, rows)
    return Table(file.name, rows, separator, separated.is_spaced(separator, sample))


def _only_separator(sample: list[str], name: str) -> str:
    marks = separated.likely_separators(sample)
    if len(marks) > 1 or marks[0] not in separated.SEPARATORS.values():
        listed = " or ".join(f'"{mark}"' for mark in marks)
        raise Refusal(
            f"{name} seems to have {listed} between input and output, but sentences can hold that too. "
            "Put a tab between them instead."
        )
    return marks[0]


def _markdown(lines: list[str], name: str) -> Table:
    rules = [number for number, line in enumerate(lines) if MARKDOWN_RULE.fullmatch(line)]
    if len(rules) > 1:
        raise Refusal(f"{name} has {len(rules)} tables. Save the one you want by itself.")
    rule = rules[0]
    rows = []
    for number, line in enumerate(lines):
        if number >= rule - 1 and number != rule and "|" in line:
            cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
            rows.append(Row(number + 1, tuple(plain_cell(cell.replace("\\|", "|")) for cell in cells)))
    rows = [row for row in rows if row.filled]
    return Table(name, rows, header=bool(rows) and rows[0].line == rule)


def _anki(rows: list[Row], settings: dict[str, str], separator: str, name: str) -> Table:
    """A note's first two fields are its front and back. The settings say which columns are no fields."""

    def plain(cell: str) -> str:
        cell = re.sub(r"\[sound:[^\[\]]*\]", "", cell)
        if settings.get("html", "").strip() == "true":
            cell = html.unescape(re.sub(r"<[^<>]*>", "", re.sub(r"<(br|/?div)\b[^<>]*>", " ", cell)))
        return " ".join(cell.split())

    extras = {value.strip() for setting, value in settings.items() if setting.endswith(" column")}
    front, back, *_ = (column for column in range(len(extras) + 2) if str(column + 1) not in extras)
    names = tuple(map(plain, settings["columns"].split(separator))) if "columns" in settings else ()
    rows = [Row(row.line, tuple(map(plain, row.cells))) for row in rows]
    return Table(name, [row for row in rows if row.filled], names=names, columns=(front, back))


def _workbook(file: File) -> Table:
    import openpyxl  # slow to import, and seldom needed

    def shown(value: object) -> str:
        if isinstance(value, datetime) and value.time() == time():
            value = value.date()
        return "" if value is None else plain_cell(tidy(str(value)))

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
    return Table(file.name, (tables or sheets or [[]])[0])
