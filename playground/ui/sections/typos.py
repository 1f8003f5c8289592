"""What a word model makes of typos, and where its encoder puts them."""

import streamlit as st

from playground.analysis.probes import state_map
from playground.corpora.built_in import EIGHT_WORDS
from playground.figures import charts, tables
from playground.figures.shapes import percent
from playground.model import Model
from playground.text.typos import telling_typos
from playground.ui import readings, samples, state, theme, widgets
from playground.ui.views import TranslatorView

SLIPS = 6
MOST_CHARACTERS = 300


def lesson(view: TranslatorView, model: Model, typed: str) -> None:
    theme.lesson(
        "Typos",
        "Each input sits where the encoder's final state puts it, squeezed onto a plane. "
        "A line joins each one that is not on the list to the word whose state is nearest.",
    )
    pairs = {word.lower(): answer for word, answer in samples.pairs_for(model).items()}
    usual = samples.TYPOS if pairs == dict(EIGHT_WORDS) else list(telling_typos(list(pairs), each=1, seed=0))[:SLIPS]
    own = view.typos[:MOST_CHARACTERS]
    inputs = dict.fromkeys(text.strip().lower() for text in [*pairs, *usual, *own.replace(",", " ").split(), typed])
    translations = model.translate_all(inputs)
    words = [each.source for each in translations if each.seen_in_training or each.source in pairs]
    slips = [each for each in translations if each.source not in words]
    texts = words + [each.source for each in slips]
    reader = model.runner.tokenisers.source
    assert reader
    placed = state_map(model.runner, [reader.encode(text) for text in texts], len(words))

    picture, listing = st.columns([3, 2], gap="medium")
    with picture:
        widgets.plot(charts.state_map, tables.state_map(texts, len(words), placed), 340)
    with listing:
        rows = [
            (each.source, each.text, readings.meaning(model, each.text), percent(each.probability)) for each in slips
        ]
        theme.table(("Typed", "Answer", "Meaning", "Probability"), rows)
        st.text_input(
            "Your own typos, with spaces between", max_chars=MOST_CHARACTERS, **state.bound(view, "typos", own)
        )
