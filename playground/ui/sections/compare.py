"""Compare: the same input for other models, for an n-gram, and for the four classic Kajii models."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
import pandas as pd
import streamlit as st

from playground import wording
from playground.analysis.copy_index import Passage
from playground.analysis.scores import perplexity
from playground.corpora.catalogue import CATALOGUE
from playground.decoding.sampling import Sampling
from playground.decoding.trace import Trace, ranked
from playground.figures import charts, tables
from playground.figures.shapes import percent
from playground.model import Model
from playground.results import Generation
from playground.tasks.shipped import PLANS
from playground.ui import access, answers, library, readings, samples, state, widgets
from playground.ui.pages import KAJII_CLASSICS, TaskPage
from playground.ui.sections import about
from playground.ui.sections.data import download_button
from playground.ui.sections.inside import SideBySide
from playground.ui.theme import lesson, marked, say, table
from playground.ui.views import TaskView

SENTENCES_A_WORD = 20
NAMES, NAMES_WRITTEN = ("names", "names-overfit"), 200


def other_model(page: TaskPage[TaskView], model: Model) -> Model:
    """The user's choice, or else another model, of the same data if there is one."""
    names = library.names_for(page)
    if page.view.other in names:
        return library.best(page.view.other)
    data = model.checkpoint.manifest.data.name
    others = [name for name in names if name != model.name] or names
    alike = [name for name in others if name in PLANS and PLANS[name].corpus == data]
    return library.best((alike or others)[0])


def another_model(page: TaskPage[TaskView], model: Model, side_by_side: SideBySide) -> None:
    lesson("Another model", "The same input for two models. The sliders change the first.")
    names = library.names_for(page)
    other = other_model(page, model)
    st.selectbox("Compare with", names, width=320, **state.bound(page.view, "other", other.name, among=names))
    label = f"{model.label}, held" if model.held else model.label
    side_by_side({label: model, other.label: other})


def predictions(text: str, models: Mapping[str, Model]) -> None:
    named = {name: answers.prediction(model, text).next for name, model in models.items()}
    widgets.plot(charts.paired_bars, tables.paired(named), 250)


def translations(text: str, models: Mapping[str, Model]) -> None:
    rows = []
    for name, model in models.items():
        found = answers.translation(model, text)
        chance = percent(found.probability) if found.tokens else ""
        rows.append((name, found.text, chance, readings.in_english(model, found.text)))
    table(("Model", "Output, unsteered", "Probability", ""), rows)


def generations(start: str, sampling: Sampling, models: Mapping[str, Model]) -> None:
    for column, (name, model) in zip(st.columns(len(models), gap="medium"), models.items(), strict=True):
        with column:
            say(name, "label")
            written = answers.generations(model, start, sampling)
            st.html(f'<ol class="sentences">{"".join(f"<li>{sentence(each)}</li>" for each in written)}</ol>')
            if written[0].unknown:
                say(wording.unknown(written[0].unknown, model.tokeniser.kind), "notice")


def sentence(written: Generation) -> str:
    """As HTML. A training sentence is marked even if it is too short to count as a passage."""
    passages: Sequence[Passage] = written.copied
    if written.recited and not passages:
        passages = [Passage(written.text, "the training text", 0)]
    return marked(written.text, passages)


def what_pink_marks(model: Model) -> str:
    manifest = model.checkpoint.manifest
    words = f"Pink is copied from {manifest.data.name}."
    if library.is_shipped(model.name) and model.name in PLANS and (first := PLANS[model.name].first_corpus):
        return f"{words} It read {first} before that, and what it copies from there is not marked."
    if manifest.parent:
        return f"{words} What it copies from the data of {manifest.parent} is not marked."
    return words


def copied_passages(model: Model, text: str) -> None:
    if passages := model.copy_index.copied(text):
        lesson("The training text", what_pink_marks(model))
        st.html(f'<p class="lead">{marked(text, passages)}</p>')


def ngram(model: Model, trace: Trace, time: int) -> None:
    name = model.checkpoint.manifest.data.name
    if library.has_ngram(model.checkpoint):
        counts = library.ngram(model.checkpoint)
        lesson(
            "An n-gram",
            f"At step {time + 1}. It only counts what followed the last {counts.order - 1} tokens in training. "
            "Look for a text where the network knows better.",
        )
        counted = ranked(counts.after(np.array(trace.fed[1 : time + 1], np.int32)), trace.vocabulary)
        named = {"The network": trace.candidates(time), f"Kneser-Ney {counts.order}-gram": counted}
        widgets.plot(charts.paired_bars, tables.paired(named), 250)
    elif name in CATALOGUE and access.is_presenter():
        download_button(name, f"Download {name}, to compare with an n-gram")


def overfitting() -> None:
    lesson(
        "Overfitting",
        "Four classic models of Kajii's sentences. Without dropout, the training text is learned better, new text "
        "worse, and more sentences come out copied whole.",
    )
    models = {
        f"up to {model.recipe.context} morphemes, dropout {model.recipe.dropout:g}": model for model in _classics()
    }
    _three_measures(
        models, [_copy_rate(model, tuple(samples.START_WORDS), SENTENCES_A_WORD) for model in models.values()]
    )
    say(
        "Perplexity is how many tokens a model is, in effect, choosing between. Copying is counted on "
        f"{SENTENCES_A_WORD} sentences from each of the six start words, at temperature {Sampling.temperature}."
    )


def overfitting_on_names() -> None:
    models = {name: library.best(name) for name in NAMES}
    few = models["names-overfit"]
    lesson(
        "Overfitting",
        f"names-overfit read only {few.recipe.rows:,} names, {few.epoch} times and with no dropout. It knows those "
        "better, and the same held-out names worse. Move its Epochs slider to see it happen.",
    )
    _three_measures(models, [_copy_rate(model, ("",), NAMES_WRITTEN) for model in models.values()])
    say(f"Copying is counted on {NAMES_WRITTEN} names, each against the list that its model had.")
    about.perplexity_curves([model.checkpoint for model in models.values()])


def _three_measures(models: Mapping[str, Model], copy_rates: list[float]) -> None:
    ends = [model.member.history[-1] for model in models.values()]
    measures = {
        "Training perplexity": ([perplexity(end.training_loss) for end in ends], ".1f"),
        "Held-out perplexity": ([perplexity(end.held_out_loss) for end in ends], ".0f"),
        "Copied whole": (copy_rates, ".0%"),
    }
    for column, (title, (values, form)) in zip(st.columns(3, gap="medium"), measures.items(), strict=True):
        with column:
            widgets.plot(
                charts.scores, pd.DataFrame({"name": list(models), "value": values}), 250, title=title, form=form
            )


def classic_four(start: str, sampling: Sampling) -> None:
    lesson("The four at work", "The same start word and dice. Where a model's two curves part, it is memorising.")
    generations(start, sampling, {model.name: model for model in _classics()})
    about.perplexity_curves([model.checkpoint for model in _classics()])


def _classics() -> list[Model]:
    return [library.best(name) for name in KAJII_CLASSICS]


@lru_cache(maxsize=len(KAJII_CLASSICS) + len(NAMES))
def _copy_rate(model: Model, starts: tuple[str, ...], count: int) -> float:
    return model.copy_rate(starts, count, answers.LENGTH)
