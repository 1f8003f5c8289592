"""Which race the Lab shows: a shipped one, one that was run on this server, or the one that is going."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from cachetools import LRUCache

from playground.analysis.race import Lane
from playground.analysis.scores import Point
from playground.checkpoints.checkpoint import Checkpoint
from playground.checkpoints.races import read_race, shipped_races
from playground.corpora.puzzles import PUZZLES, Puzzle
from playground.model import Model
from playground.networks.build import weight_count
from playground.recipes.recipe import Recipe
from playground.tasks.puzzle import tokenisers_for
from playground.tasks.shipped import RACES
from playground.training.jobs import Job, SweepRun, Swept
from playground.training.sweeps import plan_race
from playground.training.trainer import Ticket
from playground.ui.views import LabView

RACES_KEPT = 20


@dataclass(frozen=True, eq=False)
class Race:
    job: Job
    runs: tuple[SweepRun, ...]

    @property
    def puzzle(self) -> Puzzle:
        return PUZZLES[self.job.corpus.name]

    @cached_property
    def lanes(self) -> list[Lane]:
        lanes = []
        for cell, recipe in {recipe.cell: recipe for recipe in self.job.variants}.items():
            runs = [run for run in self.runs if run.recipe.cell == cell]
            weights = _weights(self.puzzle.name, recipe)
            scores = tuple(run.checkpoint.best.scores for run in runs if run.checkpoint and run.checkpoint.best.scores)
            lanes.append(
                Lane(recipe, weights, tuple(run.history for run in runs), scores, sum(r.diverged for r in runs))
            )
        return lanes

    @cached_property
    def models(self) -> dict[str, Model]:
        """For each network, that of its first seed to finish."""
        return {run.recipe.cell: Model.of(run.checkpoint) for run in reversed(self.runs) if run.checkpoint}


_finished: LRUCache[tuple[str, tuple[Recipe, ...]], Race] = LRUCache(RACES_KEPT)


def asked_for(view: LabView) -> Job:
    length = view.length and min(view.length, PUZZLES[view.puzzle].longest)
    settings = {"length": length, "hidden_size": view.hidden, "epochs": view.epochs, "seed": range(view.seeds)}
    lessons = {"forget_bias": view.forget_bias, "recurrent_scale": view.recurrent_scale, "clip": view.clip}
    return _planned(view.puzzle, **settings, **lessons)


@lru_cache(maxsize=64)
def _planned(puzzle: str, **settings: object) -> Job:
    return plan_race(puzzle, settings)


def _weights(puzzle: str, recipe: Recipe) -> int:
    return weight_count(recipe.architecture(*tokenisers_for(PUZZLES[puzzle]).sizes))


def _run(puzzle: str, recipe: Recipe, history: tuple[Point, ...], checkpoint: Checkpoint | None = None) -> SweepRun:
    return SweepRun(recipe, _weights(puzzle, recipe), history, checkpoint)


@cache
def _shipped(puzzle: str) -> list[Race]:
    found = []
    for name, path in shipped_races().items():
        if RACES[name][0] == puzzle:
            runs = (_run(puzzle, each.best.recipe, each.best.history, each) for each in read_race(path))
            found.append(Race(_planned(puzzle, **RACES[name][1]), tuple(runs)))
    return found


def of_ticket(ticket: Ticket) -> Race:
    """As far as it has come."""
    if isinstance(ticket.outcome, Swept):
        return Race(ticket.job, ticket.outcome.runs)
    news = ticket.progress.runs if ticket.progress else ()
    started = zip(ticket.job.variants, news, strict=False)
    return Race(
        ticket.job, tuple(_run(ticket.job.corpus.name, recipe, each.history) for recipe, each in started if each)
    )


def keep(ticket: Ticket | None) -> None:
    """A finished race is there for every visitor, until the server ends."""
    if ticket and isinstance(ticket.outcome, Swept) and not ticket.stopping:
        key = ticket.job.corpus.name, ticket.job.variants
        if key not in _finished:
            _finished[key] = of_ticket(ticket)


def nearest(job: Job) -> Race:
    """The race that was asked for if it has been run, or else the most like it."""
    races: Sequence[Race] = [*_shipped(job.corpus.name), *list(_finished.values())]

    def distance(race: Race) -> tuple[bool, float]:
        ours, theirs = job.recipe, race.job.recipe
        ratios = (getattr(ours, name) / getattr(theirs, name) for name in ("length", "hidden_size", "epochs"))
        return race.job.variants != job.variants, sum(abs(math.log(ratio)) for ratio in ratios)

    return min((race for race in races if race.job.corpus.name == job.corpus.name), key=distance)
