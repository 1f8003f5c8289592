"""Train: the settings and the data of a run."""

from collections.abc import Collection
from dataclasses import fields, replace
from functools import lru_cache, partial
from typing import Any, Literal

import streamlit as st

from playground import wording
from playground.checkpoints.card import counted
from playground.corpora.corpus import Corpus, is_english_book
from playground.corpora.dataset import Dataset
from playground.model import Model
from playground.networks.architecture import NETWORKS
from playground.recipes.choosing import FIXED_BY_WEIGHTS
from playground.recipes.recipe import Recipe
from playground.training import costs
from playground.training.availability import NO_TENSORFLOW
from playground.training.inheriting import dataset_for
from playground.training.jobs import EPOCH_STOPS, Job, Parent
from playground.training.planning import choose_recipe
from playground.training.sweeps import as_sweep
from playground.ui import access, library, runs, state, widgets
from playground.ui.choosing import HIDDEN_STOPS, slider
from playground.ui.ladder import Choice
from playground.ui.pages import TaskPage
from playground.ui.sections import data, run, sweep
from playground.ui.theme import lesson, refusals, say
from playground.ui.views import Start, TaskView, TrainForm

SECONDS_A_LOOK = 0.25
ENGLISH_PARENT = "war-and-peace"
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
    "tokens": {},
    "is_list": {},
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
        if library.has_quick_data(model.checkpoint):
            form.source = "named"
            form.corpus = manifest.data.corpus_name
            form.swap = manifest.data.is_swapped
    page.view.train = form
    page.view.section = "Train"


def section(page: TaskPage[TaskView], model: Model) -> None:
    if not access.is_presenter():
        say("Only the presenter can train on this server.", "notice")
    elif not runs.can_train():
        say(NO_TENSORFLOW, "notice")
    elif ticket := runs.going(page):
        st.fragment(run.going, run_every=SECONDS_A_LOOK)(ticket)
    else:
        if ticket := runs.latest(page):
            with st.container(key="last-run"):
                run.ended(page, ticket)
        _form(page, model)


def _form(page: TaskPage[TaskView], model: Model) -> None:
    form = page.view.train
    left, right = st.columns([2, 3], gap="large")
    corpus = None
    with right, refusals():
        lesson("What it reads", "Built-in corpora need no network. Your own data stays on this machine.")
        if corpus := data.choose(page, model):
            data.preview(corpus)
    with left:
        lesson("A new run", "Every run is saved as a model of your own.")
        start = _start_from(page, model, corpus)
    parent = None
    if start in ("further", "english"):
        parent = model if start == "further" else library.best(ENGLISH_PARENT)
    task = model.task if start in ("same", "further") else page.task
    fixed = (*task.inapplicable, *((*FIXED_BY_WEIGHTS, "tokens") if parent else ()))
    given = {name: getattr(form, name) for name in SETTINGS if name not in fixed}
    if start == "same":
        base = model.recipe
    elif start == "classic":
        base = choose_recipe(task, {}, classic=True)
    else:
        with left:
            effort = _effort(form, "good" if start == "english" else "quick")
        base = _base_recipe(page, parent, corpus, given.get("is_list"), effort)

    dataset = None
    with right, refusals():
        if corpus:
            read = {name: given.get(name) for name in ("context", "tokens", "is_list")}
            dataset = _dataset(_as_read(task.checked(base.changed(**read))), corpus, parent)
            data.facts(dataset)

    with left, refusals():
        shown = base.resized(given.get("hidden_size"))
        _settings(form, costs.with_epochs_settled(shown, dataset) if dataset else shown, fixed)
        several = sweep.settings(form, task, parent)
        recipe = task.recipe(given, base)
        with st.container(horizontal=True, vertical_alignment="center"):
            is_pressed = st.button("Train", "train", type="primary", width=130, disabled=not dataset)
            if corpus and dataset:
                job = replace(_job(recipe, corpus, parent), shows_samples=not several)
                if several:
                    job = as_sweep(job, given | several, partial(task.recipe, base=base))
                _say_the_wait(job, dataset)
                if is_pressed:
                    runs.submit(page, job)
                    st.rerun()


def _say_the_wait(job: Job, dataset: Dataset) -> None:
    recipe = job.recipe
    wait = sum(costs.seconds(each, dataset, runs.TRAINER.has_compiled(job)) for each in job.variants or (recipe,))
    what = counted(len(job.variants), "run") if job.variants else f"{NETWORKS[recipe.cell]} of {recipe.hidden_size}"
    say(f"{what}: about {wording.duration(wait)}")


def _start_from(page: TaskPage[TaskView], model: Model, corpus: Corpus | None) -> Start:
    form = page.view.train
    starts: dict[Start, str] = {}
    if corpus and page.task is library.checkpoint(ENGLISH_PARENT).task and _is_english_book(corpus):
        starts["english"] = f"The weights of {ENGLISH_PARENT}, which knows English"
    starts |= {"default": "The default recipe", "classic": "The classic recipe"}
    if not library.is_shipped(model.name):  # a shipped model's recipe is for hours of training
        starts["same"] = f"The recipe of {model.name}"
    starts["further"] = f"The weights of {model.name}"
    start = form.start if form.start in starts else next(iter(starts))

    def restart(start: Start) -> None:
        state.become(form, TrainForm(start, form.source, form.corpus, form.swap))

    binding = state.bound(form, "start", start, restart, among=starts)
    st.selectbox("Start from", list(starts), format_func=starts.__getitem__, **binding)
    return start


_is_english_book = lru_cache(maxsize=4)(is_english_book)


def _effort(form: TrainForm, usual: str) -> str:
    def change(effort: Literal["quick", "good"]) -> None:
        form.effort = effort
        form.hidden_size = form.epochs = None  # the effort chooses these

    labels = {"quick": "Quick", "good": "Good: about 30 s"}
    binding = state.bound(form, "effort", form.effort or usual, change)
    st.segmented_control("Effort", list(labels), format_func=labels.__getitem__, required=True, **binding)
    return form.effort or usual


@lru_cache(maxsize=4)
def _base_recipe(
    page: TaskPage[TaskView], parent: Model | None, corpus: Corpus | None, is_list: bool | None, effort: str
) -> Recipe:
    """What stands where the form leaves a setting open. It is the command's, but for the page's opening run."""
    task = parent.task if parent else page.task
    recipe = choose_recipe(task, {"is_list": is_list, "effort": effort}, parent=parent, corpus=corpus)
    is_built_in = not corpus or corpus.name == task.built_in_corpus
    if is_built_in and effort == "quick" and not parent:
        return task.recipe(page.quick, recipe)
    return recipe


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
