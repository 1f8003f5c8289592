"""Models side by side on the same input."""

from collections.abc import Callable
from functools import lru_cache
from html import escape

import streamlit as st

from playground import wording
from playground.analysis.scores import perplexity
from playground.decoding.sampling import Sampling
from playground.model import Model
from playground.results import Generation
from playground.ui import charts, library, samples, widgets
from playground.ui.pictures import WIDTH
from playground.ui.scene import Scene
from playground.ui.tabs import card
from playground.ui.tasks import KAJII_CLASSICS, TaskPage
from playground.ui.theme import BLUE, GREEN, ORANGE, marked, say

LENGTH = 80  # tokens
SENTENCES_A_WORD = 20


def beside_another(page: TaskPage, model: Model, show: Callable[[Model], None]) -> None:
    say("The same input for two models. Move the sliders to change the one on the left.")
    names = sorted(library.names_for(page), key=lambda name: name == model.name)
    other = library.best(st.selectbox("Compare with", names, **page.kept(f"other.{model.name}"), width=320))
    for column, each in zip(st.columns(2, gap="medium"), (model, other), strict=True):
        with column, widgets.refusals():
            say(each.label, "label")
            show(each)


@lru_cache(maxsize=16)
def written(model: Model, start: str, dice: Sampling, count: int) -> list[Generation]:
    """Kept, so that stepping through a sentence does not write it again."""
    return model.generate(start, count, LENGTH, **vars(dice))


def sentences(model: Model, start: str, dice: Sampling, count: int) -> None:
    texts = written(model, start, dice, count)
    st.html(f'<ol class="sentences">{"".join(f"<li>{marked(each.text, each.copied)}</li>" for each in texts)}</ol>')
    if texts[0].unknown:
        say(wording.unknown(texts[0].unknown, model.tokeniser.kind), "notice")


@lru_cache(maxsize=len(KAJII_CLASSICS))
def copy_rate(model: Model) -> float:
    """The share of sentences from the six start words that are training sentences, at default settings."""
    return model.copy_rate(samples.START_WORDS, SENTENCES_A_WORD, LENGTH)


def classic_four(start: str, dice: Sampling) -> None:
    say(
        "Four classic models, the same start word and the same dice. Those without dropout recite more: "
        "look for the pink."
    )
    models = [library.best(name) for name in KAJII_CLASSICS]
    for column, model in zip(st.columns(4), models, strict=True):
        with column:
            say(model.name, "label")
            sentences(model, start, dice, 2)
    say(
        "Perplexity is how many tokens the model is, in effect, choosing between. "
        "Where the two curves part, it is memorising."
    )
    card.perplexity_curves([model.checkpoint for model in models])


def overfitting() -> None:
    say(
        "Without dropout, the training text is learned better, new text worse, "
        "and more sentences come out copied whole."
    )
    models = [library.best(name) for name in KAJII_CLASSICS]
    ends = [model.member.history[-1] for model in models]
    measures = {
        "Training perplexity": ([perplexity(end.training_loss) for end in ends], "{:.1f}", BLUE),
        "Held-out perplexity": ([perplexity(end.held_out_loss) for end in ends], "{:.0f}", ORANGE),
        "Copied whole": ([copy_rate(model) for model in models], "{:.0%}", GREEN),
    }
    scene, left, pitch = Scene(WIDTH, "box", "text"), 240, (WIDTH - 240) / 3
    for row, model in enumerate(models):
        scene.text(
            0,
            52 + row * 42,
            f"Up to {model.recipe.context} morphemes, dropout {model.recipe.dropout:g}",
            15,
            align="left",
        )
    for column, (title, (values, form, colour)) in enumerate(measures.items()):
        scene.text(left + column * pitch, 12, title, 16, align="left")
        for row, value in enumerate(values):
            width = (pitch - 70) * value / (max(values) or 1)
            scene.box(left + column * pitch, 37 + row * 42, width, 30, colour, 1)
            scene.text(left + column * pitch + width + 6, 52 + row * 42, form.format(value), 15, align="left")
    scene.show(200, "Dropout and sentence length against perplexity and copy rate")
    say(
        f"Copying is counted on {SENTENCES_A_WORD} sentences from each of the six "
        f"start words, at temperature {Sampling.temperature}."
    )


def prediction(model: Model, text: str) -> None:
    charts.bars(model.predict(text).likeliest(8), 230)


def translation(model: Model, text: str) -> None:
    st.html(f'<div class="answer">{escape(model.translate(text).text)}</div>')
