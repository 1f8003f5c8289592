"""Curves and traces as tables, and tables as CSV that Excel opens correctly."""

import re
from collections.abc import Iterable

import pandas as pd

from playground.checkpoints.manifest import Member
from playground.decoding.trace import Trace
from playground.results import by_name
from playground.wording import symbol

# What a spreadsheet would run as a formula, or rewrite as a number, a date or a truth value.
NOT_LEFT_ALONE = re.compile(r"\s*([=+\-@＝＋－＠#$€£(.]|\d|(true|false)\s*$|[a-z]{3,9}\.?[ /-]?\d)|[\t\r]", re.I)


def to_csv(table: pd.DataFrame) -> bytes:
    """UTF-8 with a mark. Text that a spreadsheet would not leave alone gets an apostrophe in front."""
    guarded = table.map(lambda cell: f"'{cell}" if isinstance(cell, str) and NOT_LEFT_ALONE.match(cell) else cell)
    return str(guarded.to_csv(index=False, lineterminator="\r\n", quoting=2)).encode("utf-8-sig")


def curves_table(members: Iterable[Member]) -> pd.DataFrame:
    rows = ({"hidden_size": m.recipe.hidden_size} | vars(point) for m in members for point in m.history)
    return pd.DataFrame(rows).drop(columns="gradient")


def trace_table(trace: Trace) -> pd.DataFrame:
    """A row for each step, with a column for each unit of the state."""
    rows = []
    for number, step in enumerate(trace.steps, 1):
        row: dict[str, object] = {"step": number, "fed": symbol(step.fed)}
        for name, candidate in (("chosen", step.chosen), ("argmax", step.argmax)):
            row |= {
                name: candidate and symbol(candidate.token),
                f"{name}_probability": candidate and candidate.probability,
            }
        arrays = by_name(step.state)
        if step.attention is not None:
            arrays = {"attention": step.attention} | arrays
        for name, values in arrays.items():
            row |= {f"{name}_{place}": round(value, 6) for place, value in enumerate(values.tolist())}
        rows.append(row)
    return pd.DataFrame(rows)
