"""Mistakes: the held-out inputs that a translator gets wrong, and how that depends on their length."""

import math
from functools import lru_cache

import pandas as pd

from playground.figures import charts, tables
from playground.model import Model
from playground.ui import library, widgets
from playground.ui.theme import lesson as heading
from playground.ui.theme import table

SHOWN = 12


def lesson(model: Model, other: Model) -> None:
    """The other model gets a curve too, if it was scored on the same data."""
    if not library.has_quick_data(model.checkpoint):
        return
    attempts = {model.name: _attempts(model)}
    same_data = other.checkpoint.manifest.data.fingerprint == model.checkpoint.manifest.data.fingerprint
    if same_data and other.task is model.task and other.name != model.name:
        attempts[other.name] = _attempts(other)
    own = attempts[model.name]
    wrong = own[~own.right]
    hint = f"{len(wrong):,} of {len(own):,} held-out inputs get an output that is not exactly right."
    if not model.recipe.attention:
        hint += " Without attention, the whole input has to pass through one state."
    heading("Mistakes", hint)
    widgets.plot(charts.lines, tables.accuracy_by_length(attempts), 260, x_title="input tokens", y_title="right, %")
    if len(wrong):
        spread = wrong.iloc[:: math.ceil(len(wrong) / SHOWN)]
        table(("Input", "Output", "Wanted"), spread[["input", "output", "wanted"]].itertuples(index=False))
        widgets.csv_button("Download all the mistakes", "mistakes.csv", lambda: wrong.drop(columns="right"))


@lru_cache(maxsize=6)
def _attempts(model: Model) -> pd.DataFrame:
    return model.attempts()
