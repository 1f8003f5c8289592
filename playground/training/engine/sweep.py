"""Carries out a sweep: a run for each of a job's variants, on the same data."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from playground.networks.architecture import TRANSFORMER
from playground.networks.build import weight_count
from playground.training.engine.run import Diverged, Run, frozen_garbage
from playground.training.jobs import Job, Progress, Report, SweepRun, Swept

SMALL = 64  # hidden units. Up to here a run keeps only one core busy, so several go side by side
MOST_AT_ONCE = 4
SECONDS_OF_HEAD_START = 2


def sweep(job: Job, report: Report, should_stop: Callable[[], bool] = lambda: False) -> Swept:
    """After an interruption or a stop, the same job carries on, and trains no finished run again."""
    return Sweep(job, report, should_stop).run()


class Sweep:
    def __init__(self, job: Job, report: Report, should_stop: Callable[[], bool]) -> None:
        self.job = job
        self.report = report
        self.should_stop = should_stop
        self.news: list[Progress | None] = [None] * len(job.variants)
        self.results: dict[int, SweepRun] = {}
        self.resume_files: list[Path] = []
        self.reporting = threading.Lock()
        self.interrupted = threading.Event()
        self.under_way = threading.Event()

    def run(self) -> Swept:
        is_small = all(recipe.hidden_size <= SMALL for recipe in self.job.variants)
        threads = min(os.cpu_count() or 1, MOST_AT_ONCE) if is_small else 1
        with frozen_garbage(), ThreadPoolExecutor(threads) as pool:
            try:
                list(pool.map(self._train_in_turn, self._groups()))
            finally:
                self.interrupted.set()
        runs = tuple(self.results[number] for number in sorted(self.results))
        if not self.should_stop():
            for file in self.resume_files:
                file.unlink(missing_ok=True)
        return Swept(runs)

    def _groups(self) -> list[list[int]]:
        """The variants that share compiled code, and so must take turns. The slowest network starts second."""
        groups: dict[object, list[int]] = {}
        for number, recipe in enumerate(self.job.variants):
            groups.setdefault(recipe.as_compiled(), []).append(number)
        first, *others = groups.values()
        return [first, *sorted(others, key=lambda group: self.job.variants[group[0]].cell != TRANSFORMER)]

    def _stopping(self) -> bool:
        return self.interrupted.is_set() or self.should_stop()

    def _train_in_turn(self, numbers: list[int]) -> None:
        # The first run gets the interpreter to itself while it compiles, so that a curve soon moves.
        if 0 not in numbers:
            self.under_way.wait(SECONDS_OF_HEAD_START)
        for number in numbers:
            if self._stopping():
                return
            job = replace(self.job, recipe=self.job.variants[number], variants=(), in_series=True, seconds_spent=0)
            run = Run(job, partial(self._tell, number), self._stopping)
            self.resume_files.append(run.resume_file)
            try:
                checkpoint = run.train()
            except Diverged:
                checkpoint = None
            weights = weight_count(run.architecture)
            self.results[number] = SweepRun(run.recipe, weights, tuple(run.state.history), checkpoint, not checkpoint)

    def _tell(self, number: int, progress: Progress) -> None:
        if progress.done:
            self.under_way.set()
        with self.reporting:
            self.news[number] = replace(progress, losses=())
            done = sum(each.done for each in self.news if each) / len(self.news)
            self.report(replace(progress, done=done, seconds_left=None, runs=tuple(self.news)))
