"""A progress bar for Jupyter and its kin."""

import sys
import time

from playground.training.jobs import Progress, Report

SECONDS_AN_UPDATE = 0.2


def progress_bar() -> Report:
    """Outside a notebook it shows nothing."""
    ipython = sys.modules.get("IPython")
    if not ipython or not hasattr(ipython.get_ipython(), "kernel"):
        return lambda progress: None
    display = ipython.display.display({"text/plain": "Starting the worker"}, raw=True, display_id=True)
    shown = 0.0

    def show(progress: Progress) -> None:
        nonlocal shown
        if progress.done == 1 or time.monotonic() > shown + SECONDS_AN_UPDATE:
            shown = time.monotonic()
            words = progress.in_words
            display.update(
                {"text/html": f'<progress value="{progress.done:.3f}"></progress> {words}', "text/plain": words},
                raw=True,
            )

    return show
