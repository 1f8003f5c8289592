"""Each contestant gets a fresh process, so that none inherits another's threads, caches or settings."""

import multiprocessing
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path


def alone(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_quiet) as process:
        return process.submit(function, *arguments).result()


def _quiet():
    os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"


def scratch():
    return Path(tempfile.mkdtemp(dir=os.environ["BENCHMARK_SCRATCH"]))
