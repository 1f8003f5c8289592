"""The asker's side of training: a queue of jobs, and the one worker process that does them in turn."""

import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue

from playground.training.availability import failed_import
from playground.training.jobs import COMPILED_NETWORKS, Failed, Job, Outcome, Progress, Report

WORKER = Path(__file__).with_name("worker.py")


@dataclass(eq=False)
class Ticket:
    """A job's place in the queue, and the latest news of it."""

    job: Job
    tell: Callable[[Progress | None], None]  # is given each piece of news, and then None
    started: bool = False
    stopping: bool = False
    progress: Progress | None = None
    outcome: Outcome | None = None


class Trainer:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._compiled: deque[object] = deque(maxlen=COMPILED_NETWORKS)
        self.tickets: list[Ticket] = []  # those that have no outcome yet

    def worker(self) -> subprocess.Popen[bytes]:
        """The worker, started now if it is not running."""
        with self._lock:
            if self._process is None or self._process.poll() is not None:
                self._compiled.clear()
                # -P keeps the script's folder out of the import path.
                command = [sys.executable, "-P", str(WORKER)]
                self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            return self._process

    def warm_up(self) -> None:
        """Start the worker ahead of a job, as its imports take seconds. If it cannot start, the job will say why."""
        with suppress(OSError):
            self.worker()

    def has_compiled(self, job: Job) -> bool:
        """Whether the worker has lately trained this network on this data, and so will start without compiling."""
        return (job.recipe.as_compiled(), job.corpus.name) in self._compiled

    def submit(self, job: Job, tell: Callable[[Progress | None], None] = lambda news: None) -> Ticket:
        ticket = Ticket(job, tell)
        with self._lock:
            self.tickets.append(ticket)
            if len(self.tickets) == 1:
                threading.Thread(target=self._work_through_queue, daemon=True).start()
        return ticket

    def run(self, job: Job, report: Report) -> Outcome:
        """Wait for a job. If the wait is interrupted, the run is dropped, and the same job later carries on."""
        news: SimpleQueue[Progress | None] = SimpleQueue()
        ticket = self.submit(job, news.put)
        try:
            while progress := news.get():
                report(progress)
        except BaseException:
            self._abandon(ticket)
            raise
        assert ticket.outcome
        return ticket.outcome

    def _abandon(self, ticket: Ticket) -> None:
        with self._lock:
            self.stop(ticket)
            if not ticket.outcome and self._process:
                _dismiss(self._process)

    def stop(self, ticket: Ticket) -> None:
        """A running job ends and keeps what it has learned. A waiting one leaves the queue."""
        with self._lock:
            if ticket.outcome:
                return
            ticket.stopping = True
            if not ticket.started:
                ticket.outcome = Failed("Stopped before training began.")

    def _work_through_queue(self) -> None:
        while True:
            with self._lock:
                ticket = self.tickets[0]
                ticket.started = not ticket.outcome
            outcome = ticket.outcome or self._see_through(ticket)
            with self._lock:
                ticket.outcome = outcome
                self.tickets.remove(ticket)
                ticket.tell(None)
                if not self.tickets:
                    return

    def _see_through(self, ticket: Ticket) -> Outcome:
        """Never raises, since the jobs behind this one would wait for ever."""
        try:
            process = self.worker()
        except OSError as error:
            return Failed(f"The training worker could not be started: {error}.")
        try:
            outcome = _follow(ticket, process)
        except (OSError, EOFError, pickle.UnpicklingError):
            return Failed(f"{_how_it_died(process)} Your saved models are safe. Training again starts a new worker.")
        except Exception as error:
            _dismiss(process)
            return Failed.by(error)
        if isinstance(outcome, str):
            _dismiss(process)  # the next job gets a new one, which will see a repaired install
            return Failed(failed_import(outcome))
        for recipe in ticket.job.variants or (ticket.job.recipe,):
            self._compiled.append((recipe.as_compiled(), ticket.job.corpus.name))
        return outcome


def _follow(ticket: Ticket, process: subprocess.Popen[bytes]) -> Outcome | str:
    """Hand over the job, and keep its ticket up to date until the worker's last word on it."""
    assert process.stdout
    _send(pickle.dumps(ticket.job), process)
    while True:
        news: Progress | Outcome | str = pickle.load(process.stdout)
        if not isinstance(news, Progress):
            return news
        ticket.progress = news
        ticket.tell(news)
        if ticket.stopping:
            _send(None, process)


def _send(order: bytes | None, process: subprocess.Popen[bytes]) -> None:
    assert process.stdin
    pickle.dump(order, process.stdin)
    process.stdin.flush()


def _dismiss(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()


def _how_it_died(process: subprocess.Popen[bytes]) -> str:
    try:
        status = process.wait(timeout=10)  # its pipes close a moment before it has a status
    except subprocess.TimeoutExpired:
        _dismiss(process)
        return "The training worker stopped answering."
    if status >= 0:
        return f"The training worker died with exit status {status}. The terminal has the details."
    if -status == signal.SIGKILL:
        return "The training worker died: it was killed, perhaps for lack of memory."
    return f"The training worker died: {signal.strsignal(-status)}. The terminal may have the details."
