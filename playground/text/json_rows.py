"""Rows from JSON Lines, or from one JSON list of the same records."""

import json
import re
from collections.abc import Iterator
from typing import Any

from playground import limits
from playground.errors import Refusal
from playground.text.files import SURROGATE, tidy
from playground.text.rows import Row, Table, plain_cell

# A comment or a Markdown fence above the records is no JSON, but must not make them read as CSV.
BEGINNING = re.compile(r'\s*+(?:(?:```|//|#).*\s*+)*+(?:\{\s*"|\[\s*[\[{"])')
TAB_AFTER_RECORD = re.compile(r".*[\]}] *\t+\S")
MOST_KEYS = 100
DECODER = json.JSONDecoder(parse_int=str, parse_float=str)  # 1.50 stays as it was written


def is_json(text: str) -> bool:
    """A table whose first column holds JSON is not: a tab follows its first record."""
    beginning = BEGINNING.match(text)
    return beginning is not None and not TAB_AFTER_RECORD.match(text, beginning.end())


def read_json(text: str, name: str) -> Table:
    keys: dict[str, None] = {}
    rows = []
    for line, record in _records(text, name):
        if isinstance(record, dict):
            fields = _fields(record)
            keys |= dict.fromkeys(fields)
            limits.at_most(len(keys), MOST_KEYS, name, "different keys")
            values = [fields.get(key) for key in keys]
        elif isinstance(record, list):
            values = record
        else:
            raise Refusal(f'{name}, line {line}: expected a record such as {{"input": "cat", "output": "chat"}}.')
        rows.append(Row(line, tuple(map(_cell, values))))
    rows = [row for row in rows if row.filled]
    return Table(name, rows, names=tuple(map(_cell, keys)))


def _records(text: str, name: str) -> Iterator[tuple[int, Any]]:
    """Each record with its line or, in one list, with its place there."""
    if re.match(r"\s*\[\s*[\[{]", text):
        yield from enumerate(_parse(text, name, 1), 1)
        return
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield number, _parse(line, name, number)


def _parse(text: str, name: str, first_line: int) -> Any:
    try:
        return DECODER.decode(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise Refusal(f"{name}, line {line}: not valid JSON ({error.msg}). Put one record on each line.") from error
    except RecursionError as error:
        raise Refusal(f"{name}, line {first_line}: the JSON is nested too deeply.") from error


def _fields(record: dict[str, Any]) -> dict[str, Any]:
    """An inner record, as in {"translation": {"en": ..., "fr": ...}}, gives the field translation.en, and so on."""
    fields: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            fields |= {f"{key}.{inner}": each for inner, each in value.items()}
        else:
            fields[key] = value
    return fields


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, str):
        return plain_cell(tidy(SURROGATE.sub("\ufffd", value)))  # JSON can spell half of an emoji
    return ""
