"""A sweep's plan and its results. A race in the Lab is a sweep over the networks."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from playground import limits
from playground.analysis.scores import Point, scores_as_json
from playground.networks.architecture import NETWORKS
from playground.recipes.choosing import IdleSetting
from playground.recipes.recipe import Recipe
from playground.tasks import task_named
from playground.training.jobs import Job, SweepRun
from playground.training.planning import choose_recipe, plan_job

if TYPE_CHECKING:
    import pandas as pd

SWEPT = ("cell", "hidden_size", "seed")
SCORES = ("loss", "accuracy", "chrf", "exact")
PUZZLE_SNAPSHOTS = (0, 1, 2, 4)


def as_sweep(job: Job, settings: Mapping[str, Any], recipe_for: Callable[[dict[str, Any]], Recipe]) -> Job:
    """The job with a variant for every combination of the cells, hidden sizes and seeds among the settings."""
    choices = [_several(settings.get(name)) for name in SWEPT]
    runs = math.prod(map(len, choices))
    limits.at_most(runs, limits.SWEEP_RUNS, "This sweep", "runs")
    shared = {name: value for name, value in settings.items() if name not in SWEPT and value is not None}
    variants = []
    refused = Counter[str]()
    for values in itertools.product(*choices):
        given = shared | dict(zip(SWEPT, values, strict=True))
        while True:  # a setting such as the forget bias is for the networks that have it, as long as one does
            try:
                variants.append(recipe_for(given))
                break
            except IdleSetting as idle:
                refused[idle.name] += 1
                if refused[idle.name] == runs:
                    raise
                del given[idle.name]
    snapshots = PUZZLE_SNAPSHOTS if variants[0].layout == "cases" else ()
    return replace(job, recipe=variants[0], variants=tuple(dict.fromkeys(variants)), snapshots=snapshots)


def plan_race(puzzle: str, settings: Mapping[str, Any]) -> Job:
    """Every network on one puzzle, each with its own tuned settings unless `settings` overrule them."""
    task = task_named("puzzle")
    job = plan_job(task, puzzle, {})
    return as_sweep(job, {"cell": list(NETWORKS), **settings}, partial(choose_recipe, task, corpus=job.corpus))


def _several(value: Any) -> list[Any]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [value]
    return list(value) or [None]


def as_row(run: SweepRun) -> dict[str, Any]:
    """What `sweep --json` prints. A run that diverged has no scores."""
    row = {name: getattr(run.recipe, name) for name in SWEPT} | {"weights": run.weights, "diverged": run.diverged}
    if run.checkpoint and (scores := run.checkpoint.best.scores):
        row |= {"seconds": run.checkpoint.best.seconds} | scores_as_json(scores)
    return row | gradient_ends(run.history)


def gradient_ends(history: Sequence[Point]) -> dict[str, Any]:
    """For a puzzle: the gradient at each input, before training and after."""
    if not history or not history[0].gradient:
        return {}
    return {"gradient": {"before": list(history[0].gradient), "after": list(history[-1].gradient)}}


def results_table(runs: Sequence[SweepRun]) -> "pd.DataFrame":
    """A row for each run. The baseline's scores get columns of their own."""
    import pandas as pd

    rows = []
    for row in map(as_row, runs):
        baseline = row.pop("baseline", None) or {}
        rows.append(row | {f"baseline_{name}": baseline[name] for name in SCORES if baseline.get(name) is not None})
    return pd.DataFrame(rows)


def flat_table(runs: Sequence[SweepRun]) -> "pd.DataFrame":
    """For a spreadsheet: without a puzzle's lists."""
    return results_table(runs).drop(columns=["by_length", "gradient"], errors="ignore")


def summary_table(results: "pd.DataFrame") -> "pd.DataFrame":
    """A row for each network and size: each score's mean over the seeds, and its standard deviation as the spread."""
    groups = results.groupby(["cell", "hidden_size", "weights"], sort=False)
    summary = groups.agg(runs=("seed", "size"), diverged=("diverged", "sum"))
    for name in (*SCORES, "seconds"):
        if name in results:
            summary[name] = groups[name].mean()
            summary[f"{name}_spread"] = groups[name].std()
    return summary.reset_index()


def in_words(summary: "pd.DataFrame") -> "pd.DataFrame":
    """The summary to be shown, with each mean and its spread in one cell."""
    shown = summary.copy()
    for name in [column.removesuffix("_spread") for column in summary if column.endswith("_spread")]:
        shown[name] = list(map(_with_spread, shown[name], shown.pop(f"{name}_spread")))
    return shown if shown["diverged"].any() else shown.drop(columns="diverged")


def _with_spread(mean: float, spread: float) -> str:
    if math.isnan(mean):
        return "-"
    return f"{mean:.3f}" if math.isnan(spread) else f"{mean:.3f} ± {spread:.3f}"
