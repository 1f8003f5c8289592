"""What a user can say about a table, and how the reader asks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from playground.errors import Refusal

Column = str | int  # a name, or a number from 1


@dataclass(frozen=True)
class TableOptions:
    """What the user says about a table. None leaves the choice to the reader."""

    columns: tuple[Column, Column] | None = None  # the input, then the output
    header: bool | None = None

    @classmethod
    def of(cls, columns: object = None, header: object = None) -> "TableOptions":
        """Checked options, from "A,B" or a sequence of two."""
        if header is not None and not isinstance(header, bool):
            raise Refusal(f"header must be True, False or None, not {header!r}.")
        if columns is None:
            return cls(None, header)
        given = columns
        if isinstance(columns, str):
            parts = [part.strip() for part in columns.split(",")]
            given = [int(part) if re.fullmatch(r"-?\d{1,9}", part) else part for part in parts]
        if not isinstance(given, Sequence) or isinstance(given, bytes) or len(given) != 2:
            raise Refusal(f"columns must name an input and an output, as in english,french or 2,3, not {columns!r}.")
        for column in given:
            is_name = isinstance(column, str) and column.strip()
            is_number = type(column) is int and column >= 1
            if not (is_name or is_number):
                raise Refusal(f"A column is a name or a number from 1, not {column!r}.")
        if given[0] == given[1]:
            raise Refusal(f"The input and the output must be different columns, but both are {given[0]!r}.")
        return cls((given[0], given[1]), header)


NO_OPTIONS = TableOptions()


class WhichColumns(Refusal):
    """The reader cannot tell which columns hold the pairs. `labels[0]` describes column 1, and so on."""

    def __init__(self, message: str, labels: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.labels = labels
