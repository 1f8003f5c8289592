"""Training runs. They belong to the server, so the presenter finds them again after a reload or in another tab."""

import threading
from functools import cache
from typing import Any

import streamlit as st

from playground import wording
from playground.training.availability import has_tensorflow
from playground.training.jobs import Job, Saved
from playground.training.trainer import Ticket, Trainer
from playground.ui import access, state
from playground.ui.pages import PAGES, Page
from playground.ui.theme import say
from playground.ui.views import TaskView

TRAINER = Trainer()
_latest: dict[str, Ticket] = {}  # for each page's path
_submitting = threading.Lock()

can_train = cache(has_tensorflow)


def warm_up() -> None:
    if access.is_presenter() and can_train():
        _start_worker_soon()


@cache
def _start_worker_soon() -> None:
    """Once the browser has had the processor to itself for the first figure."""
    timer = threading.Timer(2, TRAINER.warm_up)
    timer.daemon = True
    timer.start()


def latest(page: Page[Any]) -> Ticket | None:
    """The page's run, or else its last one. A visitor sees none."""
    return _latest.get(page.path) if access.is_presenter() else None


def going(page: Page[Any]) -> Ticket | None:
    ticket = latest(page)
    return ticket if ticket and not ticket.outcome else None


def submit(page: Page[Any], job: Job) -> None:
    """A page has one run at a time. Those of different pages queue."""
    if not access.is_presenter():
        return
    with _submitting:
        if not going(page):
            _latest[page.path] = TRAINER.submit(job)
    _watched().add(_latest[page.path])


def collect(page: Page[Any]) -> str | None:
    """Once, for those who saw the page's run going: the name under which it was saved."""
    ticket = latest(page)
    if not ticket:
        return None
    if not ticket.outcome:
        _watched().add(ticket)
    elif ticket in _watched():
        _watched().remove(ticket)
        return ticket.outcome.name if isinstance(ticket.outcome, Saved) else None
    return None


def _watched() -> set[Ticket]:
    return state.of_visitor("watched", set)


def progress_bar(ticket: Ticket) -> None:
    news = ticket.progress
    if not ticket.started:
        st.progress(0, "Waiting for another run to finish")
    elif not news:
        st.progress(0, "Starting the worker and reading the data")
    elif news.runs:
        st.progress(news.done, f"{news.in_words} finished")
    else:
        epoch = min(news.epochs, int(news.done * news.epochs) + 1)
        left = "saving" if news.done == 1 or ticket.stopping else wording.time_left(news.seconds_left)
        st.progress(news.done, f"Epoch {epoch} of {news.epochs}: {left}")


def stop_button(ticket: Ticket) -> None:
    st.button("Stop", f"stop-{id(ticket)}", disabled=ticket.stopping, on_click=TRAINER.stop, args=(ticket,))


def elsewhere(current: Page[Any]) -> None:
    """Each run that the page on show does not show itself, in brief."""
    for page in PAGES.values():
        is_on_show = page is current and (not isinstance(page.view, TaskView) or page.view.section == "Train")
        if not is_on_show and (ticket := going(page)):
            _watched().add(ticket)
            with st.container(border=True, gap="xsmall", key=f"run-{page.path}"):
                st.fragment(_in_brief, run_every=1)(page, ticket)


def _in_brief(page: Page[Any], ticket: Ticket) -> None:
    if ticket.outcome:
        st.rerun()
    say(f"Training on {page.title}", "label")
    progress_bar(ticket)
    with st.container(horizontal=True, gap="xsmall"):
        if st.button("Watch", f"watch-{page.path}"):
            if isinstance(page.view, TaskView):
                page.view.section = "Train"
            page.open(page.view)
        stop_button(ticket)
