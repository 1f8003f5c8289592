"""Train on the room, on the projector: the list, and a list model learning it."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from html import escape

import streamlit as st

from playground.checkpoints.checkpoint import Checkpoint
from playground.decoding.sampling import Sampling
from playground.errors import Refusal
from playground.game import lesson
from playground.tasks.generate import LEAST_SENTENCES
from playground.training.inheriting import dataset_for
from playground.training.jobs import Failed, Job, Saved
from playground.training.trainer import Ticket
from playground.ui import answers, inviting, library, runs
from playground.ui.pages import PLAY
from playground.ui.play import pruning
from playground.ui.play.phones import ROOM
from playground.ui.theme import refusals, say

SAMPLES_SHOWN = 6

_invented = lru_cache(maxsize=2)(lesson.invented)


def for_visitor() -> None:
    say("In a talk, phones send in names, and this model learns them. Only the presenter can train it.", "lead")
    _before_the_lesson()


def _before_the_lesson() -> None:
    parent = library.best(lesson.PARENT)
    say("Before the lesson, it invents names like these:", "lead")
    st.html(_entries([each.text for each in answers.generations(parent, "", Sampling())]))
    st.html(f'<div class="source">{escape(parent.label)}</div>')


def show(address: str | None) -> None:
    if address:
        ROOM.show("learning")
    approved = ROOM.approved()
    ticket = runs.latest(PLAY)
    desk = pruning.desk_at("projector")
    main, side = st.columns([41, 15])
    with main, st.container(key="lesson", gap="xsmall"), refusals():
        pruning.problem(desk)
        if desk.reading:
            pruning.reading(desk)
        elif ticket and not ticket.outcome:
            st.fragment(_learning, run_every=0.25)(ticket)
        elif ticket and set(lesson.entries_of(ticket.job)) <= set(approved):  # or it could recite one that was struck
            _learned(ticket, approved)
        else:
            _gathering(approved)
    with side:
        if address:
            inviting.show(address)
        else:
            say("No phone can reach this server, so type the names in.")
    _controls(desk, approved, has_room=bool(address))


def _controls(desk: pruning.Desk, approved: list[str], has_room: bool) -> None:
    def add() -> None:
        pruning.approve(desk, [text for text in st.session_state["typed-entries"].split(",") if text.strip()])
        st.session_state["typed-entries"] = ""

    def train() -> None:
        try:
            runs.submit(PLAY, lesson.job_for_entries(approved, library.best(lesson.PARENT)))
        except Refusal as refusal:
            desk.problem = str(refusal)

    is_ready = len(approved) >= LEAST_SENTENCES and runs.can_train() and not runs.going(PLAY)
    with st.container(key="opponent", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button(f"Train on {len(approved)}", "train-on-room", type="primary", disabled=not is_ready, on_click=train)
        if has_room:
            st.fragment(_news, run_every=1)(desk, approved)
        with st.container():  # Streamlit hides a widget that a fragment beside it has pushed out of its place
            st.text_input(
                "Add names",
                key="typed-entries",
                placeholder="Add names, with commas between",
                label_visibility="collapsed",
                on_change=add,
            )
    if not runs.can_train():
        say("Training needs TensorFlow, which is not installed.", "notice")


def _news(desk: pruning.Desk, drawn: list[str]) -> None:
    ROOM.keep_showing("learning")
    if ROOM.approved() != drawn:
        st.rerun()  # the presenter has pruned on another screen
    pruning.read_button(desk)


def _gathering(approved: Sequence[str]) -> None:
    st.html("<h2>The room's list</h2>")
    if len(approved) < LEAST_SENTENCES:
        say(f"Send in a name, or any word. The network needs {LEAST_SENTENCES} or more to learn from.", "lead")
    if not approved:
        _before_the_lesson()
    st.html(_entries(approved[::-1]))


def _learning(ticket: Ticket) -> None:
    if ticket.outcome:
        st.rerun()
    st.html("<h2>What it invents as it learns</h2>")
    runs.progress_bar(ticket)
    samples = ticket.progress.samples if ticket.progress else ()
    rows = {round(sample.epoch): [written for _, written in sample.texts] for sample in samples}
    st.html(_drift(dict(list(rows.items())[-SAMPLES_SHOWN:]), lesson.entries_of(ticket.job)))


def _learned(ticket: Ticket, approved: Sequence[str]) -> None:
    if isinstance(ticket.outcome, Failed):
        say(ticket.outcome.message, "problem")
    elif isinstance(ticket.outcome, Saved):
        trained = library.checkpoint(ticket.outcome.name)
        st.html("<h2>What it invents as it learns</h2>")
        st.html(_drift(_invented(trained), lesson.entries_of(ticket.job)))
        st.html(f'<div class="source">{escape(_credit(trained, ticket.job))}</div>')
    st.html(_entries(approved[::-1]))


def _credit(trained: Checkpoint, job: Job) -> str:
    held_out = [example.text for example in dataset_for(job).held_out]
    kept_back = held_out[0] if len(held_out) == 1 else f"{len(held_out)} entries"
    return f"{trained.name}, from {lesson.PARENT}. Marked: on the list. Kept back to test it: {kept_back}."


def _drift(rows: Mapping[int, Sequence[str]], entries: Collection[str]) -> str:
    lines = [f"<dt>epoch {epoch}</dt><dd>{_words(names, entries)}</dd>" for epoch, names in rows.items()]
    return f'<dl class="drift">{"".join(lines)}</dl>'


def _entries(entries: Sequence[str]) -> str:
    return f'<div class="entries">{_words(entries, ())}</div>'


def _words(words: Sequence[str], marked: Collection[str]) -> str:
    return "".join(
        f"<bdi><mark>{escape(word)}</mark></bdi>" if word in marked else f"<bdi>{escape(word)}</bdi>" for word in words
    )
