"""The server's side of training: a queue of jobs, and the one worker process that does them in turn."""

import pickle
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from playground.checkpoints.checkpoint import Checkpoint
from playground.training.jobs import COMPILED_NETWORKS, Failed, Job, Progress, Saved


@dataclass(eq=False)
class Ticket:
    """A job's place in the queue, and the latest news of it."""

    job: Job
    started: bool = False
    stopping: bool = False
    progress: Progress | None = None
    preview: Checkpoint | None = None
    outcome: Saved | Failed | None = None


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
                # -P keeps the user's own folder out of the import path; the server's copy of the package is used.
                code = (
                    f"import sys; sys.path.append({str(Path(__file__).parents[2])!r}); "
                    "import playground.training.worker as w; w.main()"
                )
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE
                )
            return self._process

    def has_compiled(self, job: Job) -> bool:
        """Whether the worker has lately trained this network on this data, and so will start without compiling."""
        return (job.recipe.as_compiled(), job.corpus.name) in self._compiled

    def submit(self, job: Job) -> Ticket:
        ticket = Ticket(job)
        with self._lock:
            self.tickets.append(ticket)
            if len(self.tickets) == 1:
                threading.Thread(target=self._work_through_queue, daemon=True).start()
        return ticket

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
                if not self.tickets:
                    return

    def _see_through(self, ticket: Ticket) -> Saved | Failed:
        process, told_to_stop = self.worker(), False
        assert process.stdin and process.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            pickle.dump(ticket.job, process.stdin)
            process.stdin.flush()
            while isinstance(news := pickle.load(process.stdout), Progress):
                ticket.progress, ticket.preview = news, news.preview or ticket.preview
                if ticket.stopping and not told_to_stop:
                    pickle.dump(None, process.stdin)
                    process.stdin.flush()
                    told_to_stop = True
            self._compiled.append((ticket.job.recipe.as_compiled(), ticket.job.corpus.name))
            return news  # type: ignore[no-any-return]
        process.kill()
        return Failed(
            f"The training worker died (exit status {process.wait()}), perhaps for lack of memory. "
            "Your saved models are safe. Press Train to start a new worker."
        )
