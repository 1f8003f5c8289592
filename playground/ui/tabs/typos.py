"""What a word model makes of typos, and where its encoder puts them."""

import streamlit as st

from playground.analysis.probes import state_map
from playground.model import Model
from playground.text.typos import telling_typos
from playground.ui import charts, library, samples, widgets
from playground.ui.pictures import WIDTH
from playground.ui.scene import Scene
from playground.ui.tasks import TaskPage
from playground.ui.theme import BLUE, ORANGE, say

OWN_TYPOS = 50


def _known_words(model: Model) -> dict[str, str]:
    corpus = library.own_corpus(model.checkpoint)
    return dict(corpus.pairs[:12]) if corpus else samples.pairs_for(model)


def _typos(page: TaskPage) -> list[str]:
    return list(dict.fromkeys([*samples.TYPOS, *page.get("typos", "").replace(",", " ").split()]))


def table(page: TaskPage, model: Model) -> None:
    say(
        "A typo is not in the word list, yet it often leaves the encoder in nearly the "
        "same state as its word. Nonsense gets an answer too."
    )
    st.text_input(
        "Your own typos, with spaces between them",
        max_chars=OWN_TYPOS * 6,
        placeholder="gril ksis",
        **page.linked("typos", ""),
    )
    meanings = {target: source for source, target in _known_words(model).items()} | samples.GLOSSES
    rows = [
        (
            each.source,
            each.text,
            meanings.get(each.text, ""),
            charts.percent(each.probability),
            " ".join(each.unknown),
        )
        for each in model.translate_all(_typos(page))
    ]
    header = ("Typed", "Answer", "Which means", "Probability", "Unknown characters")
    columns = 5 if any(row[4] for row in rows) else 4
    widgets.table(header[:columns], [row[:columns] for row in rows])


def word_map(page: TaskPage, model: Model, typed: str) -> None:
    say(
        "Each label sits where the encoder's final state puts it, squeezed onto a plane. "
        "A line joins each typo (orange) to the nearest word (blue)."
    )
    words = [word.lower() for word in _known_words(model)]
    slips = list(telling_typos(words, each=1, seed=0))[:6]
    others = [text for text in dict.fromkeys([*_typos(page)[:12], *slips, typed.lower()]) if text not in words]
    assert model.runner.tokenisers.source
    placed = state_map(
        model.runner, [model.runner.tokenisers.source.encode(text) for text in words + others], len(words)
    )
    scene, height = Scene(WIDTH, "line", "box", "text"), 380
    points = [(40 + x * (WIDTH - 150), 16 + y * (height - 32)) for x, y in placed.points.tolist()]
    labels: list[tuple[float, float]] = []
    for number, (text, (x, y)) in enumerate(zip(words + others, points, strict=True)):
        colour = BLUE if number < len(words) else ORANGE
        scene.line((x, y), points[placed.nearest[number]], colour=ORANGE)
        scene.box(x - 5, y - 5, 10, 10, colour, 1)
        spots = (
            (x + 9, y + shift * sign)
            for shift in range(0, 120, 4)
            for sign in (1, -1)
            if 8 < y + shift * sign < height - 8
        )
        labels.append(
            next((s for s in spots if all(abs(s[0] - a) > 52 or abs(s[1] - b) > 16 for a, b in labels)), (x + 9, y))
        )
        scene.text(
            *labels[-1],
            text[:14],
            17 if colour == BLUE else 15,
            align="left",
            colour=BLUE if colour == BLUE else "currentColor",
        )
    scene.show(height, "A map of the encoder's final states")
