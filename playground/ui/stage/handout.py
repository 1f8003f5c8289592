"""The tour and the Lab's results as one HTML page, which needs no network."""

from pathlib import Path
from statistics import median

from playground.analysis import race as verdicts
from playground.corpora.puzzles import PUZZLES
from playground.figures.figure import document
from playground.figures.markup import Element, element
from playground.ui.lab import races
from playground.ui.stage import pictures
from playground.ui.stage.stops import STOPS, Stop
from playground.ui.views import LabView, TaskView, TranslatorView

TITLE = "Watch a recurrent network think"
OPENING = (
    "The tour of RNN Playground, to keep. Every number here was computed by the model named beside it. "
    "Step through a figure with its buttons or the arrow keys, and point at anything to see its value."
)
LAB = (
    "Five networks of the same hidden size race on each puzzle. The table gives the share of fresh cases that "
    "each gets right after training, from one run."
)
CREDIT = (
    "The translators learned from the sentences of Tatoeba's contributors (CC BY 2.0 FR). "
    "The other models learned from public-domain text, or from data made by code."
)


def handout() -> str:
    opening = element("header", "", element("h1", "", TITLE), element("p", "", OPENING))
    stops = [_stop(number, stop) for number, stop in enumerate(STOPS, 1)]
    return document(TITLE, opening, *stops, _lab(), element("footer", "", CREDIT), look="handout")


def may_replace(file: Path) -> bool:
    """Whether it is empty, or an earlier handout."""
    with file.open("rb") as content:
        beginning = content.read(1000)
    return not beginning or f"<title>{TITLE}</title>".encode() in beginning


def _stop(number: int, stop: Stop) -> Element:
    view = stop.view
    picture = stop.picture(view)
    needs_name = isinstance(view, TaskView) and len(picture.steps) == 1  # a figure that steps names its own model
    return element(
        "section",
        "",
        element("h2", "", f"{number}. {stop.title}"),
        element("p", "", stop.notes),
        _answer(view) if isinstance(view, TranslatorView) else None,
        picture.embedded(view.step),
        element("p", "source", f"By {pictures.model_of(view).name}") if needs_name else None,
    )


def _answer(view: TranslatorView) -> Element:
    output, english = pictures.answer_in_words(view)
    return element("p", "", element("b", "", f"{view.text} → {output}"), element("span", "source", f" {english}"))


def _lab() -> Element:
    shown = [races.nearest(races.asked_for(LabView(puzzle=name))) for name in PUZZLES]
    names = [element("th", "", lane.title) for lane in shown[0].lanes]
    rows = [element("tr", "", element("th", "", "Puzzle"), *names)]
    for race in shown:
        about = element(
            "td",
            "",
            element("b", "", f"{race.puzzle.title}. "),
            race.puzzle.task.format(race.job.recipe.length),
            element("p", "source", verdicts.on_longer_cases(race.lanes)),
        )
        cells = [
            element("td", "solved" if lane.solves else "", f"{median(lane.accuracies):.0%}") for lane in race.lanes
        ]
        rows.append(element("tr", "", about, *cells))
    table = element("div", "scrolling", element("table", "", *rows))
    return element("section", "", element("h2", "", "The Lab"), element("p", "", LAB), table)
