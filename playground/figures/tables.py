"""Results and curves as the tables that `charts` draws."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from playground.analysis.probes import StateMap
from playground.analysis.scores import perplexity
from playground.decoding.trace import Candidate, Trace
from playground.figures.shapes import label, percent
from playground.networks.architecture import NETWORKS
from playground.networks.arrays import Array
from playground.wording import symbol

LABELLED = 0.015  # the least probability that is written over its bar
MOST_ATTENDED = 40  # tokens of the input, and of the output
LABEL_WIDTH, LABEL_HEIGHT = 0.12, 0.065  # on a map, in shares of its size
CURVE = ["series", "x", "y", "is_ringed"]


def _table(rows: Iterable[Sequence[object]], columns: Sequence[str]) -> pd.DataFrame:
    return pd.DataFrame([(*row, order) for order, row in enumerate(rows)], columns=[*columns, "order"])


def next_token(candidates: Iterable[Candidate], winner: Candidate) -> pd.DataFrame:
    """In the order of the alphabet, so that a bar keeps its place as the text changes."""
    rows = [
        (
            symbol(each.token),
            each.probability,
            f"{each.probability:.0%}" if each.probability >= LABELLED else "",
            each.id == winner.id,
            _action(each.token),
        )
        for each in sorted(candidates, key=lambda each: (not each.token.isalpha(), each.token))
    ]
    return _table(rows, ["token", "probability", "figure", "is_winner", "action"])


def _action(token: str) -> str:
    return f"Add {symbol(token)}"


def token_to_add(action: str, tokens: Iterable[str]) -> str:
    """The token whose bar has this action, or nothing."""
    return min((token for token in tokens if _action(token) == action), default="")


def paired(series: Mapping[str, Sequence[Candidate]], count: int = 8) -> pd.DataFrame:
    """The tokens that any of the series finds likeliest. One that a series lacks has no bar there."""
    odds = {name: {each.token: each.probability for each in candidates} for name, candidates in series.items()}
    best: dict[str, float] = {}
    for candidates in series.values():
        for each in candidates[:count]:
            best[each.token] = max(each.probability, best.get(each.token, 0))
    rows = [
        (name, symbol(token), odds[name][token], percent(odds[name][token]) if odds[name][token] else "0")
        for name in series
        for token in sorted(best, key=lambda token: -best[token])[:count]
        if token in odds[name]
    ]
    return _table(rows, ["series", "token", "probability", "figure"])


def losses(history: Sequence[Any], ringed_epoch: int | None = None, batches: Sequence[Any] = ()) -> pd.DataFrame:
    """`history` holds a model's `Point`s, and `batches` the `BatchLoss`es of a run."""
    rows = [("training", point.epoch, point.training_loss, False) for point in history]
    rows += [("held out", point.epoch, point.held_out_loss, point.epoch == ringed_epoch) for point in history]
    rows += [("batches", batch.epoch, batch.loss, False) for batch in batches]
    return _table(rows, CURVE).astype({"series": "string", "x": float, "y": float, "is_ringed": bool})


def ladder(members: Sequence[Any], ringed_size: int | None = None, ringed_epoch: int | None = None) -> pd.DataFrame:
    """Held-out accuracy by hidden size, for each epoch that a checkpoint's members keep."""
    rows = [
        (
            "finished" if point.epoch == member.snapshots[-1] else f"epoch {point.epoch}",
            member.recipe.hidden_size,
            100 * point.held_out_accuracy,
            (member.recipe.hidden_size, point.epoch) == (ringed_size, ringed_epoch),
        )
        for member in members
        for point in reversed(member.history)
        if point.epoch in member.snapshots
    ]
    return _table(rows, CURVE)


def final_losses(members: Sequence[Any]) -> pd.DataFrame:
    rows = [(NETWORKS[member.recipe.cell], member.scores.loss) for member in reversed(members) if member.scores]
    return _table(rows, ["name", "value"])


def perplexities(histories: Mapping[str, Sequence[Any]]) -> pd.DataFrame:
    rows = [
        (name, point.epoch, perplexity(loss), False, kind)
        for name, history in histories.items()
        for point in history
        for kind, loss in (("held out", point.held_out_loss), ("training", point.training_loss))
    ]
    return _table(rows, [*CURVE, "kind"])


def accuracy_by_length(attempts: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """From `Model.attempts` of each named model."""
    rows = [
        (name, length, 100 * share, False)
        for name, table in attempts.items()
        for length, share in table.groupby("length").right.mean().items()
    ]
    return _table(rows, CURVE)


def influence(moved: Array) -> pd.DataFrame:
    rows = [("probability that moves", back, share, False) for back, share in enumerate(moved[::-1].tolist(), 1)]
    return _table(rows, CURVE)


def attention(trace: Trace) -> pd.DataFrame:
    assert trace.attention is not None
    outputs = [label(trace.vocabulary[token_id]) for token_id in trace.chosen[:MOST_ATTENDED]]
    inputs = [label(token.strip() or token) for token in trace.source_tokens[:MOST_ATTENDED]]
    rows = [
        (output, source, float(trace.attention[row, column]), f"{row + 1} {output}", f"{column + 1} {source}")
        for row, output in enumerate(outputs)
        for column, source in enumerate(inputs)
    ]
    return _table(rows, ["output", "input", "weight", "row", "column"])


def state_map(texts: Sequence[str], words: int, placed: StateMap) -> pd.DataFrame:
    """The first `words` texts are on the model's list. A label moves up or down until it covers no other."""
    points = placed.points.tolist()
    labels: list[tuple[float, float]] = []
    rows = []
    for number, (text, (x, y)) in enumerate(zip(texts, points, strict=True)):
        heights = (y + sign * shift * LABEL_HEIGHT / 4 for shift in range(4 * len(texts) + 1) for sign in (1, -1))
        height = next((each for each in heights if not _covers((x, each), labels)), y)
        labels.append((x, height))
        nearest = placed.nearest[number]
        series = "on the list" if number < words else "not on it"
        rows.append((text, series, x, y, height, texts[nearest], *points[nearest]))
    return _table(rows, ["text", "series", "x", "y", "label_y", "nearest", "nearest_x", "nearest_y"])


def _covers(place: tuple[float, float], others: Iterable[tuple[float, float]]) -> bool:
    return any(abs(place[0] - x) < LABEL_WIDTH and abs(place[1] - y) < LABEL_HEIGHT for x, y in others)
