"""Other ways that a translation could have gone: by a beam search, or with a teacher."""

import math

import streamlit as st

from playground import limits, wording
from playground.decoding.options import DecodeOptions
from playground.model import Model
from playground.results import Translation
from playground.ui import charts, samples, widgets
from playground.ui.pictures import WIDTH
from playground.ui.scene import Scene
from playground.ui.tasks import TaskPage
from playground.ui.theme import BLUE, GREEN, GREY, ORANGE, RED, say
from playground.wording import symbol

BEAM_STEPS, TEACHER_COLUMNS = 14, 15


def beam(page: TaskPage, model: Model, greedy: Translation) -> None:
    say(
        "A beam keeps several outputs in play. Look for where its winner (orange) leaves the argmax "
        "path (blue): there the best next token led to a worse whole."
    )
    width = widgets.setting(DecodeOptions, "beam", 4, most=8, width=260, **page.linked("beam", 4))
    found = model.inspect_beam(greedy, width)
    best, argmax = found.beam.tokens, found.argmax.tokens
    depth = min(BEAM_STEPS, max(len(found.rounds), len(argmax)))
    scene, pitch, line = Scene(WIDTH, "line", "box", "text"), min(110, WIDTH / depth), 36
    places: dict[tuple[int, ...], tuple[float, float]] = {}
    for time in range(depth):
        kept = found.rounds[time] if time < len(found.rounds) else []
        rows = dict(enumerate(kept)) | ({} if argmax[: time + 1] in kept else {width: argmax[: time + 1]})
        for row, tokens in rows.items():
            if len(tokens) <= time:
                continue
            x, y = places[tokens] = time * pitch, row * line + 2
            colour = ORANGE if tokens == best[: time + 1] else BLUE if tokens == argmax[: time + 1] else GREY
            if parent := places.get(tokens[:-1]):
                scene.line(
                    (parent[0] + pitch * 0.7, parent[1] + 14),
                    (x, y + 14),
                    colour=colour,
                    size=1.2 if colour == GREY else 3,
                )
            scene.token(
                x,
                y,
                pitch * 0.7,
                28,
                symbol(model.tokeniser.vocabulary[tokens[-1]]),
                colour=colour,
                opacity=0.15 if colour == GREY else 0.45,
            )
    scene.show(max(y for _, y in places.values()) + line, "The beam as a tree")
    results = [("Beam", best, found.beam.probability), ("Argmax", argmax, greedy.probability)]
    widgets.table(
        ("Search", "Output", "Probability", "For each token, which is what the beam ranks by"),
        [
            (name, model.tokeniser.decode(tokens), charts.percent(p), charts.percent(p ** (1 / len(tokens))))
            for name, tokens, p in results
        ],
    )
    parting = next((time for time, pair in enumerate(zip(best, argmax, strict=False), 1) if pair[0] != pair[1]), None)
    say(
        f"The two part at step {parting}." if parting else "Here the beam found nothing better than the argmax.",
        "label",
    )


def teacher(page: TaskPage, model: Model, free: Translation) -> None:
    say(
        "In training the decoder is fed the right token after every guess; in use it is fed its own. "
        "Look at what follows the first red guess in each row."
    )
    suggestion = samples.pairs_for(model).get(free.source, "")
    wanted = st.text_input(
        "A right output for this input",
        suggestion,
        limits.LINE_CHARACTERS,
        key=page.key(f"reference.{free.source}.{suggestion}"),
    )
    if not wanted:
        say("Type the output that you would expect, or click an example above.", "notice")
        return
    if unknown := model.tokeniser.unknown(wanted):
        say(wording.unknown(unknown, "characters"), "notice")
    compared = model.compare_with_teacher(free, wanted)
    rows = {"Right": compared.right, "Teacher forcing": compared.teacher_forced, "Free running": compared.free_running}
    length = min(4 * TEACHER_COLUMNS, max(map(len, rows.values())))
    scene, pitch = Scene(WIDTH, "box", "text"), (WIDTH - 120) / min(max(length, 9), TEACHER_COLUMNS)
    for row, (name, tokens) in enumerate(rows.items()):
        for time, token in enumerate(tokens[:length]):
            x, y = 120 + time % TEACHER_COLUMNS * pitch, time // TEACHER_COLUMNS * 126 + row * 36 + 2
            right = rows["Right"][time : time + 1] == (token,)
            style = {"colour": GREEN, "opacity": 0.25} if right else {"colour": RED, "opacity": 0.3, "edge": RED}
            scene.token(x, y, pitch - 6, 30, symbol(model.tokeniser.vocabulary[token]), 18, **(style if row else {}))
            if time % TEACHER_COLUMNS == 0:
                scene.text(0, y + 15, name, 15, align="left")
    scene.show(math.ceil(length / TEACHER_COLUMNS) * 126 - 14, "Teacher forcing beside free running")
    errors = {
        name: [t for t, token in enumerate(tokens, 1) if rows["Right"][t - 1 : t] != (token,)]
        for name, tokens in rows.items()
    }
    if errors["Free running"]:
        counts = f"{len(errors['Teacher forcing'])} with teacher forcing, {len(errors['Free running'])} running free"
        say(f"The first difference comes at step {errors['Free running'][0]}. Tokens that differ: {counts}.", "label")
    else:
        say("The model makes no error here, so both ways agree.", "label")
