"""Train: the settings and the data of a run, and then the run as it goes."""

from collections.abc import Collection
from dataclasses import fields, replace
from functools import lru_cache
from html import escape
from typing import Any

import streamlit as st

from playground import wording
from playground.corpora import catalogue
from playground.corpora.corpus import Corpus
from playground.corpora.dataset import Dataset
from playground.figures import charts, tables
from playground.model import Model
from playground.networks.architecture import NETWORKS
from playground.recipes.choosing import FIXED_BY_WEIGHTS
from playground.recipes.recipe import Recipe
from playground.tasks import TASKS, Task
from playground.training import costs
from playground.training.availability import NO_TENSORFLOW
from playground.training.inheriting import dataset_for
from playground.training.jobs import EPOCH_STOPS, Failed, Job, Parent, Sample, Saved
from playground.training.trainer import Ticket
from playground.ui import access, library, runs, state, widgets
from playground.ui.choosing import HIDDEN_STOPS, Choice, select, slider
from playground.ui.pages import TaskPage
from playground.ui.sections import about, data
from playground.ui.theme import lesson, refusals, say
from playground.ui.views import Start, TaskView, TrainForm

SECONDS_A_LOOK = 0.25
QUICK_CORPUS = 500_000  # tokens. More take seconds just to read, and minutes to learn at any size worth having
SETTINGS = [each.name for each in fields(TrainForm) if each.name in Recipe.__dataclass_fields__]
FOLDED: dict[str, dict[str, Any]] = {
    "cell": {"format_func": NETWORKS.get},
    "layers": {},
    "dropout": {"step": 0.05},
    "learning_rate": {"step": 0.001, "format": "%g"},
    "context": {},
    "seed": {},
    "attention": {},
    "bidirectional": {},
}


def propose(page: TaskPage[TaskView], choice: Choice) -> None:
    """Open Train on the run that comes nearest to making the weights that the sliders ask for."""
    model = choice.model
    manifest = model.checkpoint.manifest
    form = TrainForm(hidden_size=choice.hidden_size, epochs=max(1, choice.epochs))
    if not library.is_shipped(model.name):
        form.start = "same"
        form.source = "model"
    elif model.task is page.task:
        form.start = "classic" if model.recipe.classic else "default"
        if catalogue.is_present(manifest.data.name) and manifest.data.training_tokens < QUICK_CORPUS:
            form.source = "named"
            form.corpus = manifest.data.name
    page.view.train = form
    page.view.section = "Train"


def section(page: TaskPage[TaskView], model: Model) -> None:
    if not access.is_presenter():
        say("Only the presenter can train on this server.", "notice")
    elif not runs.can_train():
        say(NO_TENSORFLOW, "notice")
    elif ticket := runs.going(page):
        st.fragment(_running, run_every=SECONDS_A_LOOK)(ticket)
    else:
        if ticket := runs.latest(page):
            with st.container(key="last-run"):
                _ended(page, ticket)
        _form(page, model)


def _form(page: TaskPage[TaskView], model: Model) -> None:
    form = page.view.train
    left, right = st.columns([2, 3], gap="large")
    with left:
        lesson("A new run", "Every run is saved as a model of your own.")
        _start_from(form, model)
    parent = model if form.start == "further" else None
    task = model.task if form.start in ("same", "further") else page.task
    fixed = (*task.inapplicable, *(FIXED_BY_WEIGHTS if parent else ()))
    given = {name: getattr(form, name) for name in SETTINGS if name not in fixed}

    corpus = None
    with right, refusals():
        lesson("What it reads", "Built-in corpora need no network. Your own data stays on this machine.")
        if corpus := data.choose(page, model):
            data.preview(corpus)
    base = _base_recipe(page, model, corpus)
    dataset = None
    with right, refusals():
        if corpus:
            dataset = _dataset(_as_read(base.changed(context=form.context)), corpus, parent)
            data.facts(dataset)
            base = replace(base, epochs=costs.enough_epochs(base, dataset), least_updates=0)

    with left, refusals():
        _settings(form, base.resized(given.get("hidden_size")), fixed)
        recipe = task.recipe(given, base)
        with st.container(horizontal=True, vertical_alignment="center"):
            is_pressed = st.button("Train", "train", type="primary", width=130, disabled=not dataset)
            if corpus and dataset:
                job = replace(_job(recipe, corpus, parent), shows_samples=True)
                wait = costs.seconds(recipe, dataset, compiled=runs.TRAINER.has_compiled(job))
                say(f"{NETWORKS[recipe.cell]} of {recipe.hidden_size}: about {wording.duration(wait)}")
                if is_pressed:
                    runs.submit(page, job)
                    st.rerun()


