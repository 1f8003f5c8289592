"""Other ways that a translation could have gone: a beam, teacher forcing, typos, and this visitor's earlier ones."""

import math

import pandas as pd
import streamlit as st

from playground import limits, wording
from playground.analysis.probes import state_map
from playground.corpora.dataset import example_of
from playground.decoding import search
from playground.decoding.trace import record
from playground.model import Amounts, Model
from playground.results import Translation
from playground.text.typos import telling_typos
from playground.ui import charts, library, samples, sidebar, widgets
from playground.ui.look import BLUE, GREEN, GREY, ORANGE, RED, say
from playground.ui.pictures import WIDTH
from playground.ui.scene import Scene
from playground.ui.tasks import TaskPage
from playground.wording import symbol

BEAM_STEPS, TEACHER_COLUMNS, HISTORY, OWN_TYPOS = 14, 15, 50, 50


def whole_probability(translation: Translation) -> float:
    return math.prod(translation.trace.chosen_probabilities.tolist())


def beam(page: TaskPage, model: Model, greedy: Translation) -> None:
    say(
        "A beam keeps several outputs in play. Look for where its winner (orange) leaves the argmax "
        "path (blue): there the best next token led to a worse whole."
    )
    width = widgets.setting(Amounts, "beam", 4, most=8, width=260, **page.linked("beam", 4))
    assert model.runner.tokenisers.source
    source = model.runner.tokenisers.source.number(greedy.source_tokens)
    found = search.beam_search(
        model.runner, model.runner.encode([source]), [search.room_for(source, model.recipe.context)], width
    )[0]
    best, argmax = found.best.tokens, tuple(greedy.tokens)
    depth = min(BEAM_STEPS, max(len(found.rounds), len(argmax)))
    scene, pitch, line = Scene(WIDTH, "line", "box", "text"), min(110, WIDTH / depth), 36
    places: dict[tuple[int, ...], tuple[float, float]] = {}
    for time in range(depth):
        kept = [each.tokens for each in found.rounds[time]] if time < len(found.rounds) else []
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
    results = [("Beam", best, math.exp(found.best.log_probability)), ("Argmax", argmax, whole_probability(greedy))]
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
    reference = example_of(model.runner.tokenisers, wanted, source=free.source)
    forced = record(model.runner, reference.tokens.tolist(), reference.source_tokens)
    rows = {
        "Right": reference.tokens.tolist(),
        "Teacher forcing": [step.argmax.number for step in forced.steps],
        "Free running": free.tokens,
    }
    length = min(4 * TEACHER_COLUMNS, max(map(len, rows.values())))
    scene, pitch = Scene(WIDTH, "box", "text"), (WIDTH - 120) / min(max(length, 9), TEACHER_COLUMNS)
    for row, (name, tokens) in enumerate(rows.items()):
        for time, token in enumerate(tokens[:length]):
            x, y = 120 + time % TEACHER_COLUMNS * pitch, time // TEACHER_COLUMNS * 126 + row * 36 + 2
            right = rows["Right"][time : time + 1] == [token]
            style = {"colour": GREEN, "opacity": 0.25} if right else {"colour": RED, "opacity": 0.3, "edge": RED}
            scene.token(x, y, pitch - 6, 30, symbol(model.tokeniser.vocabulary[token]), 18, **(style if row else {}))
            if time % TEACHER_COLUMNS == 0:
                scene.text(0, y + 15, name, 15, align="left")
    scene.show(math.ceil(length / TEACHER_COLUMNS) * 126 - 14, "Teacher forcing beside free running")
    errors = {
        name: [t for t, token in enumerate(tokens, 1) if rows["Right"][t - 1 : t] != [token]]
        for name, tokens in rows.items()
    }
    if errors["Free running"]:
        counts = f"{len(errors['Teacher forcing'])} with teacher forcing, {len(errors['Free running'])} running free"
        say(f"The first difference comes at step {errors['Free running'][0]}. Tokens that differ: {counts}.", "label")
    else:
        say("The model makes no error here, so both ways agree.", "label")


def _known_words(model: Model) -> dict[str, str]:
    corpus = library.own_corpus(model.checkpoint)
    return dict(corpus.pairs[:12]) if corpus else samples.pairs_for(model)


def _typos(page: TaskPage) -> list[str]:
    return list(dict.fromkeys([*samples.TYPOS, *page.get("typos", "").replace(",", " ").split()]))


def typos(page: TaskPage, model: Model) -> None:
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
            charts.percent(whole_probability(each)),
            " ".join(each.unknown),
        )
        for each in model.translate_all(_typos(page))
    ]
    header = ("Typed", "Answer", "Which means", "Probability", "Unknown characters")
    widgets.table(header[: 4 + any(row[4] for row in rows)], [row[: 4 + any(r[4] for r in rows)] for row in rows])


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


def remember(page: TaskPage, model: Model, translation: Translation) -> None:
    """Add to this visitor's history. What was only on the way to this input, as it was typed, gives way to it."""
    entry = {"input": translation.source, "output": translation.text, "model": sidebar.describe(model)}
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


def history(page: TaskPage) -> None:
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
