"""Data as a notebook holds it: a string, a list of strings or of pairs, or a DataFrame."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from playground import limits
from playground.corpora.catalogue import CATALOGUE, Data
from playground.corpora.corpus import OWN_DATA, Corpus, read_corpus
from playground.errors import Refusal
from playground.text.files import File, tidy
from playground.text.pairs import NO_OPTIONS, TableOptions

FILE_NAME = re.compile(r"\S*[/\\]\S*|.*\.(txt|[ct]sv|xlsx|jsonl?|md|zip|gz|bz2|xz|tar|py)", re.I)


def gathered(data: Any, text: str | None, as_pairs: bool, table: TableOptions) -> tuple[list[Data], TableOptions]:
    """Paths, names and corpora, and the options that are still to be applied to them.

    What is held in memory goes through the readers of files, so that it is cleaned and checked alike.
    """
    if hasattr(data, "to_csv"):
        items = [data]
    elif isinstance(data, Iterable) and not isinstance(data, str | bytes):
        items = list(data)
    else:
        items = [data]
    if text is not None:
        if items or not isinstance(text, str):
            raise Refusal("text takes one string, and stands in place of other data.")
        return [_read("text", text, as_pairs, table)], NO_OPTIONS
    if len(items) == 1 and hasattr(items[0], "to_csv"):
        return [_from_frame(items[0], as_pairs, table)], NO_OPTIONS
    if _are_places(items):
        return items, table
    if all(isinstance(item, str) for item in items):
        return [_read("list", "\n".join(item.rstrip("\n") for item in items), as_pairs, table)], NO_OPTIONS
    if not as_pairs or table != NO_OPTIONS or not all(_is_pair(item) for item in items):
        wanted = "pairs of an input and an output, with no columns or header" if as_pairs else "strings"
        raise Refusal(f"A list of data must hold paths and corpus names, or else {wanted}.")
    return [_from_pairs("list", items)], NO_OPTIONS


def _are_places(items: list[Any]) -> bool:
    """A few of a list's own items may happen to name a file, and a list of files may hold a misspelt one."""
    if len(items) < 2 and not any(map(_is_pair, items)):
        return True
    if any(isinstance(item, os.PathLike | Corpus) for item in items):
        return True
    sample = items[:: max(1, len(items) // 100)]
    return 2 * sum(map(_names_a_place, sample)) >= len(sample)


def _names_a_place(item: object) -> bool:
    if not isinstance(item, str):
        return False
    return item in CATALOGUE or os.path.exists(item) or bool(FILE_NAME.fullmatch(item))  # noqa: PTH110


def _is_pair(item: object) -> bool:
    return not isinstance(item, str | bytes | dict) and hasattr(item, "__len__") and len(item) == 2


def _read(name: str, text: str, as_pairs: bool, table: TableOptions) -> Corpus:
    return read_corpus([File(name, text.encode("utf-8-sig", errors="replace"))], as_pairs, table)


def _from_frame(frame: Any, as_pairs: bool, table: TableOptions) -> Corpus:
    frame = frame.to_frame() if frame.ndim == 1 else frame
    names = [str(name) for name in frame.columns]
    if table.header is not None:
        raise Refusal("A DataFrame's header is the names of its columns.")
    if not as_pairs:
        if len(names) != 1 or table.columns:
            raise Refusal(f"This task reads one column of text. Pass one of {', '.join(names)}, as in frame[name].")
        return _read("DataFrame", "\n".join(map(str, frame.iloc[:, 0].dropna())), False, NO_OPTIONS)
    if not table.columns and len(names) != 2:
        raise Refusal(f"Say which columns are the input and the output, as in columns=(1, 2): {', '.join(names)}.")
    places = [_place(column, names) for column in table.columns or (1, 2)]
    cells = frame.iloc[:, places].convert_dtypes().astype("string").fillna("")  # so that 46 beside a gap is not 46.0
    corpus = _from_pairs("DataFrame", cells.itertuples(index=False))
    return replace(
        corpus, notes=(f"The input is {names[places[0]]}, and the output {names[places[1]]}.", *corpus.notes)
    )


def _place(column: str | int, names: list[str]) -> int:
    if column in names:
        return names.index(str(column))
    if isinstance(column, int) and column <= len(names):
        return column - 1
    raise Refusal(f"The DataFrame has no column {column}. It has {', '.join(names)}.")


def _from_pairs(name: str, rows: Iterable[Any]) -> Corpus:
    pairs = [(_cell(source), _cell(target)) for source, target in rows]
    kept = tuple(pair for pair in pairs if all(0 < len(side) <= limits.LINE_CHARACTERS for side in pair))
    left_out = (
        f"Left out {len(pairs) - len(kept):,} with a side that is empty or over {limits.LINE_CHARACTERS:,} characters."
    )
    return Corpus(name, OWN_DATA, pairs=kept, notes=(left_out,) if len(kept) < len(pairs) else ())


def _cell(value: object) -> str:
    is_missing = value is None or value != value  # NaN differs from itself
    return "" if is_missing else re.sub(r"[\n\t]", " ", tidy(str(value)).strip())
