"""One visitor's earlier translations."""

import pandas as pd
import streamlit as st

from playground.model import Model
from playground.results import Translation
from playground.ui import widgets
from playground.ui.tasks import TaskPage
from playground.ui.theme import say

HISTORY = 50


def remember(page: TaskPage, model: Model, translation: Translation) -> None:
    """Add to this visitor's history. What was only on the way to this input, as it was typed, gives way to it."""
    entry = {"input": translation.source, "output": translation.text, "model": model.label}
    history = [
        old for old in page.get("history", []) if (old["input"], old["model"]) != (entry["input"], entry["model"])
    ]
    if not page.get("ticket"):
        if history and history[-1]["model"] == entry["model"] and entry["input"].startswith(history[-1]["input"]):
            history.pop()
        elif history and history[-1]["input"].startswith(entry["input"]) and history[-1]["input"] != entry["input"]:
            return  # being deleted
        page.set(
            history=[*history, entry | {"weights": (model.name, model.recipe.hidden_size, model.epoch)}][-HISTORY:]
        )


def table(page: TaskPage) -> None:
    say("What you have translated on this page, newest first. Only you can see it.")
    entries = page.get("history", [])[::-1]

    def reopen() -> None:
        if (number := page.get("reopen")) is not None:
            name, hidden, epochs = entries[number]["weights"]
            page.set(text=entries[number]["input"], model=name, hidden=hidden, epochs=epochs, step=1, reopen=None)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Reopen",
            range(len(entries)),
            None,
            lambda n: f"{n + 1}. {entries[n]['input']}",
            key=page.key("reopen"),
            on_change=reopen,
        )
        widgets.csv_button(
            "Download the history", "history.csv", lambda: pd.DataFrame(entries, columns=["input", "output", "model"])
        )
    widgets.table(
        ("", "Input", "Output", "Model"), [(n, e["input"], e["output"], e["model"]) for n, e in enumerate(entries, 1)]
    )
