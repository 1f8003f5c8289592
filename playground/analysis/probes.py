"""Questions put to a trained network: what mattered, what its units track, and where it puts an input."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.decoding.runner import Runner
from playground.networks.cells import Array
from playground.networks.layers import softmax
from playground.text.tokeniser import Tokens


def influence(runner: Runner, tokens: Sequence[int], span: int) -> Array:
    """For each of the last `span` tokens: how much of the next-token probability moves, 0 to 1, if it is replaced.

    The stand-in is the commonest token that differs from it.
    """
    target, span = runner.tokenisers.target, min(span, len(tokens))
    fed, context = np.array([target.start_id, *tokens], np.int32), runner.begin(1)
    _, context = runner.feed(context, fed[: len(fed) - span, None])
    usual = (
        [target.ids[token] for token in "et"]
        if target.kind == "letters"
        else [n for n in range(len(target.vocabulary)) if n not in (*target.unwritable, target.end)][:2]
    )
    variants = np.repeat(fed[len(fed) - span :, None], span + 1, axis=1)  # (span, variant); the last is unchanged
    places = np.arange(span)
    variants[places, places] = np.where(variants[places, places] == usual[0], usual[-1], usual[0])
    reading, _ = runner.feed(context.rows(np.zeros(span + 1, int)), variants)
    probabilities = softmax(np, runner.network.logits(reading.features[-1:])[0])
    return np.abs(probabilities[:-1] - probabilities[-1]).sum(axis=1) / 2


def text_features(tokens: Sequence[str]) -> dict[str, Array]:
    """Things that a unit might track, as a number for each token. Only those that vary in this text."""
    boundary, quoted, column = [], [], []
    inside, place = False, 0
    for token in tokens:
        for character in token:
            inside = not inside if character == '"' else character in "“「『" or (inside and character not in "”」』")
            place = 0 if character == "\n" else place + 1
        boundary.append(not token.isalnum())
        quoted.append(inside)
        column.append(place)
    features = {"word boundary": boundary, "inside quotes": quoted} | (
        {"place in the line": column} if "\n" in tokens else {}
    )
    return {name: np.array(values, float) for name, values in features.items() if len(set(values)) > 1}


def telling_units(values: Array, feature: Array, count: int = 5) -> list[tuple[int, float]]:
    """The units of values (time, hidden) that go up or down most with the feature, each with its correlation."""
    units, wanted = values - values.mean(axis=0), feature - feature.mean()
    correlations = wanted @ units / (np.linalg.norm(wanted) * np.linalg.norm(units, axis=0) + 1e-9)
    return [(int(unit), float(correlations[unit])) for unit in np.argsort(-np.abs(correlations))[:count]]


@dataclass(frozen=True)
class StateMap:
    points: Array  # (input, 2), each from 0 to 1
    nearest: list[int]  # for each input, the landmark whose full state is closest


def state_map(runner: Runner, sources: Sequence[Tokens], landmarks: int) -> StateMap:
    """The encoder's final states on a plane, keeping near things near. The first `landmarks` are known words."""
    states = np.concatenate([layer[0] for layer in runner.encode(sources).states], axis=1).astype(float)
    distances = np.linalg.norm(states[:, None] - states[None], axis=2) + 1e-6
    centred = states - states.mean(axis=0)
    points = np.pad(centred @ np.linalg.svd(centred, full_matrices=False)[2][:2].T, ((0, 0), (0, 2)))[:, :2]
    # The two principal axes overlay many words, so they are only the start for stress majorisation.
    wanted = (distances / distances.max()) ** 2 + 1e-6
    weights, points = (1 - np.eye(len(states))) / (wanted + 0.05), points / distances.max()
    for _ in range(100):
        offsets = points[:, None] - points[None]
        aims = points[None] + wanted[..., None] * offsets / (np.linalg.norm(offsets, axis=2, keepdims=True) + 1e-9)
        points = (points + (weights[..., None] * aims).sum(axis=1) / weights.sum(axis=1, keepdims=True)) / 2
    return StateMap(
        (points - points.min(axis=0)) / (np.ptp(points, axis=0) + 1e-9),
        distances[:, :landmarks].argmin(axis=1).tolist(),
    )
