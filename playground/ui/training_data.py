"""Which data and recipe the Train button would use."""

import time
from dataclasses import dataclass, replace
from functools import lru_cache

import streamlit as st

from playground.checkpoints.checkpoint import CORPUS, Checkpoint
from playground.corpora.catalogue import CATALOGUE
from playground.corpora.corpus import Corpus
from playground.corpora.dataset import Dataset
from playground.recipes.recipe import Recipe
from playground.tasks import TASKS
from playground.training import costs
from playground.ui import library, widgets
from playground.ui.tasks import TaskPage

YOUR_DATA, MODELS_DATA = "your data", "this model's data"
A_MINUTE = 60
FOLDED = ("cell", "dropout", "learning_rate", "context", "seed", "layers")
FOLDED_FOR_PAIRS = ("attention", "bidirectional")


def recipe_for(task: str, classic: bool) -> Recipe:
    return (classic and TASKS[task].classic) or TASKS[task].default


def base_recipe(page: TaskPage, family: Checkpoint) -> Recipe:
    """A user's model keeps its recipe. A shipped one's is for hours of training, so the task's own stands in."""
    own = family.best.recipe
    classic = page.get(f"classic.{family.name}", own.classic)
    is_users = not library.is_shipped(family.name) and not family.manifest.parent
    base = own if is_users and own.task == page.task and own.classic == classic else recipe_for(page.task, classic)
    return base.resized(page.get("hidden"))


def _setting_key(base: Recipe, name: str) -> str:
    """The folded settings follow a change of model, and keep the user's values while it stays."""
    return f"{name}.{base.classic}.{getattr(base, name)}"


def _folded(page: TaskPage) -> tuple[str, ...]:
    return FOLDED + FOLDED_FOR_PAIRS * page.has_pairs


def chosen_recipe(page: TaskPage, family: Checkpoint) -> Recipe:
    base = base_recipe(page, family)
    changes = {name: page.get(f"setting.{_setting_key(base, name)}") for name in _folded(page)}
    return base.changed(least_updates=0, epochs=page.get("epochs") or None, **changes)


def folded_settings(page: TaskPage, family: Checkpoint) -> None:
    page.resets_to("folded", False)
    with st.container(key="aside-settings"):
        folded = st.expander("More settings", key=page.key("folded"), on_change="rerun")
    if not folded.open:
        return
    with folded:
        st.toggle(
            "Classic recipe",
            family.best.recipe.classic,
            help="The well-known tutorial's network and settings.",
            **page.kept(f"classic.{family.name}"),
        )
        base = base_recipe(page, family)
        extras = {
            "dropout": {"most": 0.9, "step": 0.05},
            "learning_rate": {"step": 0.001, "format": "%g"},
            "cell": {"format_func": str.upper},
        }
        for name in _folded(page):
            widgets.setting(
                Recipe,
                name,
                getattr(base, name),
                **extras.get(name, {}),
                **page.kept(f"setting.{_setting_key(base, name)}"),
            )  # type: ignore[arg-type]


@lru_cache(maxsize=4)
def _present(second: int) -> list[str]:
    return [name for name, entry in CATALOGUE.items() if entry.present]


def choices(page: TaskPage, family: Checkpoint) -> list[str]:
    here = _present(int(time.monotonic() // 10) + st.session_state.get("downloads", 0) * 10**9)
    named = [name for name in here if CATALOGUE[name].has_pairs == page.has_pairs]
    own = CORPUS in family.manifest.files and family.manifest.data.name not in named
    return [YOUR_DATA] * bool(page.get("corpus")) + [MODELS_DATA] * own + named


def chosen_name(page: TaskPage, family: Checkpoint) -> str:
    """The user's choice; or else the family's corpus, if it is here and takes less than a minute."""
    offered = choices(page, family)
    if page.get("data") in offered:
        return str(page.get("data"))
    if MODELS_DATA in offered:
        return MODELS_DATA
    data = family.manifest.data
    if data.name in offered:
        if not library.is_shipped(family.name) or not CATALOGUE[data.name].sources:
            return data.name
        # Millions of tokens take seconds just to read, and minutes to learn at any size worth having.
        if data.training_tokens < 500_000 and data.name != "kedict":
            recipe = chosen_recipe(page, family)
            if costs.seconds(recipe, dataset_of(recipe, library.corpus(data.name))) <= A_MINUTE:
                return data.name
    return TASKS[page.task].built_in_corpus


def chosen_corpus(page: TaskPage, family: Checkpoint) -> Corpus:
    name = chosen_name(page, family)
    corpus = (
        page.get("corpus")
        if name == YOUR_DATA
        else library.own_corpus(family)
        if name == MODELS_DATA
        else library.corpus(name)
    )
    assert isinstance(corpus, Corpus)
    return _swapped(Same(corpus)) if page.has_pairs and page.get("swap") else corpus


@dataclass(frozen=True, eq=False)
class Same:
    """A cache key by identity: hashing a whole corpus on every rerun would be slow."""

    corpus: Corpus

    def __hash__(self) -> int:
        return id(self.corpus)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.corpus is self.corpus


@lru_cache(maxsize=2)
def _swapped(key: Same) -> Corpus:
    return key.corpus.swapped()


@lru_cache(maxsize=8)
def _dataset(recipe: Recipe, key: Same) -> Dataset:
    return TASKS[recipe.task].prepare(recipe, key.corpus)


def dataset_of(recipe: Recipe, corpus: Corpus) -> Dataset:
    """Prepared once for all the settings that leave the data as it is."""
    base = recipe_for(recipe.task, recipe.classic)
    return _dataset(replace(base, context=recipe.context, tokens=recipe.tokens), Same(corpus))
