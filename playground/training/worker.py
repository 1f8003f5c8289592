"""The process that trains for the server, and that saves its run and ends when the server does.

The server sends pickles: the bytes of a pickled job, or None for Stop. Back go the job's news and then its
outcome, or a string that says why a library did not load. This runs as a script, and starts with the standard
library alone, so that it can report any failed import.
"""

import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NoReturn

SECONDS_TO_SAVE = 600  # a run that takes longer to stop is taken to hang


class Worker:
    def __init__(self, from_server: BinaryIO, to_server: BinaryIO) -> None:
        self.from_server = from_server
        self.to_server = to_server
        self.jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.stop = threading.Event()
        self.busy = threading.Lock()

    def listen(self) -> None:
        try:
            while True:
                job = pickle.load(self.from_server)  # the pipe is private to the server that started this process
                if job is None:
                    self.stop.set()
                else:
                    self.stop.clear()
                    self.jobs.put(job)
        finally:  # the pipe closes however the server ends
            self.end()

    def work(self) -> None:
        try:
            from playground.training.work import carry_out
        except Exception as error:
            traceback.print_exc()
            self.jobs.get()
            self.send(f"{type(error).__name__}: {error}")
            return
        while True:
            job = self.jobs.get()
            with self.busy:
                self.send(carry_out(pickle.loads(job), self.send, self.stop.is_set))

    def send(self, news: object) -> None:
        with suppress(OSError):  # the server has gone, and the run is still to be saved
            pickle.dump(news, self.to_server)
            self.to_server.flush()

    def end(self) -> NoReturn:
        """Stop the run if there is one, wait until it is saved, and exit."""
        self.stop.set()
        self.busy.acquire(timeout=SECONDS_TO_SAVE)
        os._exit(0)


def take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the server's pipes off the standard streams, which libraries use as they please.

    On Windows, loading a native library hangs while a thread reads standard input (NumPy's issue 24290).
    """
    from_server = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    to_server = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return from_server, to_server


def main() -> None:
    worker = Worker(*take_pipes())
    # A terminal or a service manager signals the worker along with the server. The run must be saved first.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=worker.end).start())
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.signal(signal.SIGQUIT, signal.SIG_IGN)
        os.nice(5)  # pages come first
    servers_copy = str(Path(__file__).parents[2])
    if servers_copy not in sys.path:
        sys.path.insert(0, servers_copy)
    threading.Thread(target=worker.listen, daemon=True).start()
    worker.work()


if __name__ == "__main__":
    main()
