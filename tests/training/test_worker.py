import subprocess
import sys
import time
from pathlib import Path

import psutil

import playground
from playground.recipes.recipe import DEFAULT
from playground.training.jobs import Failed, Job, Saved
from playground.training.trainer import Trainer


def wait_for(condition):
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("it never happened")


def test_jobs_queue_and_a_dead_worker_is_reported_and_replaced(manual):
    def job(**changes):
        return Job(DEFAULT["next-char"].changed(hidden_size=8, **changes), manual)

    trainer = Trainer()
    try:
        doomed, stopped, dropped, last = map(
            trainer.submit, (job(epochs=9000), job(epochs=9001), job(), job(epochs=2, seed=7))
        )
        trainer.stop(dropped)
        wait_for(lambda: doomed.progress)
        assert not stopped.started
        trainer.worker().kill()
        wait_for(lambda: stopped.progress and stopped.progress.done)
        trainer.stop(stopped)
        wait_for(lambda: last.outcome)
    finally:
        trainer.worker().kill()
    assert isinstance(doomed.outcome, Failed) and "died" in doomed.outcome.message
    assert isinstance(dropped.outcome, Failed) and not dropped.started
    assert isinstance(stopped.outcome, Saved) and playground.load(stopped.outcome.name).member.stopped
    assert playground.load(last.outcome.name).recipe.seed == 7


def test_no_worker_outlives_its_server():
    script = "import time, playground.training.trainer as t; w = t.Trainer().worker()"
    script += "; print(w.pid, flush=True); time.sleep(60)"
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]
    ) as server:
        worker = psutil.Process(int(server.stdout.readline()))
        wait_for(lambda: worker.num_threads() > 1)
        server.kill()
    wait_for(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
