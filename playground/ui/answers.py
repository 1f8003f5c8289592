"""A model's answer for a view. The latest are kept, so that opening a section or a cell computes nothing again."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from playground.analysis.holding import in_concert
from playground.analysis.units import Unit, features_of, find_units
from playground.decoding.sampling import Sampling
from playground.decoding.trace import Trace
from playground.editing import predict_again
from playground.model import Model
from playground.results import Generation, Prediction, Translation
from playground.ui import samples
from playground.ui.views import ITEMS, SENTENCES, LanguageView, TaskView

LENGTH = 80  # of a generated text, in tokens
STEPS_KEPT = 1_500  # of each kind of answer; a step of the largest model's trace takes about 60 KB
LEAST_STEPS = 100  # an answer also keeps its model's weights alive, so no more than a few are kept


def _recent(steps: Callable[[Any], int]) -> LRUCache[Any, Any]:
    return LRUCache(STEPS_KEPT, lambda answer: min(max(steps(answer), LEAST_STEPS), STEPS_KEPT))


_predictions = _recent(lambda answer: len(answer.tokens))
_predictions_lock = Lock()


@cached(_predictions, lock=_predictions_lock)
def prediction(model: Model, text: str) -> Prediction:
    with _predictions_lock:
        earlier = list(_predictions.values())
    return predict_again(model, text, earlier)


@cached(_recent(lambda answer: len(answer.tokens) + len(answer.source_tokens)), lock=Lock())
def translation(model: Model, text: str, steer: tuple[int, ...] = ()) -> Translation:
    if not steer:
        return model.translate(text)
    free = translation(model, text)
    return model.steer(free, steer) if free.tokens else free


@cached(_recent(lambda answers: sum(len(each.tokens) for each in answers)), lock=Lock())
def generations(model: Model, start: str, sampling: Sampling, steer: tuple[int, ...] = ()) -> list[Generation]:
    return model.generate(start, ITEMS if model.recipe.is_list else SENTENCES, LENGTH, forced=steer, **vars(sampling))


def written_on(model: Model, text: str, sampling: Sampling, length: int) -> str:
    """What the model adds to a text. The dice fall anew for each length of text."""
    sampling = replace(sampling, seed=(sampling.seed + len(text)) % 2**31)
    return model.tokeniser.decode(model.generate(text, length=length, **vars(sampling))[0].tokens[-length:])


@lru_cache(maxsize=4)
def search(model: Model) -> tuple[Trace, dict[str, list[tuple[Unit, float]]]]:
    """The trace of a passage and, for each thing that varies in it, the units that track it best."""
    trace = model.predict(samples.passage_for(model)).trace
    return trace, {name: find_units(trace, values) for name, values in features_of(trace).items()}


def held_units(model: Model, view: TaskView) -> Mapping[Unit, float]:
    if not view.unit or view.hold is None:
        return {}
    if isinstance(view, LanguageView) and view.few:
        matches = search(model)[1].get(view.feature or "", [])
        if view.unit in dict(matches):
            return in_concert(matches, view.unit, view.hold)
    return {view.unit: view.hold}


def holding(model: Model, view: TaskView) -> Model:
    held = held_units(model, view)
    return _holding(model, tuple(held.items())) if held else model


@lru_cache(maxsize=4)
def _holding(model: Model, held: tuple[tuple[Unit, float], ...]) -> Model:
    return model.holding(dict(held))
