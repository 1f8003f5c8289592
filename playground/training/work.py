"""What the worker does with a job. Importing this loads TensorFlow."""

import os
from collections.abc import Callable

from playground import paths
from playground.errors import Refusal
from playground.training.engine.run import train_and_save
from playground.training.engine.sweep import sweep
from playground.training.jobs import Failed, Job, Outcome, Report, Saved


def carry_out(job: Job, report: Report, should_stop: Callable[[], bool]) -> Outcome:
    os.environ[paths.HOME_VARIABLE] = job.home
    try:
        if job.variants:
            return sweep(job, report, should_stop)
        return Saved(train_and_save(job, report, should_stop))
    except Refusal as refusal:
        return Failed(str(refusal))
    except Exception as error:
        return Failed.by(error)
