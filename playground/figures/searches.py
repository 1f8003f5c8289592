"""Other ways that a translation could have gone: a beam as a tree, and teacher forcing beside free running."""

from collections.abc import Sequence

from playground.analysis.alternatives import BeamInspection, TeacherComparison
from playground.figures.figure import Figure, compose
from playground.figures.markup import Element, element
from playground.figures.palette import BLUE, GREEN, GREY, ORANGE, RED
from playground.figures.shapes import CHIP_HEIGHT, box, canvas, chip_width, group, label, scroller, text

MOST_STEPS = 120
ROW = 36
BRANCH = 30  # between the columns of the tree
NAMES = 124  # the width of the rows' names


def beam_figure(found: BeamInspection, vocabulary: Sequence[str]) -> Figure:
    """A column for each step, best first. The argmax's path goes on below them once the beam has dropped it."""
    winner = found.beam.tokens
    argmax = found.argmax.tokens
    ends: dict[tuple[int, ...], tuple[float, float]] = {}  # where each output's last token ends
    parts = []
    left = 2.0
    for time in range(min(MOST_STEPS, max(len(found.rounds), len(argmax)))):
        kept = found.rounds[time] if time < len(found.rounds) else []
        outputs = [tokens for tokens in dict.fromkeys([*kept, argmax[: time + 1]]) if len(tokens) > time]
        width = max((chip_width(label(vocabulary[tokens[-1]])) for tokens in outputs), default=0)
        for row, tokens in enumerate(outputs):
            colour = GREY
            if tokens == winner[: time + 1]:
                colour = ORANGE
            elif tokens == argmax[: time + 1]:
                colour = BLUE
            middle = (row + 0.5) * ROW
            if parent := ends.get(tokens[:-1]):
                x, y = parent
                path = f"M{x:g} {y:g}C{left:g} {y:g} {x:g} {middle:g} {left:g} {middle:g}"
                parts.append(
                    element("path", d=path, fill="none", stroke=colour, stroke_width=1 if colour == GREY else 3)
                )
            tip = f"Step {time + 1}\n" + "".join(label(vocabulary[each]) for each in tokens)
            parts.append(_token(left, middle, width, label(vocabulary[tokens[-1]]), colour, tip))
            ends[tokens] = (left + width, middle)
        left += width + BRANCH
    height = max(y for _, y in ends.values()) + ROW / 2
    return compose("The beam as a tree", scroller(canvas(left, height, *parts)), notes=_cut_note(len(found.rounds)))


def teacher_figure(compared: TeacherComparison, vocabulary: Sequence[str]) -> Figure:
    rows = {"Right": compared.right, "Teacher forcing": compared.teacher_forced, "Free running": compared.free_running}
    parts = [text("start", 0, (row + 0.5) * ROW, name, font_size=16) for row, name in enumerate(rows)]
    errors = {name: compared.errors(tokens) for name, tokens in rows.items()}
    steps = max(map(len, rows.values()))
    left = NAMES
    for time in range(min(MOST_STEPS, steps)):
        labels = {name: label(vocabulary[tokens[time]]) for name, tokens in rows.items() if time < len(tokens)}
        width = max(map(chip_width, labels.values()))
        for row, name in enumerate(rows):
            if name in labels:
                colour, verdict = (RED, "wrong") if time + 1 in errors[name] else (GREEN, "right")
                tip = f"Step {time + 1}\n{verdict}"
                parts.append(_token(left, (row + 0.5) * ROW, width, labels[name], colour if row else GREY, tip))
        left += width + 6
    picture = scroller(canvas(left, len(rows) * ROW, *parts))
    return compose("Teacher forcing beside free running", picture, notes=_cut_note(steps))


def _token(left: float, middle: float, width: float, words: str, colour: str, tip: str) -> Element:
    """Red is outlined too, for those who cannot tell it from green."""
    look = {"fill": colour, "fill_opacity": 0.16 if colour == GREY else 0.36, "stroke": RED if colour == RED else None}
    outline = box("", left, middle - CHIP_HEIGHT / 2, width, CHIP_HEIGHT, **look)
    return group("", outline, text("token", left + width / 2, middle, words), data_tip=tip)


def _cut_note(steps: int) -> list[Element]:
    return [element("b", "", f"Only the first {MOST_STEPS} of {steps} steps are drawn")] if steps > MOST_STEPS else []
