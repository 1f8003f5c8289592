"""The path of a network's state through some cases of a puzzle, in two dimensions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.corpora.puzzles import UNSCORED, Case
from playground.decoding.runner import Runner
from playground.decoding.trace import record
from playground.networks.arrays import Array


@dataclass(frozen=True)
class Place:
    case: int
    step: int
    read: str
    answer: str  # the next one that is due, which is what the state must hold
    x: float
    y: float


def on_principal_axes(points: Array) -> Array:
    """Along the two axes on which they differ most: (point, hidden) -> (point, 2)."""
    centred = points - points.mean(axis=0)
    axes = np.linalg.svd(centred, full_matrices=False).Vh[:2]
    return np.pad(centred @ axes.T, ((0, 0), (0, 2 - len(axes))))  # a single point has only one


def state_paths(runner: Runner, cases: Sequence[Case]) -> list[Place]:
    """With two units, their values. With more, the whole state of the top layer along its two principal axes."""
    parts = []
    for case in cases:
        top = record(runner, runner.tokenisers.target.encode(case.text).tolist(), look_ahead=True).states[-1]
        state = top["h"] if top["h"].shape[1] == 2 else np.hstack(list(top.values()))
        parts.append(state[1:])  # the first step only reads the start mark
    points = np.vstack(parts)
    if points.shape[1] > 2:
        points = on_principal_axes(points)
    steps = [(number, case, step) for number, case in enumerate(cases) for step in range(len(case.text))]
    return [
        Place(number, step + 1, case.text[step], case.answers[step:].lstrip(UNSCORED)[0], x, y)
        for (number, case, step), (x, y) in zip(steps, points.tolist(), strict=True)
    ]
