"""Each contestant gets a fresh process, so that none inherits another's threads, caches or settings."""

import multiprocessing
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from playground.api import job_for, load


def alone(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_quiet) as process:
        return process.submit(function, *arguments).result()


def _quiet():
    os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"


def scratch():
    return Path(tempfile.mkdtemp(dir=os.environ["BENCHMARK_SCRATCH"]))


def train_here(task, data, **options):
    """As the command trains: in this process, so that its memory and its imports are the caller's to measure."""
    from playground.training.engine.run import train_and_save

    return load(train_and_save(job_for(task, data, out=scratch(), **options), lambda progress: None))
