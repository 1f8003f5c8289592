"""Races and sweeps as the tables that `charts.networks` draws."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from playground.analysis.race import Lane
from playground.analysis.scores import Point
from playground.analysis.step_cost import StepCost
from playground.networks.architecture import NETWORKS
from playground.recipes.recipe import Recipe

LEAST_GRADIENT, MOST_GRADIENT = 1e-12, 1e12  # that the chart draws
MOST_POINTS = 60  # of a gradient's curve


def _with_spread(rows: Iterable[tuple[str, float, float]]) -> pd.DataFrame:
    """The middle, least and greatest y over the seeds."""
    table = pd.DataFrame(rows, columns=["network", "x", "y"]).astype({"network": "string", "x": float, "y": float})
    return table.groupby(["network", "x"], sort=False).y.agg(y="median", low="min", high="max").reset_index()


def learning(lanes: Sequence[Lane]) -> pd.DataFrame:
    return _with_spread(
        (lane.title, point.epoch, point.held_out_accuracy or 0)
        for lane in lanes
        for history in lane.histories
        for point in history
    )


def gradients(lanes: Sequence[Lane], epoch: int) -> pd.DataFrame:
    return _with_spread(
        (lane.title, back, min(max(sizes[back], LEAST_GRADIENT), MOST_GRADIENT))
        for lane in lanes
        for sizes in lane.gradients(epoch)
        for back in np.unique(np.linspace(0, len(sizes) - 1, MOST_POINTS).round().astype(int))
    )


def longer(lanes: Sequence[Lane]) -> pd.DataFrame:
    return _with_spread(
        (lane.title, each.length, each.accuracy)
        for lane in lanes
        for scores in lane.scores
        for each in scores.by_length or ()
    )


def held_out_losses(runs: Iterable[tuple[Recipe, Sequence[Point]]]) -> pd.DataFrame:
    """For `charts.runs`."""
    return _with_spread(
        (f"{NETWORKS[recipe.cell]} of {recipe.hidden_size}", point.epoch, point.held_out_loss)
        for recipe, history in runs
        for point in history
    )


def microseconds(costs: Mapping[str, Sequence[StepCost]]) -> pd.DataFrame:
    return _with_spread((title, cost.length, cost.seconds * 1e6) for title in costs for cost in costs[title])


def kilobytes(costs: Mapping[str, Sequence[StepCost]]) -> pd.DataFrame:
    return _with_spread((title, cost.length, cost.bytes_kept / 1e3) for title in costs for cost in costs[title])
