"""The process that trains for the server. Jobs come in on standard input, and news goes out on standard output."""

import os
import pickle
import queue
import signal
import sys
import threading
import traceback

from playground.errors import Refusal
from playground.training.jobs import Failed, Job, Saved


def main() -> None:
    channel = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # whatever a library prints stays out of the channel
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, whose end ends this too
    if hasattr(os, "nice"):
        os.nice(5)  # pages come first
    jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
    stop = threading.Event()

    def listen() -> None:
        try:
            while True:
                # The pipe is private to the server that started this process.
                if job := pickle.load(sys.stdin.buffer):
                    stop.clear()
                    jobs.put(job)
                else:
                    stop.set()
        finally:  # the pipe closes however the server ends
            os._exit(0)

    def send(news: object) -> None:
        pickle.dump(news, channel)
        channel.flush()

    threading.Thread(target=listen, daemon=True).start()
    from playground.training.engine.run import train_and_save  # takes seconds, in which the server may end

    while True:
        job = jobs.get()
        try:
            send(Saved(train_and_save(job, None, send, stop.is_set).name))
        except Refusal as refusal:
            send(Failed(str(refusal)))
        except Exception as error:
            traceback.print_exc()
            send(Failed(f"Training failed with {type(error).__name__}. The terminal has the details."))


if __name__ == "__main__":
    main()
