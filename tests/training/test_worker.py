import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import playground
from playground.checkpoints import store
from playground.tasks import TASKS
from playground.training.availability import importing_engine
from playground.training.jobs import Failed, Job, Saved
from playground.training.trainer import Trainer


def wait_for(condition):
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("it never happened")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def outcome_of(trainer, corpus):
    ticket = trainer.submit(Job(TASKS["next-char"].default, corpus))
    wait_for(lambda: ticket.outcome)
    return ticket.outcome


def test_jobs_queue_and_a_dead_worker_is_reported_and_replaced(manual):
    def job(**changes):
        return Job(TASKS["next-char"].default.changed(hidden_size=8, **changes), manual)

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
        if sys.platform == "linux":
            assert Path(f"/proc/{worker.pid}/fd/0").readlink() == Path(os.devnull)
        server.kill()
    wait_for(lambda: has_ended(worker))


SERVER_IN_A_RUN = """
import time
from playground.corpora import catalogue
from playground.tasks import TASKS
from playground.training.jobs import Job
from playground.training.trainer import Trainer

trainer = Trainer()
recipe = TASKS["next-char"].default.changed(hidden_size=8, epochs=9000)
ticket = trainer.submit(Job(recipe, catalogue.load("town-sketches")))
while not ticket.outcome and not (ticket.progress and ticket.progress.done):
    time.sleep(0.05)
print(trainer.worker().pid, flush=True)
time.sleep(600)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="these are POSIX signals")
@pytest.mark.parametrize("ending", ["the server is killed", "both are signalled"])
def test_a_server_that_ends_keeps_what_was_learned(ending):
    command = [sys.executable, "-c", SERVER_IN_A_RUN]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as server:
        worker = psutil.Process(int(server.stdout.readline()))
        if ending == "both are signalled":
            for number in (signal.SIGINT, signal.SIGHUP, signal.SIGQUIT, signal.SIGTERM):
                worker.send_signal(number)
        server.kill()
    wait_for(lambda: has_ended(worker))
    (name,) = store.saved()
    model = playground.load(name)
    assert model.member.stopped and model.scores
    model.checkpoint.check_everything()


@pytest.mark.parametrize("library", ["tensorflow", "numpy"])
def test_a_failed_import_is_named_and_the_next_job_tries_afresh(library, manual, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    trainer = Trainer()
    for cause in ("no attribute 'float_'", "something else again"):
        (tmp_path / f"{library}.py").write_text(f"raise AttributeError({cause!r})")
        message = outcome_of(trainer, manual).message
        assert f"AttributeError: {cause}" in message and "memory" not in message


def test_a_crash_on_import_is_not_blamed_on_memory(manual, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    (tmp_path / "numpy.py").write_text("import os; os._exit(7)")
    message = outcome_of(Trainer(), manual).message
    assert "exit status 7" in message and "memory" not in message


def test_a_worker_that_cannot_start_does_not_jam_the_queue(manual, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no-python"))
    trainer = Trainer()
    trainer.warm_up()
    for _ in range(2):
        assert "could not be started" in outcome_of(trainer, manual).message


def test_a_failed_import_is_a_refusal_in_python():
    with pytest.raises(playground.Refusal, match="AttributeError: no attribute 'float_'"), importing_engine():
        raise AttributeError("no attribute 'float_'")
