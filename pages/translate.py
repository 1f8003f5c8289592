"""Translate: a sentence in, and the decoder's choices one step at a time."""

from playground.ui.tasks import TRANSLATE
from playground.ui.translator_page import translator_page

translator_page(TRANSLATE, "Type something to translate")
