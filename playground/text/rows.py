"""A table as every format's reader hands it on."""

import re
from dataclasses import dataclass

CLOZE = re.compile(r"\{\{c\d+::((?:(?!::)[^{}])*+)(?:::[^{}]*)?\}\}")  # Anki's {{c1::answer::hint}}
EXCEL_LINE_END = re.compile(r"_x000D_\n?")


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    name: str
    rows: list[Row]  # none of them empty
    separator: str = ""  # only one that sentences may hold too
    spaced: bool = False  # whether that separator is written as punctuation is
    # What the format itself says, if anything:
    header: bool | None = None
    names: tuple[str, ...] = ()  # of the columns, where no row holds them
    columns: tuple[int, int] | None = None


def plain_cell(cell: str) -> str:
    """One line, without padding or the marks that Excel and Anki leave."""
    if "_x000D_" in cell:
        cell = EXCEL_LINE_END.sub("\n", cell)
    if "{{c" in cell:
        for _ in range(3):  # a cloze may hold another
            cell = CLOZE.sub(r"\1", cell)
    return cell.strip().replace("\n", " ").replace("\t", " ")
