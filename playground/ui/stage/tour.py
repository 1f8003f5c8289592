"""Where a visitor is on the tour, and what the stage shows there."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from playground.errors import Refusal
from playground.ui import pages, samples, state
from playground.ui.choosing import offered_model
from playground.ui.pages import Page, TaskPage
from playground.ui.stage import pictures, scenes
from playground.ui.stage.scenes import Scene
from playground.ui.stage.stops import STOPS
from playground.ui.views import Mode

PREFIX = "stop."  # of a stop's view in the address


@dataclass(frozen=True)
class Showing:
    title: str
    caption: str
    scene: Scene
    view: Any
    prefix: str


def go_to(number: int) -> None:
    """A stop always begins as its caption says."""
    mode = state.linked(Mode)
    mode.tour = min(max(number, 1), len(STOPS))
    state.become(_view(mode.tour), deepcopy(STOPS[mode.tour - 1].view))


def leave() -> None:
    state.become(state.linked(Mode), Mode())


def showing(page: Page[Any]) -> Showing | None:
    """A stop of the tour or, in presenter mode alone, the page's own model and input. None is the usual page."""
    mode = state.linked(Mode)
    if mode.tour not in range(1, len(STOPS) + 1):
        mode.tour = None
    if mode.present and not mode.tour:
        if own := _of_page(page):
            return own
        go_to(1)
    if not mode.tour:
        return None
    stop = STOPS[mode.tour - 1]
    if stop.is_play:
        return Showing(stop.title, stop.caption, stop.scene, pages.PLAY.view, pages.PLAY.prefix)
    return Showing(stop.title, stop.caption, stop.scene, _view(mode.tour), PREFIX)


def _view(number: int) -> Any:
    """After a reload it is as the address says, which holds all that was typed and clicked."""

    def first() -> Any:
        opening = STOPS[number - 1].view
        if any(name.startswith(PREFIX) for name in st.query_params):
            view = state.from_address(type(opening)(), st.query_params, PREFIX)
            return replace(view, model=opening.model, hidden=opening.hidden, unit=opening.unit)
        return deepcopy(opening)

    return state.of_visitor(f"{PREFIX}{number}", first)


def _of_page(page: Page[Any]) -> Showing | None:
    own: dict[Page[Any], tuple[str, Scene]] = {
        pages.NEXT_CHARACTER: ("Type on, or click a bar.", scenes.odds),
        pages.TRANSLATE: ("Press → to step, or click a candidate to steer.", scenes.translating),
        pages.WORDS: ("Try a typo.", scenes.translating),
        pages.GENERATE: ("Pink is copied from its training text.", scenes.writing),
        pages.LAB: ("Five networks race on one puzzle.", scenes.race),
        pages.PLAY: ("The room against the network.", scenes.playing),
    }
    if page not in own:
        return None
    view = page.view
    if isinstance(page, TaskPage):
        view.model = offered_model(page)
        if view.text is None:
            with suppress(Refusal):  # the scene shows it
                view.text = next(iter(samples.examples_for(pictures.model_of(view), page)))
    caption, scene = own[page]
    return Showing(page.title, caption, scene, view, page.prefix)
