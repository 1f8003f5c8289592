"""Every page: its address, its script and the kind of its state."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, NoReturn, TypeVar

import streamlit as st

from playground.tasks import TASKS, Task
from playground.ui import state
from playground.ui.views import LabView, LanguageView, ModelsView, PlayView, TaskView, TranslatorView, View

V = TypeVar("V", covariant=True)


@dataclass(frozen=True, eq=False)
class Page(Generic[V]):
    path: str
    title: str
    script: str
    kind: type[V]

    @property
    def prefix(self) -> str:
        """Of its parameters in the address."""
        return ""

    @property
    def view(self) -> V:
        return state.linked(self.kind, self.prefix)

    def reset(self) -> None:
        state.become(self.view, self.kind())

    def open(self, view: object) -> NoReturn:
        """Go to this page, with its state as given."""
        state.become(self.view, view)
        st.switch_page(self.script)


@dataclass(frozen=True, eq=False)
class TaskPage(Page[V]):
    models: tuple[str, ...]  # the shipped models that it offers; it opens on the first
    quick: Mapping[str, int]  # the settings with which Train opens
    is_word_list: bool = False  # its inputs are single words, and its own data is a list to edit
    writes: bool = False  # it writes on from whole words, with any language model

    @property
    def prefix(self) -> str:
        return f"{self.path}."

    @property
    def task(self) -> Task:
        return TASKS[self.path]


ENGLISH = ("english", "english-classic", "war-and-peace", "shakespeare")
KAJII_CLASSICS = ("kajii-classic-20", "kajii-classic-20-dropout", "kajii-classic-40", "kajii-classic-40-dropout")

START = Page("", "Start", "pages/start.py", View)
NEXT_CHARACTER = TaskPage(
    "next-char",
    "Next character",
    "pages/next_char.py",
    LanguageView,
    models=ENGLISH,
    quick={"hidden_size": 128, "epochs": 10},
)
TRANSLATE = TaskPage(
    "translate",
    "Translate",
    "pages/translate.py",
    TranslatorView,
    quick={"hidden_size": 64, "epochs": 12},
    models=("eng-jpn", "eng-jpn-classic", "jpn-eng", "dates", "reversal", "reversal-no-attention"),
)
WORDS = TaskPage(
    "words",
    "Words",
    "pages/words.py",
    TranslatorView,
    models=("eng-kor-words", "eng-kor-words-classic"),
    quick={"hidden_size": 128, "epochs": 40},
    is_word_list=True,
)
GENERATE = TaskPage(
    "generate",
    "Generate",
    "pages/generate.py",
    LanguageView,
    models=("kajii", "names", "names-overfit", *KAJII_CLASSICS, *ENGLISH),
    writes=True,
    quick={"hidden_size": 128, "epochs": 10},
)
LAB = Page("lab", "Lab", "pages/lab.py", LabView)
PLAY = Page("play", "Play", "pages/play.py", PlayView)
MODELS = Page("models", "Models", "pages/models.py", ModelsView)

TASK_PAGES: dict[str, TaskPage[TaskView]] = {page.path: page for page in (NEXT_CHARACTER, TRANSLATE, WORDS, GENERATE)}
PAGES: dict[str, Page[Any]] = {page.path: page for page in (START, *TASK_PAGES.values(), LAB, PLAY, MODELS)}
