"""Words: an English word to Korean, typos included."""

from functools import partial

from playground.model import Model
from playground.ui.tabs import typos
from playground.ui.tasks import WORDS
from playground.ui.translator_page import translator_page
from playground.ui.widgets import Views


def typo_views(model: Model, text: str) -> Views:
    return {"Typos": partial(typos.table, WORDS, model), "Map": partial(typos.word_map, WORDS, model, text)}


translator_page(WORDS, "Type a word, or misspell one", typo_views)
