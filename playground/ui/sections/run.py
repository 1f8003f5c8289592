"""In Train: a run as it goes, and how it ended."""

from html import escape

import streamlit as st

from playground.checkpoints.card import scores_in_words
from playground.figures import charts, tables
from playground.tasks import TASKS
from playground.training.jobs import Failed, Sample, Saved, Swept
from playground.training.trainer import Ticket
from playground.ui import library, runs, widgets
from playground.ui.choosing import select
from playground.ui.pages import TaskPage
from playground.ui.sections import sweep
from playground.ui.theme import lesson, refusals, say
from playground.ui.views import TaskView


def going(ticket: Ticket) -> None:
    if ticket.outcome:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        runs.progress_bar(ticket)
        runs.stop_button(ticket)
    if ticket.job.variants:
        sweep.so_far(ticket)
    else:
        _show(ticket, height=430)


def ended(page: TaskPage[TaskView], ticket: Ticket) -> None:
    outcome = ticket.outcome
    if isinstance(outcome, Failed):
        say(outcome.message, "problem")
    elif isinstance(outcome, Saved) and outcome.name in library.folders():

        def try_it() -> None:
            select(page, outcome.name)
            page.view.section = None

        with st.container(horizontal=True, vertical_alignment="center", gap="medium"), refusals():
            trained = library.checkpoint(outcome.name)
            with st.container(gap=None):
                say(f"Saved as {outcome.name}: {trained.headline}.", "label")
                if trained.best.scores:
                    say(f"In all: {scores_in_words(trained.best.scores)}.")
            st.button("Try it", type="primary", on_click=try_it)
    if isinstance(outcome, Swept):
        sweep.results(ticket, outcome)
    elif ticket.progress and not ticket.job.variants:
        _show(ticket, height=300)


def _show(ticket: Ticket, height: int) -> None:
    news = ticket.progress
    job = ticket.job
    curves, samples = st.columns(2, gap="large")
    with curves:
        lesson("Loss", f"Its surprise at the right answer, on {job.corpus.name}. Lower is better.")
        table = tables.losses(news.history if news else (), batches=news.losses if news else ())
        widgets.plot(
            charts.lines,
            table,
            height,
            x_title="epoch",
            y_title="loss",
            x_end=news.epochs if news else None,
            faint="batches",
        )
    with samples:
        hint = "Inputs that it never trains on." if TASKS[job.recipe.task].has_pairs else "The same dice every time."
        lesson("What it writes", f"{hint} The newest is first.")
        rows = "".join(map(_sample, reversed(news.samples))) if news else ""
        st.html(f'<dl class="samples">{rows}</dl>')


def _sample(sample: Sample) -> str:
    lines = [
        f"<small>{escape(source)} →</small> {escape(written)}" if source else escape(written.replace("\n", "↵"))
        for source, written in sample.texts
    ]
    return f"<dt>epoch {sample.epoch:.3g}</dt><dd>{'<br>'.join(lines)}</dd>"
