"""The figure of each kind of stop, made from its view. None of them needs a running page."""

from statistics import median

from playground.decoding.sampling import Sampling
from playground.figures import passages
from playground.figures.figure import Figure
from playground.figures.listings import listing
from playground.model import Model
from playground.ui import answers, library, readings
from playground.ui.lab import races
from playground.ui.ladder import Ladder
from playground.ui.views import LabView, LanguageView, TranslatorView, View

LADDER_LENGTH = 46  # characters that each rung writes
ITEMS = 8
DEEP = 3  # layers, from which the figure needs to be compact


def model_of(view: View) -> Model:
    assert view.model
    return Ladder.of(view.model).choice(view).model


def surprise(view: LanguageView) -> Figure:
    return passages.surprise_figure(answers.prediction(model_of(view), view.text or "").trace)


def reading(view: LanguageView) -> Figure:
    model = model_of(view)
    prediction = answers.prediction(model, view.text or "")
    return prediction.figure(opened=view.unit, compact=model.recipe.layers >= DEEP)


def one_unit(view: LanguageView) -> Figure:
    assert view.unit
    return passages.unit_figure(answers.prediction(model_of(view), view.text or "").trace, view.unit)


def ladder(view: LanguageView) -> Figure:
    """Every hidden size writes on from the text, with the same dice."""
    best = model_of(view)
    rows = []
    for member in best.checkpoint.manifest.members:
        size = member.recipe.hidden_size
        rung = library.model(best.checkpoint, size, best.epoch)
        rows.append((f"{size} units", "…" + answers.written_on(rung, view.text or "", Sampling(), LADDER_LENGTH)))
    return listing(f"What {best.name} writes at each hidden size", rows)


def writing(view: LanguageView) -> Figure:
    model = model_of(view)
    written = answers.generations(model, view.text or "", view.sampling)[:ITEMS]
    rows = [("in the list" if each.recited else "new", each.text) for each in written]
    return listing(f"What {model.name} writes", rows)


def translating(view: TranslatorView) -> Figure:
    model = model_of(view)
    return answers.translation(model, view.text or "", view.steer).figure(compact=model.recipe.attention)


def answer_in_words(view: TranslatorView) -> tuple[str, str]:
    """The output, and what it says in English."""
    model = model_of(view)
    output = answers.translation(model, view.text or "", view.steer).text
    return output, readings.in_english(model, output)


def race(view: LabView) -> Figure:
    shown = races.nearest(races.asked_for(view))
    rows = [(lane.title, f"{median(lane.accuracies):.0%} right") for lane in shown.lanes]
    return listing(shown.puzzle.task.format(shown.job.recipe.length), rows)
