"""The Train button, and what is shown while a run goes on."""

import threading
from functools import cache

import streamlit as st

from playground import wording
from playground.checkpoints.checkpoint import Checkpoint
from playground.training import costs
from playground.training.availability import NO_TENSORFLOW, has_tensorflow
from playground.training.jobs import Failed, Job, Saved
from playground.training.trainer import Ticket, Trainer
from playground.ui import access, charts, training_data, widgets
from playground.ui.tasks import TaskPage
from playground.ui.theme import say

SECONDS_A_LOOK = 0.3
TRAINER = Trainer()  # one for the whole server, so that runs queue and outlive their pages

can_train = cache(has_tensorflow)


def warm_up() -> None:
    if access.is_presenter() and can_train():
        _start_worker_soon()


@cache
def _start_worker_soon() -> None:
    """Once the browser has had the processor to itself for the first chart."""
    timer = threading.Timer(2, TRAINER.warm_up)
    timer.daemon = True
    timer.start()


def submit(page: TaskPage, job: Job) -> None:
    if access.is_presenter() and not page.get("ticket"):
        page.set(ticket=TRAINER.submit(job), problem=None)


def collect(page: TaskPage) -> str | None:
    """The name of the model that this page's run has just saved."""
    ticket: Ticket | None = page.get("ticket")
    if not ticket or not ticket.outcome:
        return None
    page.set(ticket=None)
    if isinstance(ticket.outcome, Failed):
        page.set(problem=ticket.outcome.message)
        return None
    return ticket.outcome.name if isinstance(ticket.outcome, Saved) else None


def panel(page: TaskPage, family: Checkpoint, epochs: int, needed: bool) -> None:
    if not access.is_presenter():
        return
    if not can_train():
        st.button("Train", disabled=True, width="stretch")
        say(NO_TENSORFLOW, "notice")
    elif page.get("ticket"):
        st.fragment(progress, run_every=SECONDS_A_LOOK)(page)
    else:
        with widgets.refusals():
            _offer(page, family, epochs, needed)
        if page.get("problem"):
            say(page.get("problem"), "problem")
        training_data.folded_settings(page, family)


def _offer(page: TaskPage, family: Checkpoint, epochs: int, needed: bool) -> None:
    page.set(data_shown=training_data.chosen_name(page, family))
    st.selectbox(
        "Train on",
        training_data.choices(page, family),
        key=page.key("data_shown"),
        help="The Data tab shows what this holds, and takes your own files.",
        on_change=lambda: page.set(data=page.get("data_shown")),
    )
    recipe, corpus = training_data.chosen_recipe(page, family), training_data.chosen_corpus(page, family)
    dataset = training_data.dataset_of(recipe, corpus)
    job = Job(recipe, corpus)
    wait = costs.seconds(recipe, dataset, compiled=TRAINER.has_compiled(job))

    def start() -> None:  # reads the settings again: one may have changed in the same moment as the click
        with widgets.refusals():
            submit(page, Job(training_data.chosen_recipe(page, family), training_data.chosen_corpus(page, family)))

    st.button("Train", type="primary" if needed else "secondary", width="stretch", disabled=not epochs, on_click=start)
    kind = f"{'Classic' if recipe.classic else 'Default'} recipe, {recipe.cell.upper()}"
    say(
        f"{kind}: about {wording.duration(wait)}." + " Lower either slider for less." * (wait > training_data.A_MINUTE)
        if epochs
        else "Epoch 0 is the untrained network. Move Epochs up to train."
    )


def progress(page: TaskPage) -> None:
    ticket: Ticket | None = page.get("ticket")
    if not ticket:
        return
    if ticket.outcome:
        st.rerun()
    news = ticket.progress
    if not ticket.started:
        st.progress(0, "Waiting for another run to finish")
    elif not news:
        st.progress(0, "Starting the worker and reading the data")
    else:
        epochs = ticket.job.recipe.epochs
        left = "saving" if news.done == 1 or ticket.stopping else wording.time_left(news.seconds_left)
        st.progress(news.done, f"Epoch {min(epochs, int(news.done * epochs) + 1)} of {epochs}: {left}")
    st.button(
        "Stop",
        width="stretch",
        disabled=ticket.stopping,
        on_click=TRAINER.stop,
        args=(ticket,),
        help="Keeps what has been learned so far.",
    )
    if news:
        rows = [("training", p.epoch, p.training_loss, False) for p in news.history]
        charts.lines(
            rows + [("held out", p.epoch, p.held_out_loss, False) for p in news.history], "epoch", "", height=170
        )
        say("Loss is how surprised the model is by the right answer. Lower is better.")
