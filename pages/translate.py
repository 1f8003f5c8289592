"""Translate: a sentence in, and the decoder's choices one step at a time."""

from functools import partial

from playground.ui import task_page, translator_page
from playground.ui.pages import TRANSLATE

task_page.arrange(TRANSLATE, partial(translator_page.answer, TRANSLATE, "Type something to translate"))
