"""What tells the four task pages apart, and where each keeps its state."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from playground.tasks import TASKS


@dataclass(frozen=True)
class TaskPage:
    task: str  # also its address
    title: str
    script: str
    models: tuple[str, ...]  # the shipped models that it offers; it opens on the first that is there

    @property
    def has_pairs(self) -> bool:
        return TASKS[self.task].has_pairs

    def key(self, name: str) -> str:
        return f"{self.task}.{name}"

    def get(self, name: str, default: Any = None) -> Any:
        return st.session_state.get(self.key(name), default)

    def set(self, **values: Any) -> None:
        """For callbacks, and for the top of a run: a widget's value cannot change once it is drawn."""
        st.session_state.update({self.key(name): value for name, value in values.items()})

    def kept(self, name: str) -> dict[str, Any]:
        """A widget's arguments, so that its value outlives a change of tab or page."""
        return {"key": self.key(name), "persist_state": "session"}

    def linked(self, name: str, default: object) -> dict[str, Any]:
        """The same, and the value stands in the address bar unless it is the widget's default."""
        self.resets_to(name, default)
        return self.kept(name) | {"bind": "query-params"}

    def resets_to(self, name: str, default: object) -> None:
        """Note a widget's default for Reset. Merely forgetting its value would leave it in the browser."""
        self.set(defaults=self.get("defaults", {}) | {name: default})


ENGLISH = ("english", "english-classic", "war-and-peace")
KAJII_CLASSICS = ("kajii-classic-20", "kajii-classic-20-dropout", "kajii-classic-40", "kajii-classic-40-dropout")

NEXT_CHARACTER = TaskPage("next-char", "Next character", "pages/next_char.py", ENGLISH)
TRANSLATE = TaskPage("translate", "Translate", "pages/translate.py", ("eng-jpn", "eng-jpn-classic", "dates"))
WORDS = TaskPage("words", "Words", "pages/words.py", ("eng-kor-words", "eng-kor-words-classic"))
GENERATE = TaskPage("generate", "Generate", "pages/generate.py", ("kajii", *KAJII_CLASSICS, *ENGLISH))
TASK_PAGES = {page.task: page for page in (NEXT_CHARACTER, TRANSLATE, WORDS, GENERATE)}
