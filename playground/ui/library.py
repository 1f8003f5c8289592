"""The models and data that the pages use, loaded once for all visitors."""

from functools import lru_cache
from pathlib import Path
from threading import Condition

from cachetools import LRUCache, cached

from playground.analysis.ngram import NGram
from playground.checkpoints import store
from playground.checkpoints.checkpoint import MANIFEST, NGRAM, Checkpoint
from playground.corpora import catalogue
from playground.corpora.corpus import Corpus
from playground.errors import Refusal
from playground.model import Model
from playground.networks.build import weight_count
from playground.ui import access
from playground.ui.pages import NEXT_CHARACTER, TaskPage
from playground.ui.views import TaskView

WEIGHTS_KEPT = 24_000_000  # of four bytes each: two snapshots of the largest shipped model, and a little more
QUICK_CORPUS = 500_000  # tokens. More take seconds just to read, and minutes to learn at any size worth having

_shipped = lru_cache(maxsize=1)(store.shipped)
corpus = lru_cache(maxsize=6)(catalogue.load)


def _room(loaded: Model) -> int:
    """Its share of the cache. Even a huge model is kept, and so are no more than 24 tiny ones."""
    return min(max(weight_count(loaded.checkpoint.architecture(loaded.member)), WEIGHTS_KEPT // 24), WEIGHTS_KEPT // 2)


model = cached(LRUCache(WEIGHTS_KEPT, _room), condition=Condition())(Model.of)


def folders() -> dict[str, Path]:
    """Every model that this visitor may see."""
    saved = store.saved() if access.is_presenter() else {}
    return _shipped() | {name: folder for name, folder in saved.items() if name not in _shipped()}


def is_shipped(name: str) -> bool:
    return name in _shipped()


@lru_cache(maxsize=256)
def _open(folder: Path, version: tuple[int, int]) -> Checkpoint:
    return store.find(folder)


def checkpoint(name: str) -> Checkpoint:
    try:
        folder = _shipped().get(name) or folders()[name]
        state = (folder / MANIFEST).stat()
    except (KeyError, OSError) as error:
        raise Refusal(f"The model {name} is no longer there.") from error
    return _open(folder, (state.st_ino, state.st_mtime_ns))


def best(name: str) -> Model:
    family = checkpoint(name)
    return model(family, family.best.recipe.hidden_size, family.best.snapshots[-1])


def saved_checkpoints() -> list[Checkpoint]:
    """Those that open, newest first. The Models page says what is wrong with the others."""
    found = []
    for name in [name for name in folders() if not is_shipped(name)]:
        try:
            found.append(checkpoint(name))
        except Refusal:
            continue
    return found


def names_for(page: TaskPage[TaskView]) -> list[str]:
    tasks = (page.task, NEXT_CHARACTER.task) if page.writes else (page.task,)
    shipped = [name for name in page.models if is_shipped(name)]
    return shipped + [each.name for each in saved_checkpoints() if each.task in tasks]


def has_ngram(family: Checkpoint) -> bool:
    """Whether it keeps the n-gram's counts, or the text to count is on this machine."""
    return NGRAM in family.manifest.files or family.has_data


def has_quick_data(family: Checkpoint) -> bool:
    """Whether its data is on this machine, and can be read in a moment."""
    return family.has_data and family.manifest.data.training_tokens < QUICK_CORPUS


@lru_cache(maxsize=4)
def ngram(family: Checkpoint) -> NGram:
    counted = Model.of(family).ngram
    assert counted
    return counted


@lru_cache(maxsize=6)
def own_corpus(family: Checkpoint) -> Corpus | None:
    return family.corpus()