def _start_from(form: TrainForm, model: Model) -> None:
    starts: dict[Start, str] = {"default": "The default recipe", "classic": "The classic recipe"}
    if not library.is_shipped(model.name):  # a shipped model's recipe is for hours of training
        starts["same"] = f"The recipe of {model.name}"
    starts["further"] = f"The weights of {model.name}"
    if form.start not in starts:
        form.start = "default"

    def restart(start: Start) -> None:
        state.become(form, TrainForm(start, form.source, form.corpus, form.swap))

    binding = state.bound(form, "start", change=restart, among=starts)
    st.selectbox("Start from", list(starts), format_func=starts.__getitem__, **binding)


def _base_recipe(page: TaskPage[TaskView], model: Model, corpus: Corpus | None) -> Recipe:
    """What stands where the form leaves a setting open."""
    form = page.view.train
    task = page.task
    if form.start == "further":
        return model.task.further_recipe(model.recipe, {})
    if form.start == "same":
        return model.recipe
    if form.start == "classic" and task.classic:
        return task.classic
    suited = _suited(task, corpus, form.cell) if corpus else task.default
    is_own = corpus and corpus.name != task.built_in_corpus
    return suited if is_own else task.recipe(page.quick, suited)


@lru_cache(maxsize=4)
def _suited(task: Task, corpus: Corpus, cell: str | None) -> Recipe:
    return task.suited(corpus, {"cell": cell})


def _settings(form: TrainForm, base: Recipe, fixed: Collection[str]) -> None:
    for name, usual in (("hidden_size", HIDDEN_STOPS), ("epochs", EPOCH_STOPS[1:])):
        if name not in fixed:
            value = getattr(form, name) or getattr(base, name)
            stops = sorted({*usual, getattr(base, name), value})
            slider(name, stops, **state.bound(form, name, value, among=stops))
    with st.expander("More settings"), st.container(horizontal=True):
        for name, look in FOLDED.items():
            if name not in fixed:
                widgets.setting(Recipe, form, name, getattr(base, name), width=150, **look)


def _job(recipe: Recipe, corpus: Corpus, parent: Model | None) -> Job:
    return Job(recipe, corpus, Parent.of(parent.name, parent.runner) if parent else None)


def _as_read(recipe: Recipe) -> Recipe:
    """Equal for all the settings that leave the data as it is."""
    return replace(recipe.as_compiled(), hidden_size=2, cell="rnn", layers=1, dropout=0, attention=False)


@lru_cache(maxsize=4)
def _dataset(recipe: Recipe, corpus: Corpus, parent: Model | None) -> Dataset:
    return dataset_for(_job(recipe, corpus, parent))


def _running(ticket: Ticket) -> None:
    if ticket.outcome:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        runs.progress_bar(ticket)
        runs.stop_button(ticket)
    _show(ticket, height=430)


def _ended(page: TaskPage[TaskView], ticket: Ticket) -> None:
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
                    say(f"In all: {about.scores_in_words(trained.best.scores)}.")
            st.button("Try it", type="primary", on_click=try_it)
    if ticket.progress:
        _show(ticket, height=300)


def _show(ticket: Ticket, height: int) -> None:
    news = ticket.progress
    job = ticket.job
    curves, samples = st.columns(2, gap="large")
    with curves:
        lesson("Loss", f"Its surprise at the right answer, on {job.corpus.name}. Lower is better.")
        table = tables.losses(news.history if news else (), batches=news.losses if news else ())
        widgets.plot(
            charts.lines, table, height, x_title="epoch", y_title="loss", x_end=job.recipe.epochs, faint="batches"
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
