"""Words: an English word to Korean, typos included."""

from functools import partial

from playground.ui import task_page, translator_page
from playground.ui.pages import WORDS

task_page.arrange(WORDS, partial(translator_page.answer, WORDS, "Type a word, or misspell one"))
