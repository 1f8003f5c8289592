"""Questions put to a trained network: what mattered, and where it puts an input."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.analysis.state_space import on_principal_axes
from playground.decoding.runner import Runner
from playground.networks.arrays import Array, softmax
from playground.networks.network import select_rows
from playground.text.tokeniser import Tokens


def influence(runner: Runner, tokens: Sequence[int], span: int) -> Array:
    """For each of the last `span` tokens: how much of the next-token probability moves, 0 to 1, if it is replaced.

    The stand-in is the commonest token that differs from it.
    """
    target = runner.tokenisers.target
    span = min(span, len(tokens))
    recent = np.array(tokens[len(tokens) - span :], np.int32)
    _, state = runner.step(*runner.prime(tokens[: len(tokens) - span]))
    if target.kind == "letters":
        commonest = [target.ids["e"], target.ids["t"]]
    else:
        commonest = [n for n in range(len(target.vocabulary)) if n not in (*target.unwritable, target.end)][:2]
    variants = np.repeat(recent[:, None], span + 1, axis=1)  # (span, variant); the last is unchanged
    places = np.arange(span)
    variants[places, places] = np.where(recent == commonest[0], commonest[-1], commonest[0])
    output = runner.network.read(variants, select_rows(state, np.zeros(span + 1, int)))
    probabilities = softmax(np, runner.network.logits(output.features[-1]))
    return np.abs(probabilities[:-1] - probabilities[-1]).sum(axis=1) / 2


@dataclass(frozen=True)
class StateMap:
    points: Array  # (input, 2), each from 0 to 1
    nearest: list[int]  # for each input, the landmark whose full state is closest


def state_map(runner: Runner, sources: Sequence[Tokens], landmarks: int) -> StateMap:
    """The encoder's final states on a plane, keeping near things near. The first `landmarks` are known words."""
    handover, *_ = runner.encode(sources)
    states = np.concatenate([h for h, *_ in handover], axis=1).astype(float)
    distances = np.linalg.norm(states[:, None] - states[None], axis=2) + 1e-6
    points = on_principal_axes(states)
    # The two principal axes overlay many words, so they are only the start for stress majorisation.
    wanted = (distances / distances.max()) ** 2 + 1e-6
    weights = (1 - np.eye(len(states))) / (wanted + 0.05)
    points = points / distances.max()
    for _ in range(100):
        offsets = points[:, None] - points[None]
        aims = points[None] + wanted[..., None] * offsets / (np.linalg.norm(offsets, axis=2, keepdims=True) + 1e-9)
        points = (points + (weights[..., None] * aims).sum(axis=1) / weights.sum(axis=1, keepdims=True)) / 2
    return StateMap(
        (points - points.min(axis=0)) / (np.ptp(points, axis=0) + 1e-9),
        distances[:, :landmarks].argmin(axis=1).tolist(),
    )
